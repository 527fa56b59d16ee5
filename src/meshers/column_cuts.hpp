#pragma once

#include "column_fit.hpp"
#include "cut_voxels.hpp"

namespace tilescape::detail {

/// Forgets the cuts that change nothing: digs in the air, and cubes placed in whole voxels.
void drop_idle_cuts(const Block& block, const ColumnTiles& tiles, std::span<ColumnCuts> cuts);

/// The voxels of a column that lose their fragments of its tile, in the bits of `ColumnCuts`.
[[nodiscard]] std::uint64_t hidden_fragments(const Block& block, const ColumnTiles& tiles,
                                             std::ptrdiff_t column, ColumnCuts cuts);

/// Adds the faces that the cuts lay bare.
void add_column_cuts(const Block& block, const ColumnTiles& tiles, std::span<const ColumnCuts> cuts,
                     Surface& out);

}  // namespace tilescape::detail
