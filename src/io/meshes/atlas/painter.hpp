#pragma once

#include "atlas/layout.hpp"
#include "images.hpp"
#include "tilescape/look/shader.hpp"

namespace tilescape::meshes {

struct PaintOptions {
  /// How strongly to draw the outlines of tiles, from 0 to 1.
  float outline = 0.0F;
  bool normal_map = false;
};

/// Rows of the layout's size, from the top.
struct PageImages {
  /// sRGB.
  Buffer<Rgb> colours;
  /// As in glTF, against `tangent_of`. Empty unless it was asked for.
  Buffer<Rgb> normals;
};

/// Shades every texel of one page. Padding continues the nearest face beyond its edge, and as the
/// look is a function of place, that is what the next chart shows there too.
[[nodiscard]] PageImages paint_page(std::span<const Surface> surfaces, const AtlasLayout& layout,
                                    int page, const Shader& shader, const PaintOptions& options,
                                    Executor& executor);

}  // namespace tilescape::meshes
