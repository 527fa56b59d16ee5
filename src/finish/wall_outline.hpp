#pragma once

#include <array>
#include <vector>

#include "wall_plane.hpp"

namespace tilescape::detail {

/// What one plane's cap must fill.
struct Outline {
  /// Closed, with a point at every voxel's border where it runs along an edge of the box.
  std::vector<Segment> segments;
  /// Where the terrain touches the plane; a lone point is a segment of no length.
  std::vector<Segment> rim;
};

/// Closes each plane's part of the rim along the solid stretches of the box's edges. Both arrays
/// are in the order of `Side`. `solid` decides only where the rim says nothing.
[[nodiscard]] std::array<Outline, 6> close_rims(const WallBox& box,
                                                const std::array<std::vector<Segment>, 6>& rims,
                                                bool solid);

}  // namespace tilescape::detail
