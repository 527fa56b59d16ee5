#pragma once

#include <cstdint>
#include <span>

#include "tilescape/core/math.hpp"

/// The vector loops behind the operators. An output may be the same array as an input.
namespace tilescape::detail {

enum class Operation : std::uint8_t { add, multiply, unite, intersect, subtract };

void combine(Operation operation, float blend, const float* a, const float* b,
             std::span<float> out);

void remap(const float* input, float scale, float offset, std::span<float> out);

/// Leaves `out` as it is where `tested` is in `range`, and copies `otherwise` elsewhere.
void keep_within(Interval range, const float* tested, const float* otherwise, std::span<float> out);

/// Part of a curve: from `start` on, a cubic in the distance from there.
struct CurveSegment {
  float start;
  float constant;
  float linear;
  float quadratic;
  float cubic;
};

/// The last segment is level, and holds for all later inputs.
void apply_curve(std::span<const CurveSegment> segments, std::span<float> values);

}  // namespace tilescape::detail
