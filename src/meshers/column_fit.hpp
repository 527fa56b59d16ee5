#pragma once

#include <span>

#include "tilescape/meshers/mesher.hpp"

namespace tilescape::detail {

/// A tile's corner heights are whole multiples of this, in cells. It is coarser than a position
/// step, which leaves room to place the points where two tiles' edges cross.
inline constexpr double column_height_step = 0x1p-12;

/// For each cell of a layer of the block, in cells. They are valid for the block's cells and for
/// one more all round.
struct ColumnPlanes {
  /// In the world.
  const double* height;
  /// How much the plane rises from the centre to the east side, and to the south side.
  const double* rise_x;
  const double* rise_z;
};

[[nodiscard]] Sampling sampling_for(Fit fit);

[[nodiscard]] ColumnPlanes fit_columns(const Block& block, const MesherOptions& options,
                                       Scratch::Frame& frame);

}  // namespace tilescape::detail
