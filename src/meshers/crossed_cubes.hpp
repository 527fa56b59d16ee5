#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "tilescape/core/scratch.hpp"
#include "tilescape/store/block.hpp"
#include "tilescape/surface/surface.hpp"

namespace tilescape::detail {

/// Three coordinates in the low three bytes, x first. Sums of packed values are packed sums, even
/// with negative terms, so long as each total is from 0 to 255.
inline std::int32_t pack(ivec3 place) {
  return place.x + place.y * 0x100 + place.z * 0x10000;
}
inline ivec3 unpack(std::int32_t place) {
  return {place & 0xFF, place >> 8 & 0xFF, place >> 16 & 0xFF};
}

/// The cubes that the surface passes through, in the order of the block's samples.
struct CrossedCubes {
  std::size_t count;
  /// Packed, from the block's first sample.
  const std::int32_t* place;
  /// Of the cube's first corner in the block's densities.
  const std::int32_t* index;
  const std::int32_t* pattern;
  /// Which of its corners are among the `cells` that were asked for.
  const std::int32_t* within;
};

/// Lists the crossed cubes that have a corner in `cells`. The block must reach one sample beyond.
[[nodiscard]] CrossedCubes find_crossed_cubes(const Block& block, const Region& cells,
                                              Scratch::Frame& frame);

/// The distance in the block's densities that a step of `offset` cells makes.
inline int index_step(const Block& block, ivec3 offset) {
  const ivec3 terms = offset * block.stride();
  return terms.x + terms.y + terms.z;
}

/// A `Face` as the three words that a kernel writes.
struct FaceWords {
  std::uint32_t first_index;
  /// The packed owner, and the number of corners in the top byte.
  std::int32_t owner;
  /// The side in the top byte, over material 0 and `Role::surface`.
  std::int32_t side;
};
static_assert(sizeof(FaceWords) == sizeof(Face) && offsetof(Face, corners) == 7 &&
              offsetof(Face, side) == 11);

inline void store_face(const FaceWords& words, Face& face) {
  std::memcpy(static_cast<void*>(&face), &words, sizeof(face));
}

}  // namespace tilescape::detail
