#pragma once

#include <array>
#include <optional>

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
};

[[nodiscard]] Sampling sampling_for(Fit fit);

/// Gives nothing if no tile or skirt can reach the block's layers.
[[nodiscard]] std::optional<ColumnTiles> fit_columns(const Block& block,
                                                     const MesherOptions& options,
                                                     Scratch::Frame& frame);

}  // namespace tilescape::detail
