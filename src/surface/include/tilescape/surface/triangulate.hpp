#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "tilescape/core/math.hpp"

namespace tilescape {

/// A point of a plane in whole units. No two may be 2^31 or more apart on an axis.
using PlanePoint = glm::vec<2, std::int64_t>;

/// Part of the border of an area, which lies to its left.
struct Segment {
  PlanePoint from;
  PlanePoint to;
};

struct Triangulation {
  std::vector<PlanePoint> points;
  /// Counter-clockwise, each with some area.
  std::vector<std::array<std::uint32_t, 3>> triangles;
};

enum class TriangleShape : std::uint8_t {
  any,
  /// Constrained Delaunay: no triangle is longer or thinner than it need be.
  compact,
};

/// Fills the area within `border`: any number of polygons with holes, as segments in any order.
/// A segment and its reverse cancel. The rest must form closed loops, which may touch at their
/// points and nowhere else. Every point becomes a corner, and no other is added.
[[nodiscard]] Triangulation triangulate(std::span<const Segment> border, TriangleShape shape);

}  // namespace tilescape
