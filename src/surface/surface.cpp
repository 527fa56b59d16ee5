#include "tilescape/surface/surface.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <bit>
#include <cmath>
#include <span>

namespace tilescape {

static_assert(std::endian::native == std::endian::little, "hashes and files are little-endian");

std::size_t Surface::bytes() const {
  return std::span(positions).size_bytes() + std::span(normals).size_bytes() +
         std::span(indices).size_bytes() + std::span(faces).size_bytes() +
         blend.biome_weights.size() + std::span(blend.biome_materials).size_bytes() +
         blend.overlay_weights.size() + std::span(depths).size_bytes();
}

void Surface::reset(Cell new_origin, Shading new_shading, Part new_part) {
  origin = new_origin;
  part = new_part;
  shading = new_shading;
  cells = Surface{}.cells;
  positions.clear();
  normals.clear();
  indices.clear();
  faces.clear();
  blend.clear();
  depths.clear();
}

vec3 face_normal(const Surface& surface, const Face& face) {
  const vec3 first = surface.positions[surface.vertex(face, 0)];
  vec3 spoke = surface.positions[surface.vertex(face, 1)] - first;
  vec3 sum(0.0F);
  for (unsigned corner = 2; corner < face.corners; ++corner) {
    const vec3 next = surface.positions[surface.vertex(face, corner)] - first;
    sum += glm::cross(spoke, next);
    spoke = next;
  }
  const float length = std::sqrt(glm::dot(sum, sum));
  return length > 0.0F ? sum / length : vec3(0.0F, 1.0F, 0.0F);
}

std::uint64_t hash(const Surface& surface) {
  const std::array header{surface.origin.x, surface.origin.y, surface.origin.z,
                          static_cast<int>(surface.part), static_cast<int>(surface.shading)};
  const auto digest = [](const auto& array) {
    return XXH3_64bits(array.data(), std::span(array).size_bytes());
  };
  const std::uint64_t plain =
      digest(std::array{digest(header), digest(surface.positions), digest(surface.normals),
                        digest(surface.indices), digest(surface.faces)});
  const Blend& blend = surface.blend;
  if (blend.empty() && surface.depths.empty()) return plain;
  return digest(std::array{plain, digest(blend.biomes), digest(blend.biome_weights),
                           digest(blend.biome_materials), digest(blend.overlays),
                           digest(blend.overlay_weights), digest(surface.depths)});
}

}  // namespace tilescape
