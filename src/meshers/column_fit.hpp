#pragma once

#include <array>
#include <cstddef>

#include "cut_voxels.hpp"
#include "tilescape/meshers/mesher.hpp"

namespace tilescape::detail {

/// A tile's corners, counter-clockwise from above. Side k runs from corner k to the next.
inline constexpr std::array<double, 4> corner_x{-0.5, -0.5, 0.5, 0.5};
inline constexpr std::array<double, 4> corner_z{-0.5, 0.5, 0.5, -0.5};

/// For each cell of a layer of the block: its tile, in cells from the block's origin. They are
/// valid for the block's cells and for one more all round.
struct ColumnTiles {
  std::array<double*, 4> corner;
  double* lowest;
  double* highest;
  /// For sides 0 and 1: how far along the neighbour's edge crosses the tile's, and at what height.
  /// They have a meaning only if it does.
  std::array<double*, 2> crossing_along;
  std::array<double*, 2> crossing_height;
  /// If not, no tile or skirt is in the block's layers, and only a block with cuts has crossings.
  bool in_layers;

  /// How much of a column's voxel is under its tile. `layer` is from the block's origin.
  [[nodiscard]] Fill fill(std::ptrdiff_t column, int layer) const {
    if (highest[column] <= layer - 0.5) return Fill::none;
    return lowest[column] >= layer + 0.5 ? Fill::whole : Fill::part;
  }
};

[[nodiscard]] Sampling sampling_for(Fit fit);

[[nodiscard]] ColumnTiles fit_columns(const Block& block, const MesherOptions& options,
                                      Scratch::Frame& frame);

}  // namespace tilescape::detail
