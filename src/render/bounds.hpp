#pragma once

#include <limits>

#include "tilescape/core/math.hpp"

namespace tilescape::drawing {

/// A box that grows to hold points. It starts empty.
struct Bounds {
  dvec3 min{std::numeric_limits<double>::infinity()};
  dvec3 max{-std::numeric_limits<double>::infinity()};

  void add(dvec3 point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }

  [[nodiscard]] bool empty() const { return min.x > max.x; }
  [[nodiscard]] dvec3 centre() const { return (min + max) / 2.0; }
  [[nodiscard]] dvec3 size() const { return max - min; }

  /// `index` is from 0 to 7.
  [[nodiscard]] dvec3 corner(int index) const {
    return {index & 1 ? max.x : min.x, index & 2 ? max.y : min.y, index & 4 ? max.z : min.z};
  }
};

}  // namespace tilescape::drawing
