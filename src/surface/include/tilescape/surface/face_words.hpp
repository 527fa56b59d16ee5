#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "tilescape/surface/surface.hpp"

/// For inner loops: a `Face` that is put together in bytes and then copied stalls the processor.
namespace tilescape::detail {

/// Three coordinates in the low three bytes, x first. Sums of packed values are packed sums, even
/// with negative terms, so long as each total is from 0 to 255.
inline std::int32_t pack(ivec3 place) {
  return place.x + place.y * 0x100 + place.z * 0x10000;
}
inline ivec3 unpack(std::int32_t place) {
  return {place & 0xFF, place >> 8 & 0xFF, place >> 16 & 0xFF};
}

/// Writes a face of material 0 as three words. `owner` is packed.
inline void store_face(std::size_t first_index, std::int32_t owner, std::size_t corners, Role role,
                       Side side, Face& face) {
  static_assert(offsetof(Face, owner) == 4 && offsetof(Face, corners) == 7 &&
                offsetof(Face, role) == 10 && offsetof(Face, side) == 11);
  const auto first = static_cast<std::uint32_t>(first_index);
  const std::int32_t second = owner + (static_cast<int>(corners) << 24);
  const std::int32_t third = static_cast<int>(role) << 16 | static_cast<int>(side) << 24;
  auto* const bytes = reinterpret_cast<unsigned char*>(&face);
  std::memcpy(bytes, &first, 4);
  std::memcpy(bytes + 4, &second, 4);
  std::memcpy(bytes + 8, &third, 4);
}

}  // namespace tilescape::detail
