#pragma once

#include <cstdint>

#include "tilescape/core/math.hpp"

namespace tilescape::art {

/// A tree of random numbers: `dice[3]` is another, unrelated to `dice[4]`. Reading one changes
/// nothing, so the order in which a compiler evaluates arguments cannot show in a picture.
class Dice {
 public:
  explicit constexpr Dice(std::uint64_t seed) : bits_(seed) {}

  [[nodiscard]] constexpr Dice operator[](int branch) const {
    std::uint64_t bits = bits_ + (static_cast<std::uint64_t>(branch) + 1) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93U;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93U;
    return Dice(bits ^ bits >> 32);
  }

  /// From 0 to below 1.
  [[nodiscard]] float unit() const { return static_cast<float>(bits_ >> 40) * 0x1p-24F; }
  [[nodiscard]] float between(float low, float high) const { return low + (high - low) * unit(); }
  /// Mostly near `low`, as the sizes of stones are.
  [[nodiscard]] float skewed(float low, float high) const {
    return low + (high - low) * unit() * unit() * unit();
  }
  [[nodiscard]] int below(int count) const { return static_cast<int>((bits_ >> 32) * count >> 32); }
  /// In the square from -1 to 1.
  [[nodiscard]] vec2 offset() const {
    return {(*this)[0].between(-1, 1), (*this)[1].between(-1, 1)};
  }

 private:
  std::uint64_t bits_;
};

}  // namespace tilescape::art
