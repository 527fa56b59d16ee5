#include "closest.hpp"

#include <algorithm>
#include <cmath>

namespace tilescape::detail {
namespace {

/// `part / whole`, kept from 0 to 1; 0 if `whole` is.
double fraction(double part, double whole) {
  return whole > 0.0 ? std::min(std::max(part / whole, 0.0), 1.0) : 0.0;
}

}  // namespace

Closest closest(dvec3 start, dvec3 axis, const Triangle& triangle) {
  const auto& [corners, normal] = triangle;
  const std::array edges{corners[1] - corners[0], corners[2] - corners[1], corners[0] - corners[2]};

  // If the segment's point nearest to the plane is over the triangle, no other can be nearer.
  const double first_height = glm::dot(start - corners[0], normal);
  const double rise = glm::dot(axis, normal);
  const double part = fraction(rise > 0.0 ? -first_height : first_height, std::abs(rise));
  const dvec3 lowest = start + axis * part;
  const auto within = [&](int i) {
    return glm::dot(glm::cross(edges[i], lowest - triangle.corners[i]), triangle.normal) >= 0.0;
  };
  if (within(0) && within(1) && within(2)) {
    const double height = part > 0.0 && part < 1.0 ? 0.0 : first_height + rise * part;
    return {lowest - normal * height, height < 0.0 ? -normal : normal, std::abs(height), true};
  }

  // Otherwise an edge is nearest. For each, start from where the two lines are nearest, then take
  // the edge's best point for that, and the segment's best for the edge's.
  const double axis_squared = glm::dot(axis, axis);
  double least = std::numeric_limits<double>::infinity();
  dvec3 point(0.0);
  dvec3 gap(0.0);
  for (int i = 0; i < 3; ++i) {
    const dvec3 offset = start - corners[i];
    const double edge_squared = glm::dot(edges[i], edges[i]);
    const double both = glm::dot(axis, edges[i]);
    const double on_axis = glm::dot(offset, axis);
    const double on_edge = glm::dot(offset, edges[i]);
    const double guess = fraction(both * on_edge - on_axis * edge_squared,
                                  axis_squared * edge_squared - both * both);
    const double along_edge = fraction(on_edge + guess * both, edge_squared);
    const double along_axis = fraction(along_edge * both - on_axis, axis_squared);
    const dvec3 between = offset + axis * along_axis - edges[i] * along_edge;
    const double squared = glm::dot(between, between);
    if (squared >= least) continue;
    least = squared;
    point = corners[i] + edges[i] * along_edge;
    gap = between;
  }
  const double distance = std::sqrt(least);
  // Any nearer, and the gap's direction is only rounding.
  constexpr double met = 0x1p-36;
  return {point, distance > met ? gap / distance : normal, distance, false};
}

}  // namespace tilescape::detail
