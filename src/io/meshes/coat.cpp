#include "coat.hpp"

#include <algorithm>
#include <array>

#include "atlas/layout.hpp"

namespace tilescape::meshes {
namespace {

template <int Count>
glm::vec<Count, std::uint16_t> fractions(glm::vec<Count, float> values) {
  return glm::clamp(values, 0.0F, 1.0F) * 65535.0F + 0.5F;
}

}  // namespace

void Coat::colour_vertices(const Surface& surface, const Shader& shader) {
  dress.paint = Paint::vertices;
  corners.assign(surface.indices.size(), {});
  // The wall's vertices are far apart, so they take the mean colours of textures.
  const float footprint = surface.part == Part::wall ? chunk_size : 1.0F;
  const std::array points{vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)};
  std::array<Shade, 3> shades;
  for (std::size_t index = 0; index < surface.faces.size(); ++index) {
    const Face& face = surface.faces[index];
    Corner* corner = &corners[face.first_index];
    for (unsigned fan = 0; fan + 2 < face.corners; ++fan) {
      const auto found = std::span(shades).first(fan == 0 ? 3 : 1);
      shader.shade(surface, {index, fan, footprint, false}, std::span(points).last(found.size()),
                   found);
      for (const Shade& shade : found) corner++->colour = fractions(glm::vec4(shade.albedo, 1.0F));
    }
  }
}

void Coat::map_to_atlas(const Surface& surface, const Sheet& sheet, ivec2 page_size) {
  dress.paint = Paint::atlas;
  dress.page = sheet.page;
  corners.resize(surface.indices.size());
  for (const PlacedChart& placed : sheet.charts) {
    const vec2 origin(placed.shape.place * placed.block);
    for (const std::uint32_t index : placed.chart.faces) {
      const Face& face = surface.faces[index];
      for (unsigned i = 0; i < face.corners; ++i) {
        const vec2 texel = origin + placed.texel_of(surface.positions[surface.vertex(face, i)]);
        corners[face.first_index + i] = {.uv = fractions(texel / vec2(page_size)),
                                         .across = placed.chart.across};
      }
    }
  }
}

void Coat::map_to_depths(const Surface& surface, const WaterLook& water) {
  dress.paint = Paint::water;
  corners.resize(surface.indices.size());
  const float deepest = deepest_water(water);
  for (const Face& face : surface.faces) {
    for (unsigned i = 0; i < face.corners; ++i) {
      const std::uint32_t vertex = surface.vertex(face, i);
      const float depth = vertex < surface.depths.size() ? surface.depths[vertex] : deepest;
      const float share = depth < deepest ? depth / deepest : 1.0F;
      const float u = (0.5F + share * (water_texels - 1)) / water_texels;
      corners[face.first_index + i] = {.uv = fractions(vec2(u, 0.5F))};
    }
  }
}

vec3 tangent_of(vec3 normal, vec3 across) {
  vec3 tangent = across - normal * glm::dot(normal, across);
  // `across` is level, so a normal that lies along it is not upright.
  if (glm::dot(tangent, tangent) < 1e-4F) tangent = glm::cross(vec3(0, 1, 0), normal);
  return glm::normalize(tangent);
}

}  // namespace tilescape::meshes
