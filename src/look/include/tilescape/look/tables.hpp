#pragma once

#include <glm/vec4.hpp>
#include <vector>

#include "tilescape/core/buffer.hpp"
#include "tilescape/surface/material.hpp"

namespace tilescape {

/// A `Look` as the two textures that our GLSL reads.
struct LookTables {
  static constexpr int table_width = 768;

  /// For `ts_look_layers`, an RGBA8 array that repeats and has linear mipmap filters: each level,
  /// with all of its layers. Colours are the square roots of linear values, not sRGB.
  std::vector<Buffer<Texel>> levels;
  /// The width and height of level 0, a power of two.
  int side = 1;
  /// At least 1.
  int layers = 1;

  /// For `ts_look_table`, RGBA32F with nearest filters and no mipmaps: rows of `table_width`.
  ///
  /// Entry 4 n is the top of material n, and the next three are its side and the top and side of
  /// overlay n. An entry has three parts: the tint and the mean height to show; the colour layer,
  /// the normal layer (-1 for none), the span (negative to hide the repeat) and the roughness or
  /// opacity; the colour layer's own mean, as that stores it.
  std::vector<glm::vec4> table;

  /// If not, meshes with no `coats` can be drawn with `TILESCAPE_PLAIN`.
  bool textured = false;

  [[nodiscard]] int table_height() const { return static_cast<int>(table.size()) / table_width; }
};

/// Brings all textures to the size of the largest, but to no more than `most_side`, nor than lets
/// them all fit in 512 MB. Pixel art, of up to 128 texels a side, keeps its hard edges. The shorter
/// side of a texture is repeated, so that its texels stay about square.
[[nodiscard]] LookTables make_tables(const Look& look, int most_side = max_texture_side);

}  // namespace tilescape
