#pragma once

#include <array>

#include "column_fit.hpp"

namespace tilescape::detail {

/// In the order of a tile's sides.
inline constexpr std::array column_sides{Side::west, Side::south, Side::east, Side::north};

/// The heights, at its two ends, of one tile's edge.
struct TileEdge {
  double start;
  double end;
};

/// Where a column meets its neighbour across side `k`. Places along it run from 0 to 1.
class ColumnSide {
 public:
  /// `place` is the column from the block's origin, and `index` its place in the tiles.
  ColumnSide(const ColumnTiles& tiles, int row, ivec2 place, std::ptrdiff_t index, int k)
      : tiles_(tiles), row_(row), place_(place), index_(index), k_(k) {}

  [[nodiscard]] std::ptrdiff_t across() const { return index_ + step(k_); }
  [[nodiscard]] TileEdge own() const { return {corner(0, index_), corner(1, index_)}; }
  [[nodiscard]] TileEdge other() const { return {corner(3, across()), corner(2, across())}; }

  [[nodiscard]] bool crosses() const {
    return (own().start - other().start) * (own().end - other().end) < 0.0;
  }
  /// The place and height at which the two edges cross, if they do.
  [[nodiscard]] dvec2 crossing() const {
    // Sides 2 and 3 are the neighbours' 0 and 1, the other way round.
    const std::ptrdiff_t holder = k_ < 2 ? index_ : across();
    const double part = tiles_.crossing_along[k_ % 2][holder];
    return {k_ < 2 ? part : 1.0 - part, tiles_.crossing_height[k_ % 2][holder]};
  }

  /// The heights of the other two tiles that meet at one of its ends.
  [[nodiscard]] std::array<double, 2> beside(bool at_end) const {
    const std::ptrdiff_t near = index_ + step((k_ + (at_end ? 1 : 3)) % 4);
    return {corner(at_end ? 0 : 1, near), corner(at_end ? 3 : 2, near + step(k_))};
  }

  [[nodiscard]] dvec3 point(double along, double height) const {
    const int next = (k_ + 1) % 4;
    return {place_.x + corner_x[k_] + along * (corner_x[next] - corner_x[k_]), height,
            place_.y + corner_z[k_] + along * (corner_z[next] - corner_z[k_])};
  }

  [[nodiscard]] bool faces_wall(const Block& block) const {
    if (!block.walls()) return false;
    const Cell cell(block.origin().x + place_.x, block.cells().min.y, block.origin().z + place_.y);
    return !block.walls()->contains(Grid{}.neighbour(cell, column_sides[k_]));
  }

 private:
  [[nodiscard]] std::ptrdiff_t step(int k) const {
    return (k % 2 == 0 ? -1 : row_) * (k < 2 ? 1 : -1);
  }
  /// Corners are counted from the side's start.
  [[nodiscard]] double corner(int k, std::ptrdiff_t column) const {
    return tiles_.corner[(k_ + k) % 4][column];
  }

  const ColumnTiles& tiles_;
  std::ptrdiff_t row_;
  ivec2 place_;
  std::ptrdiff_t index_;
  int k_;
};

}  // namespace tilescape::detail
