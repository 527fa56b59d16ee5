#pragma once

#include <vector>

#include "wall_outline.hpp"

namespace tilescape::detail {

/// The faces that cap one plane, counter-clockwise in u and v.
struct Cap {
  /// Each of these voxels has its whole square as a face: from `v` up to `end`, at `u`.
  struct Run {
    int u;
    int v;
    int end;
  };
  std::vector<Run> squares;

  /// The rest, with the voxel that owns each triangle.
  Triangulation rest;
  std::vector<ivec2> owners;
};

[[nodiscard]] Cap cap_plane(const WallBox& box, const WallPlane& plane, const Outline& outline);

}  // namespace tilescape::detail
