#pragma once

#include <span>

#include "tilescape/core/binned.hpp"
#include "wall_plane.hpp"

namespace tilescape::detail {

/// Which voxels of a plane have their centres within an outline.
class SolidVoxels {
 public:
  SolidVoxels(const WallBox& box, const WallPlane& plane, std::span<const Segment> outline);

  [[nodiscard]] bool contains(ivec2 voxel) const;

  /// The voxel that holds `point` if it is solid, else the nearest solid one beside it, if any.
  [[nodiscard]] ivec2 nearest(PlanePoint point) const;

 private:
  const WallBox& box_;
  const WallPlane& plane_;
  /// For the voxels at each u: the v at which solid starts, stops, starts again, and so on.
  Binned<int> changes_;
};

}  // namespace tilescape::detail
