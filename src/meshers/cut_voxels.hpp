#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "tilescape/core/scratch.hpp"
#include "tilescape/store/block.hpp"
#include "tilescape/surface/surface.hpp"

/// What the meshers that apply edits after their fit have in common.
namespace tilescape::detail {

/// The place of a cell's column in one layer of the block.
[[nodiscard]] inline std::ptrdiff_t column_of(const Block& block, Cell cell) {
  return static_cast<std::ptrdiff_t>(block.index_of({cell.x, block.sampled().min.y, cell.z}));
}

/// A bit for each voxel of a column, from the one below the block's cells to the one above them.
struct ColumnCuts {
  std::uint64_t dug;
  std::uint64_t placed;

  [[nodiscard]] std::uint64_t any() const { return dug | placed; }
};

/// By `column_of`, up to that of the cells' `max`; empty if the block has no cuts.
[[nodiscard]] std::span<ColumnCuts> cuts_by_column(const Block& block, Scratch::Frame& frame);

/// A side of a voxel that a cut may lay bare: the owner is placed, or its neighbour dug, or both.
struct BareSide {
  Cell owner;
  Side side;
  bool placed;
  bool faces_dug;
};

/// Calls `visit(BareSide)` for those of the block's cells.
template <class Visit>
void for_each_bare_side(const Block& block, std::span<const ColumnCuts> cuts, const Visit& visit) {
  if (cuts.empty()) return;
  const Region& cells = block.cells();
  const std::uint64_t layers = ((std::uint64_t{1} << cells.size().y) - 1) << 1;
  const int row = block.stride().z;
  for_each_cell({cells.min, {cells.max.x, cells.min.y + 1, cells.max.z}}, [&](Cell first) {
    const ColumnCuts* const own = &cuts[column_of(block, first)];
    if ((own->any() | own[1].dug | own[-1].dug | own[row].dug | own[-row].dug) == 0) return;
    const auto toward = [&](Side side, ColumnCuts other) {
      std::uint64_t bare = layers & ((other.dug & ~own->dug) | (own->placed & ~other.placed));
      for (; bare != 0; bare &= bare - 1) {
        const int bit = std::countr_zero(bare);
        visit(BareSide{first + Cell(0, bit - 1, 0), side, (own->placed >> bit & 1) != 0,
                       (other.dug >> bit & 1) != 0});
      }
    };
    toward(Side::east, own[1]);
    toward(Side::west, own[-1]);
    toward(Side::up, {own->dug >> 1, own->placed >> 1});
    toward(Side::down, {own->dug << 1, own->placed << 1});
    toward(Side::south, own[row]);
    toward(Side::north, own[-row]);
  });
}

/// Adds a polygon that lies in a side of its owner, as one fan if it can. `corners` are from the
/// surface's origin, counter-clockwise, on whole position steps, and are used up. Any may be in
/// line with its neighbours, and one may be reflex.
void add_cut_face(const BareSide& bare, std::span<dvec3> corners, Surface& out);

}  // namespace tilescape::detail
