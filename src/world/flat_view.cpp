#include "tilescape/world/flat_view.hpp"

#include <algorithm>

#include "tilescape/finish/weights.hpp"

namespace tilescape {
namespace {

Result<> check_area(const FlatArea& area) {
  return require_within("the area's width", area.size.x, 1, max_flat_side)
      .and_then([&] { return require_within("the area's depth", area.size.y, 1, max_flat_side); })
      .and_then([&] {
        return require_within("its first x", area.first.x, -cell_limit, cell_limit - area.size.x);
      })
      .and_then([&] {
        return require_within("its first z", area.first.y, -cell_limit, cell_limit - area.size.y);
      })
      .and_then(
          [&] { return require_within("its layer", area.layer, -cell_limit, cell_limit - 1); });
}

void lay_tiles(FlatView& view) {
  const ivec2 size = view.area.size;
  const auto pitch = static_cast<std::uint32_t>(size.x + 1);
  for (int z = 0; z <= size.y; ++z) {
    for (int x = 0; x <= size.x; ++x) {
      const auto corner = static_cast<std::uint32_t>(view.corners.size());
      view.corners.push_back(vec2(x, z) - 0.5F);
      if (x == size.x || z == size.y) continue;
      view.quads.push_back({corner, corner + pitch, corner + pitch + 1, corner + 1});
    }
  }
}

void paint_tiles(const Recipe& recipe, const Region& cells, FlatView& view, BiomeReader& reader,
                 Sampler& sampler) {
  const std::size_t count = view.quads.size();
  std::vector<std::uint16_t> biomes{0};
  std::vector<std::uint8_t> own(count);
  if (recipe.biomes) {
    reader.weigh(*recipe.biomes, lattice_of(recipe.grid, cells), sampler);
    reader.find_heaviest(own, sampler.scratch());
    biomes.assign(reader.present().begin(), reader.present().end());
  }
  std::vector<MaterialId> lists(biomes.size() * count);
  choose_level_materials(recipe.paint, biomes, recipe.grid, cells, lists, sampler);
  view.materials.resize(count);
  for (std::size_t i = 0; i < count; ++i) view.materials[i] = lists[own[i] * count + i];

  Blend& blend = view.blend;
  if (blend.biomes.empty()) return;
  blend.biome_materials.resize(blend.biomes.size() * count);
  choose_level_materials(recipe.paint, blend.biomes, recipe.grid, cells, blend.biome_materials,
                         sampler);
}

}  // namespace

Result<FlatView> flat_view(const Recipe& recipe, const FlatArea& area) {
  if (auto valid = check_area(area).and_then([&] { return validate_dressing(recipe); }); !valid) {
    return fail(valid.error());
  }
  FlatView view{.area = area};
  lay_tiles(view);
  std::vector<vec3> positions(view.corners.size());
  std::ranges::transform(view.corners, positions.begin(),
                         [](vec2 corner) { return vec3(corner.x, 0.5F, corner.y); });
  const Cell origin(area.first.x, area.layer, area.first.y);
  BiomeReader reader;
  Sampler sampler;
  weigh_vertices(recipe.biomes ? &*recipe.biomes : nullptr, recipe.look.overlays, recipe.grid,
                 origin, positions, view.blend, reader, sampler);
  paint_tiles(recipe, {origin, origin + Cell(area.size.x, 1, area.size.y)}, view, reader, sampler);
  return view;
}

std::array<vec2, 4> tile_uvs(ivec2 tile, const Mapping& mapping) {
  const int span = std::clamp(mapping.span, 1, max_span);
  const ivec2 part = (tile % span + span) % span;
  const vec2 low = vec2(part) / static_cast<float>(span);
  const vec2 high = vec2(part + 1) / static_cast<float>(span);
  return {low, vec2(low.x, high.y), high, vec2(high.x, low.y)};
}

}  // namespace tilescape
