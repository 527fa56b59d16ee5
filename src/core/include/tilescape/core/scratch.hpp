#pragma once

#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

#include "tilescape/core/buffer.hpp"

namespace tilescape {

/// Working memory for kernels, so that they stop allocating once warm. Keep one for each thread.
class Scratch {
 public:
  /// A SIMD kernel may read or write this many elements past the end of an array that it took.
  static constexpr std::size_t slack = 16;

  /// Lends arrays until it goes out of scope. Frames nest, and only the innermost may lend.
  class Frame {
   public:
    explicit Frame(Scratch& scratch) : scratch_(scratch), first_(scratch.lent_) {}
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    ~Frame() { scratch_.lent_ = first_; }

    /// An uninitialised array, aligned to a cache line.
    template <class T>
      requires std::is_trivially_copyable_v<T>
    [[nodiscard]] std::span<T> take(std::size_t count) {
      return {static_cast<T*>(scratch_.lend((count + slack) * sizeof(T))), count};
    }

   private:
    Scratch& scratch_;
    std::size_t first_;
  };

 private:
  struct alignas(64) CacheLine {
    std::byte bytes[64];
  };

  void* lend(std::size_t bytes);

  std::vector<Buffer<CacheLine>> arrays_;
  std::size_t lent_ = 0;
};

}  // namespace tilescape
