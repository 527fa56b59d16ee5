#pragma once

#include <array>
#include <span>

#include "tilescape/surface/surface.hpp"

namespace tilescape {

/// A convex polygon of a tile or of an upright skirt, in grid units, counter-clockwise, on whole
/// position steps. So that it meets its neighbours with no T-junction, it may have extra corners
/// along its sides: on a cell's border for a tile, and on a vertical line for a skirt.
class Polygon {
 public:
  static constexpr std::size_t max_corners = 12;

  /// Drops a corner that repeats the last.
  void add(dvec3 corner) {
    corners_[count_] = corner;
    count_ += count_ == 0 || corner != corners_[count_ - 1] ? 1 : 0;
  }

  /// Without a last corner that repeats the first.
  [[nodiscard]] std::span<const dvec3> corners() const {
    return {corners_.data(), count_ - (count_ > 1 && corners_[count_ - 1] == corners_[0] ? 1 : 0)};
  }

 private:
  std::array<dvec3, max_corners + 1> corners_;
  std::size_t count_ = 0;
};

/// What the faces that are cut from one polygon share.
struct PolygonStyle {
  /// The x and z of their owners, from the surface's origin.
  ivec2 column;
  Role role;
  Side side;
  vec3 normal;
};

/// Cuts polygons at every boundary between layers, and adds each piece to a surface as a face that
/// the voxel holding it owns. Layer k holds the heights above k - 1/2, up to and including k + 1/2.
/// Two polygons that share a side cut it at the same points, whichever surfaces they go to.
class PolygonSlicer {
 public:
  /// Keeps the pieces in the layers from `first_layer` up to `end_layer`, counted like the polygons
  /// from the surface's origin. `out` must be empty, and is complete once the slicer is destroyed.
  PolygonSlicer(int first_layer, int end_layer, Surface& out)
      : first_layer_(first_layer), end_layer_(end_layer), out_(out) {}
  PolygonSlicer(const PolygonSlicer&) = delete;
  PolygonSlicer& operator=(const PolygonSlicer&) = delete;
  ~PolygonSlicer();

  void add(const Polygon& polygon, const PolygonStyle& style);

 private:
  void add_piece(std::span<const dvec3> corners, int layer, const PolygonStyle& style);
  void add_fan(std::span<const dvec3> corners, std::size_t apex, std::size_t count, int layer,
               const PolygonStyle& style);

  int first_layer_;
  int end_layer_;
  Surface& out_;
  /// How much of each array is in use. They are kept longer than that.
  std::size_t vertices_ = 0;
  std::size_t indices_ = 0;
  std::size_t faces_ = 0;
};

/// Rounds a value under 2^35 in magnitude to whole position steps.
[[nodiscard]] inline double to_position_steps(double value) {
  constexpr double rounder = position_step * 0x1.8p52;
  return (value + rounder) - rounder;
}

}  // namespace tilescape
