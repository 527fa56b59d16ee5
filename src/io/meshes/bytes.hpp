#pragma once

#include <cstddef>
#include <cstring>
#include <type_traits>

namespace tilescape::meshes {

/// Writes a value at any alignment and returns the place after it. Both binary formats are
/// little-endian, as the engine requires the machine to be.
template <class T>
  requires std::is_trivially_copyable_v<T>
std::byte* put(std::byte* place, const T& value) {
  std::memcpy(place, &value, sizeof value);
  return place + sizeof value;
}

}  // namespace tilescape::meshes
