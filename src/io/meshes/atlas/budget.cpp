#include "atlas/budget.hpp"

#include <algorithm>
#include <limits>

#include "coat.hpp"
#include "tilescape/art/built_in_textures.hpp"
#include "tilescape/io/mesh_writer.hpp"
#include "tilescape/look/colour.hpp"

namespace tilescape::meshes {

bool needs_atlas(const Look& look) {
  return !look.overlays.empty() || std::ranges::any_of(look.materials, [](const Material& each) {
    return each.texture || each.side_texture;
  });
}

Budget budget_for(const Look& look, int texture_size) {
  // Every phone and browser takes an image of this side.
  constexpr int largest_page = 4096;
  constexpr float densest = 128.0F;
  // An outline is then two texels wide, and an overlay's weights are smooth.
  float density = look.outline ? 32.0F : 8.0F;
  bool bumps = false;
  const auto consider = [&](const TexturePtr& texture, const Mapping& mapping) {
    if (!texture) return;
    const int side = is_unpainted(*texture)
                         ? built_in_texture_side
                         : std::max(texture->colour.size.x, texture->colour.size.y);
    density = std::max(density, static_cast<float>(side) / static_cast<float>(mapping.span));
    bumps = bumps || texture->built_in || !texture->normals.empty();
  };
  for (const Material& material : look.materials) {
    consider(material.texture, material.mapping);
    consider(material.side_texture, material.mapping);
  }
  for (const Overlay& overlay : look.overlays) consider(overlay.texture, overlay.mapping);

  const int side = std::min(texture_size, largest_page) / min_texture_size * min_texture_size;
  const int images = std::max(texture_size * texture_size / (largest_page * largest_page), 1);
  const bool normal_maps = bumps && images > 1;
  return {side, normal_maps ? images / 2 : images, normal_maps, std::min(density, densest)};
}

double murk_of(std::span<const Surface> surfaces, const WaterLook& water, const Grid& grid) {
  constexpr float hiding = 0.75F;
  double level = -std::numeric_limits<double>::infinity();
  for (const Surface& surface : surfaces) {
    if (surface.part != Part::water) continue;
    for (const vec3 position : surface.positions) {
      level = std::max(level, surface.origin.y + double{position.y});
    }
  }
  for (int step = 0; step < water_texels; ++step) {
    const float depth = deepest_water(water) * static_cast<float>(step) / water_texels;
    if (water_colour(water, depth).a >= hiding) return level - depth / grid.scale().y;
  }
  return -std::numeric_limits<double>::infinity();
}

float painted_outline(float density) {
  constexpr float none = 4.0F;
  constexpr float all = 12.0F;
  return std::clamp((density - none) / (all - none), 0.0F, 1.0F);
}

}  // namespace tilescape::meshes
