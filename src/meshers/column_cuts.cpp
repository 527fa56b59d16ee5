// A face that a cut lays bare is a side of a voxel, less what lies above or below a tile. Each of
// its edges stops wherever an uncut tile meets that line, as the skirts do. Those points depend on
// no cut, so any pattern of cuts joins with no T-junction, and the faces round it stay as they are.

#include "column_cuts.hpp"

#include <algorithm>
#include <optional>

#include "column_side.hpp"
#include "tilescape/surface/polygon.hpp"

namespace tilescape::detail {
namespace {

/// The voxels of a column that have `fill`, out of those in `among`.
std::uint64_t voxels_with(Fill fill, std::uint64_t among, const Block& block,
                          const ColumnTiles& tiles, std::ptrdiff_t column) {
  std::uint64_t found = 0;
  for (; among != 0; among &= among - 1) {
    const int bit = std::countr_zero(among);
    const int layer = block.cells().min.y - block.origin().y - 1 + bit;
    if (tiles.fill(column, layer) == fill) found |= std::uint64_t{1} << bit;
  }
  return found;
}

/// Where one of a side's two edges passes through `height`, if it does so between its ends.
std::optional<double> passes(const ColumnSide& side, TileEdge edge, double height) {
  if ((edge.start - height) * (edge.end - height) >= 0.0) return std::nullopt;
  dvec3 low(0.0, edge.start, 0.0);
  dvec3 high(1.0, edge.end, 0.0);
  if (low.y > high.y) std::swap(low, high);
  if (side.crosses()) {
    const dvec3 crossing(side.crossing(), 0.0);
    if (crossing.y == height) return crossing.x;
    (crossing.y < height ? low : high) = crossing;
  }
  return slice_point(low, high, height).x;
}

/// Goes round a side of a voxel, and keeps the part that is below a tile, above it, or all.
class Clipper {
 public:
  /// A placed cube's face is clipped by its neighbour's tile, and any other by its own.
  explicit Clipper(const BareSide& bare) : bare_(bare) {}

  void add_level(const ColumnSide& side, double height) {
    walk_level(side, side.own(), height, false);
  }

  void add_upright(const ColumnSide& side, double bottom, double top) {
    const TileEdge edge = bare_.placed ? side.other() : side.own();
    if (side.crosses() && bottom < side.crossing().y && side.crossing().y < top) {
      bend_ = side.point(side.crossing().x, side.crossing().y);
    }
    walk_level(side, edge, bottom, false);
    walk_upright(side, edge, true, bottom, top);
    walk_level(side, edge, top, true);
    walk_upright(side, edge, false, top, bottom);
  }

  void write(Surface& out) {
    if (!has_area_) return;
    const std::span corners(corners_.data(), count_);
    if (bare_.side == Side::down) std::ranges::reverse(corners);
    add_cut_face(bare_, corners, out);
  }

 private:
  /// `depth` has the sign of the tile's height above the point.
  void add(dvec3 point, double depth) {
    if (bare_.placed) depth = bare_.faces_dug ? 1.0 : -depth;
    has_area_ = has_area_ || depth > 0.0;
    if (depth < 0.0) {
      if (!bend_) return;
      point = *bend_;
      bend_.reset();
    }
    if (count_ == 0 || corners_[count_ - 1] != point) corners_[count_++] = point;
  }

  /// Each walk leaves its last point to the next.
  void walk_level(const ColumnSide& side, TileEdge edge, double height, bool backward) {
    const std::optional zero = passes(side, edge, height);
    const auto stop_at = [&](double along) {
      const double start = edge.start - height;
      const double end = edge.end - height;
      if (along == 0.0 || (zero && along < *zero)) return add(side.point(along, height), start);
      if (along == 1.0 || (zero && along > *zero)) return add(side.point(along, height), end);
      add(side.point(along, height), zero ? 0.0 : start + end);
    };
    const double first = backward ? 1.0 : 0.0;
    double second = passes(side, side.own(), height).value_or(first);
    double third = passes(side, side.other(), height).value_or(first);
    if ((second > third) != backward) std::swap(second, third);
    for (const double along : {first, second, third}) stop_at(along);
  }

  void walk_upright(const ColumnSide& side, TileEdge edge, bool at_end, double from, double to) {
    const auto height_of = [at_end](TileEdge tile) { return at_end ? tile.end : tile.start; };
    const auto [near, far] = side.beside(at_end);
    std::array stops{height_of(side.own()), height_of(side.other()), near, far};
    std::ranges::sort(stops);
    if (from > to) std::ranges::reverse(stops);
    const double along = at_end ? 1.0 : 0.0;
    add(side.point(along, from), height_of(edge) - from);
    for (const double height : stops) {
      if ((height - from) * (height - to) < 0.0) {
        add(side.point(along, height), height_of(edge) - height);
      }
    }
  }

  BareSide bare_;
  /// Where the tile's edge crosses its neighbour's within the face. It is slightly out of line.
  std::optional<dvec3> bend_;
  /// Four corners, two stops on each level edge, four on each upright one, and the bend.
  std::array<dvec3, 17> corners_;
  std::size_t count_ = 0;
  bool has_area_ = false;
};

}  // namespace

void drop_idle_cuts(const Block& block, const ColumnTiles& tiles, std::span<ColumnCuts> cuts) {
  for (std::ptrdiff_t column = 0; column < std::ssize(cuts); ++column) {
    auto& [dug, placed] = cuts[column];
    dug &= ~voxels_with(Fill::none, dug, block, tiles, column);
    placed &= ~voxels_with(Fill::whole, placed, block, tiles, column);
  }
}

std::uint64_t hidden_fragments(const Block& block, const ColumnTiles& tiles, std::ptrdiff_t column,
                               ColumnCuts cuts) {
  // A whole voxel's fragment is its top, which a cube may stand on.
  return cuts.any() | voxels_with(Fill::whole, cuts.placed >> 1, block, tiles, column);
}

void add_column_cuts(const Block& block, const ColumnTiles& tiles, std::span<const ColumnCuts> cuts,
                     Surface& out) {
  for_each_bare_side(block, cuts, [&](const BareSide& bare) {
    const Cell place = bare.owner - out.origin;
    const auto side = [&](std::ptrdiff_t k) {
      return ColumnSide(tiles, block.stride().z, {place.x, place.z}, column_of(block, bare.owner),
                        static_cast<int>(k));
    };
    Clipper face(bare);
    if (bare.side == Side::up || bare.side == Side::down) {
      const double height = place.y + (bare.side == Side::up ? 0.5 : -0.5);
      for (int k = 0; k < 4; ++k) face.add_level(side(k), height);
    } else {
      const ColumnSide upright =
          side(std::ranges::find(column_sides, bare.side) - column_sides.begin());
      if (upright.faces_wall(block)) return;
      face.add_upright(upright, place.y - 0.5, place.y + 0.5);
    }
    face.write(out);
  });
}

}  // namespace tilescape::detail
