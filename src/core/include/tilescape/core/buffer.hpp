#pragma once

#include <memory>
#include <new>
#include <vector>

namespace tilescape {

template <class T>
struct UninitialisedAllocator : std::allocator<T> {
  UninitialisedAllocator() = default;
  template <class U>
  explicit UninitialisedAllocator(const UninitialisedAllocator<U>& /*other*/) noexcept {}

  /// Construction with arguments is left to `std::allocator_traits`.
  template <class U>
  void construct(U* place) noexcept {
    ::new (static_cast<void*>(place)) U;
  }
};

/// A vector whose `resize` does not zero plain data, for arrays that a kernel is about to fill.
template <class T>
using Buffer = std::vector<T, UninitialisedAllocator<T>>;

}  // namespace tilescape
