#pragma once

#include <cstdint>
#include <random>

#include "tilescape/core/math.hpp"

namespace tilescape {

/// Seeded numbers that are the same with every standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : random_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(random_() >> 11) * 0x1p-53;
  }
  dvec3 point(dvec3 low, dvec3 high) {
    return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
  }
  /// Unit length, with a slope of up to about `steepness`.
  dvec3 direction(double steepness = 1.0) {
    return glm::normalize(point({-1.0, -steepness, -1.0}, {1.0, steepness, 1.0}));
  }

 private:
  std::mt19937_64 random_;
};

}  // namespace tilescape
