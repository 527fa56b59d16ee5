#pragma once

#include <cstddef>
#include <cstdint>

#include "tilescape/core/scratch.hpp"
#include "tilescape/store/block.hpp"
#include "tilescape/surface/face_words.hpp"

namespace tilescape::detail {

/// The cubes that the surface passes through, in the order of the block's samples. The arrays are
/// padded to a whole number of vectors with cubes of pattern 0.
struct CrossedCubes {
  std::size_t count;
  /// Packed, from the block's first sample.
  const std::int32_t* place;
  /// Of the cube's first corner in the block's densities.
  const std::int32_t* index;
  const std::int32_t* pattern;
};

/// Lists the crossed cubes that have a corner in `cells`. The block must reach one sample beyond.
[[nodiscard]] CrossedCubes find_crossed_cubes(const Block& block, const Region& cells,
                                              Scratch::Frame& frame);

/// The distance in the block's densities that a step of `offset` cells makes.
inline int index_step(const Block& block, ivec3 offset) {
  const ivec3 terms = offset * block.stride();
  return terms.x + terms.y + terms.z;
}

}  // namespace tilescape::detail
