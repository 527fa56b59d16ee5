#pragma once

#include <cstdint>

#include "net_table.hpp"
#include "tilescape/store/block.hpp"

namespace tilescape::detail {

/// Whether any corner of the cube whose first sample is at `index` is cut.
inline bool has_cut_corner(const Block& block, std::int32_t index) {
  const Cut* const row = &block.cuts()[index];
  const ivec3 stride = block.stride();
  unsigned any = 0;
  for (const int step : {0, stride.z, stride.y, stride.y + stride.z}) {
    any |= static_cast<unsigned>(row[step]) | static_cast<unsigned>(row[step + 1]);
  }
  return any != 0;
}

/// Where the vertex of `loop` lies in such a cube, from its centre, in whole position steps.
///
/// Along an axis on which a cut voxel has a face, the vertex stays by that face, so that a hole
/// has the size of its voxel. Along the others it finds the ground as it was, so that the ground
/// round a hole neither sags nor swells.
[[nodiscard]] vec3 cut_corner(const Block& block, std::int32_t index, const NetLoop& loop);

}  // namespace tilescape::detail
