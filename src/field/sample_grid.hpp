#pragma once

#include <cstdint>
#include <vector>

#include "tilescape/field/description.hpp"

namespace tilescape {

/// Where a coordinate falls along one axis of stored samples.
struct Tap {
  int index = 0;
  /// `index + 1`, or `index` itself where the weight is 0.
  int next = 0;
  /// The share of `next`: a multiple of 2^-20 below 1.
  float weight = 0.0F;

  /// Never leaves the range of `a` and `b`, for the weight is further below 1 than rounding can
  /// make up. Bounds rest on this.
  [[nodiscard]] float blend(float a, float b) const { return a + (b - a) * weight; }
};

/// Where stored samples lie: x fastest, then y, then z. A heightmap is one sample tall.
struct SampleLayout {
  ivec3 size{1};
  dvec3 spacing{1.0};
  dvec3 origin{0.0};

  /// Clamps to the outermost samples. Rounding to a fixed step makes a coordinate such as 3 x 0.1
  /// land on its sample exactly.
  [[nodiscard]] Tap tap(int axis, double coordinate) const {
    constexpr int bits = 20;
    constexpr std::int64_t one = std::int64_t{1} << bits;
    const double place = (coordinate - origin[axis]) / spacing[axis];
    const double clamped = place > 0.0 ? glm::min(place, size[axis] - 1.0) : 0.0;
    const auto fixed = (static_cast<std::int64_t>(clamped * (2 * one)) + 1) >> 1;
    const auto index = static_cast<int>(fixed >> bits);
    const auto fraction = static_cast<int>(fixed & (one - 1));
    return {index, fraction == 0 ? index : index + 1, static_cast<float>(fraction) / one};
  }

  [[nodiscard]] std::size_t offset(int x, int y, int z) const {
    return (static_cast<std::size_t>(z) * size.y + y) * size.x + x;
  }

  /// Blends along z, then y, then x.
  [[nodiscard]] float interpolate(const float* samples, Tap x, Tap y, Tap z) const {
    const auto along_z = [&](int column, int layer) {
      return z.blend(samples[offset(column, layer, z.index)],
                     samples[offset(column, layer, z.next)]);
    };
    const auto along_y = [&](int column) {
      const float below = along_z(column, y.index);
      return y.next == y.index ? below : y.blend(below, along_z(column, y.next));
    };
    return x.blend(along_y(x.index), along_y(x.next));
  }

  /// True if `count` samples fill it, and its spacing and origin can be used.
  [[nodiscard]] bool holds(std::size_t count) const;
};

/// The linear interpolation of finite `samples`, which `layout` holds. `description` gains them.
[[nodiscard]] FieldPtr interpolated_field(const SampleLayout& layout, std::vector<float> samples,
                                          FieldDescription description);

}  // namespace tilescape
