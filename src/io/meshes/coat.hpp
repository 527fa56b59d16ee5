#pragma once

#include <glm/vec4.hpp>

#include "tilescape/look/shader.hpp"

namespace tilescape::meshes {

struct Sheet;

/// Fractions of 65,535.
using Uv = glm::vec<2, std::uint16_t>;
using Rgba = glm::vec<4, std::uint16_t>;

/// Where a primitive's colour comes from.
enum class Paint : std::uint8_t { material, vertices, atlas, water };

/// What a set of glTF materials has in common.
struct Dress {
  Paint paint = Paint::material;
  /// Whether it has the outline's texture, and UVs for that.
  bool outlined = false;
  /// For an atlas: which page, and whether that has a normal map.
  int page = 0;
  bool bumped = false;

  bool operator==(const Dress&) const = default;

  [[nodiscard]] bool has_paint_uvs() const {
    return paint == Paint::atlas || paint == Paint::water;
  }
};

/// What a surface's vertices carry besides their shape.
struct Coat {
  /// Faces share a vertex only where these are equal.
  struct Corner {
    Uv uv{0};
    Rgba colour{0};
    /// The way that `uv.x` rises.
    vec3 across{0.0F};

    bool operator==(const Corner&) const = default;
  };

  Dress dress;
  /// For each face, from its `first_index`, one for each corner. Unused for `Paint::material`.
  std::vector<Corner> corners;

  /// Each sets `dress.paint` and `corners`.
  void colour_vertices(const Surface& surface, const Shader& shader);
  void map_to_atlas(const Surface& surface, const Sheet& sheet, ivec2 page_size);
  void map_to_depths(const Surface& surface, const WaterLook& water);
};

/// The water's texture runs from no depth at its first texel to this, in metres, at its last.
[[nodiscard]] inline float deepest_water(const WaterLook& water) {
  return 3.0F * water.clarity;
}
inline constexpr int water_texels = 256;

/// The unit tangent that goes with a normal. The atlas's normal maps are measured against it.
[[nodiscard]] vec3 tangent_of(vec3 normal, vec3 across);

}  // namespace tilescape::meshes
