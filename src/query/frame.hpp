#pragma once

#include <optional>

#include "path.hpp"
#include "tilescape/query/hit.hpp"

namespace tilescape::detail {

/// No query's point or radius is larger, in cells.
inline constexpr double query_limit = 0x1p32;

/// Whether a point in metres is within the limit, and so not NaN.
[[nodiscard]] inline bool in_range(const Grid& grid, dvec3 point) {
  return glm::all(glm::lessThanEqual(glm::abs(point), dvec3(query_limit * grid.voxel())));
}

/// Nothing if it is 0 or not finite.
[[nodiscard]] inline std::optional<dvec3> unit_vector(dvec3 direction) {
  const dvec3 size = glm::abs(direction);
  const double largest = std::max(std::max(size.x, size.y), size.z);
  if (!glm::all(glm::lessThan(size, dvec3(endless))) || largest == 0.0) return std::nullopt;
  // The square of such a length would be lost.
  if (largest < 1e-100 || largest > 1e100) direction /= largest;
  return direction / glm::length(direction);
}

/// A point in grid units. One that `Grid::to_metres` gave comes back exactly, whatever the scale.
[[nodiscard]] inline dvec3 to_grid_units(const Grid& grid, dvec3 point) {
  dvec3 units = point / grid.scale();
  for (int axis = 0; axis < 3; ++axis) {
    // Sums of this size round to quarters of a position step.
    constexpr double rounder = 0x1.8p50 * position_step;
    const double whole = (units[axis] + rounder) - rounder;
    if (whole * grid.scale()[axis] == point[axis]) units[axis] = whole;
  }
  return units;
}

/// The space of the exact tests: voxels from where a query starts, so that it is as fine far from
/// the origin as at it. A vertex that two chunks share has the same bits from both.
class Frame {
 public:
  Frame(const Grid& grid, dvec3 start)
      : start_(to_grid_units(grid, start)),
        stretch_(grid.scale() / grid.voxel()),
        scale_(grid.scale()) {}

  [[nodiscard]] dvec3 corner(const Surface& surface, const Face& face, unsigned corner) const {
    const vec3& position = surface.positions[surface.vertex(face, corner)];
    return from_grid_units(dvec3(surface.origin) + dvec3(position));
  }
  [[nodiscard]] dvec3 from_grid_units(dvec3 point) const { return (point - start_) * stretch_; }
  [[nodiscard]] dvec3 to_metres(dvec3 point) const { return (start_ + point / stretch_) * scale_; }

  [[nodiscard]] Path path(dvec3 centre, dvec3 half_size, dvec3 direction, double length) const {
    return {start_ + centre / stretch_, half_size / stretch_, direction / stretch_, length};
  }

 private:
  dvec3 start_;
  dvec3 stretch_;
  dvec3 scale_;
};

}  // namespace tilescape::detail
