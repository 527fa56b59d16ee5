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

/// Writes a face of material 0 and `Role::surface` as three words. `owner` is packed, with the
/// number of corners in its top byte; `side` is in the top byte too.
inline void store_face(std::uint32_t first_index, std::int32_t owner, std::int32_t side,
                       Face& face) {
  static_assert(offsetof(Face, owner) == 4 && offsetof(Face, corners) == 7 &&
                offsetof(Face, side) == 11);
  auto* const bytes = reinterpret_cast<unsigned char*>(&face);
  std::memcpy(bytes, &first_index, 4);
  std::memcpy(bytes + 4, &owner, 4);
  std::memcpy(bytes + 8, &side, 4);
}

}  // namespace tilescape::detail
