#pragma once

#include <vector>

#include "tilescape/surface/surface.hpp"

namespace tilescape::meshes {

/// Faces of one surface that hang together and lie flat, without overlap, when seen along an axis.
struct Chart {
  /// The image's right and down. They are longer than 1 where the faces lean from the axis, so that
  /// a unit of the chart is on average a cell of the surface.
  vec3 across{0.0F};
  vec3 down{0.0F};
  /// The box round its faces, in its own units.
  vec2 min{0.0F};
  vec2 max{0.0F};
  /// Its share of the usual texels along a tile's side: less than 1 if it can hardly be seen.
  float detail = 1.0F;
  /// By place in `Surface::faces`.
  std::vector<std::uint32_t> faces;

  [[nodiscard]] vec2 flatten(vec3 position) const {
    return {glm::dot(position, across), glm::dot(position, down)};
  }
};

/// In square cells.
[[nodiscard]] double area_of(const Surface& surface);

/// Puts every face in one chart. Ground wholly below `murk`, in grid units from the world's origin,
/// is taken to be dimmed by water.
[[nodiscard]] std::vector<Chart> cut_charts(const Surface& surface, double murk);

}  // namespace tilescape::meshes
