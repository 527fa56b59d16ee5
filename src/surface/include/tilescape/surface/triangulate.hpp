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

/// Fills the area within `border`: any number of polygons with holes, as segments in any order.
/// A segment and its reverse cancel. The rest must form closed loops, which may touch at their
/// points and nowhere else. Every point becomes a corner, and no other is added.
///
/// Diagonals that span more than `short_enough` on an axis are made Delaunay, so that no triangle
/// is much longer than it need be. With 0 it is the constrained Delaunay triangulation.
[[nodiscard]] Triangulation triangulate(std::span<const Segment> border, std::int64_t short_enough);

}  // namespace tilescape
