#pragma once

#include <cstdint>
#include <vector>

#include "tilescape/core/math.hpp"

namespace tilescape::detail {

/// A `StartRule` applied to one loop, as two records of four words.
struct TileStart {
  /// From the cube's centre. A flipped loop has that of its unflipped one, so that the first pass
  /// need not know the neighbours of its outermost cubes.
  vec3 offset;
  float freedom;

  float pull;
  float follow;
  float reach;
  /// Whose crossings it follows, as in a loop word.
  std::int32_t edges;

  /// What a flipped loop adds to its place after the first pass, in whole position steps.
  vec3 parting;
};

/// One for each of `NetTable::loops`.
[[nodiscard]] const std::vector<TileStart>& tile_starts();

}  // namespace tilescape::detail
