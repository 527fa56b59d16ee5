#pragma once

#include <algorithm>
#include <cmath>

#include "tilescape/core/math.hpp"

namespace tilescape::detail {

[[nodiscard]] inline int longest_axis(dvec3 vector) {
  const dvec3 size = glm::abs(vector);
  if (size.y >= std::max(size.x, size.z)) return 1;
  return size.x >= size.z ? 0 : 2;
}

/// Part of a path, as distances along it.
struct Stretch {
  double from;
  double to;

  [[nodiscard]] bool empty() const { return to < from; }
};

/// A box that moves in a line, in grid units: all that finding candidates knows of any query.
struct Path {
  /// No step is quite 0, so that it can be divided by.
  static constexpr double least_step = 0x1p-70;
  /// The box is this much larger than asked, which covers all rounding on the way to a face.
  static constexpr double margin = 0x1p-9;

  /// Its centre is at `centre + t * direction`, for t from 0 to `distance`.
  Path(dvec3 centre, dvec3 half_size, dvec3 direction = dvec3(0.0), double distance = 0.0)
      : start(centre), half(half_size * (1.0 + 0x1p-18) + margin), length(distance) {
    for (int axis = 0; axis < 3; ++axis) {
      step[axis] = std::abs(direction[axis]) < least_step ? least_step : direction[axis];
    }
    per_step = 1.0 / step;
  }

  /// While it is between two planes across `axis`.
  [[nodiscard]] Stretch between(int axis, double low, double high) const {
    const double a = (low - start[axis] - half[axis]) * per_step[axis];
    const double b = (high - start[axis] + half[axis]) * per_step[axis];
    return {std::min(a, b), std::max(a, b)};
  }

  /// While it touches `box`.
  [[nodiscard]] Stretch within(const Box& box) const {
    const Stretch x = between(0, box.min.x, box.max.x);
    const Stretch y = between(1, box.min.y, box.max.y);
    const Stretch z = between(2, box.min.z, box.max.z);
    return {std::max(std::max(x.from, y.from), std::max(z.from, 0.0)),
            std::min(std::min(x.to, y.to), std::min(z.to, length))};
  }

  dvec3 start;
  dvec3 half;
  dvec3 step;
  dvec3 per_step;
  /// A search for the first hit shortens it as it goes.
  double length;
};

}  // namespace tilescape::detail
