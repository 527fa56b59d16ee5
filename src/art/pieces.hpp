#pragma once

#include <vector>

#include "layer.hpp"

// Ways to break the whole canvas into pieces, such as slabs and bricks.

namespace tilescape::art {

/// What a texel knows of the piece that it lies in.
struct Piece {
  /// Shared by all texels of the piece.
  Dice dice{0};
  /// From the piece's middle.
  vec2 offset{0};
  /// The distance to its outline.
  float inside = 0;
};
using Pieces = std::vector<Piece>;

/// Polygons round `count` scattered points each way, with outlines that stray by about `wobble`.
[[nodiscard]] Pieces shards(Dice dice, ivec2 count, float wobble);

/// Blocks in level rows.
struct Courses {
  int rows = 16;
  /// The fewest and the most blocks in a row.
  ivec2 blocks{8};
  /// From 0, all alike, to 1: how much the heights of rows, and the lengths of blocks, vary.
  float unevenness = 0;
  /// How far from upright a joint may lean, as a slope.
  float lean = 0;
  /// How far rows rise and fall.
  float sag = 0;
  float wobble = 0;
  /// The radius of a block's corners.
  float corner = 2;
};
struct Masonry {
  Pieces blocks;
  /// Each whole row as one piece.
  Pieces rows;
};
[[nodiscard]] Masonry lay(Dice dice, const Courses& courses);

}  // namespace tilescape::art
