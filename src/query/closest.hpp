#pragma once

#include <array>

#include "tilescape/core/math.hpp"

namespace tilescape::detail {

struct Triangle {
  std::array<dvec3, 3> corners;
  /// Unit length.
  dvec3 normal;
};

/// Where a line segment and a triangle are nearest.
struct Closest {
  /// On the triangle.
  dvec3 point;
  /// Unit length, from there to the segment; the triangle's normal if they meet.
  dvec3 away;
  double distance;
  /// Whether the segment's nearest point is over the triangle, and not off to one side.
  bool inside;
};

/// The segment runs from `start` to `start + axis`, and may have no length.
[[nodiscard]] Closest closest(dvec3 start, dvec3 axis, const Triangle& triangle);

}  // namespace tilescape::detail
