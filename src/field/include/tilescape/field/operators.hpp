#pragma once

#include <vector>

#include "tilescape/core/error.hpp"
#include "tilescape/field/field.hpp"

/// Fields made of other fields. No input may be null unless it says so.
namespace tilescape::fields {

[[nodiscard]] FieldPtr constant(float value);

/// `input` x `scale` + `offset`.
[[nodiscard]] FieldPtr remap(FieldPtr input, float scale, float offset);

[[nodiscard]] FieldPtr add(FieldPtr a, FieldPtr b);
[[nodiscard]] FieldPtr multiply(FieldPtr a, FieldPtr b);

/// The density of the ground under `height`: height - y.
[[nodiscard]] FieldPtr ground(FieldPtr height);

/// The greater value: solid where either is. With a `blend` above 0, the crease is rounded where
/// the two values are within `blend` of each other.
[[nodiscard]] FieldPtr unite(FieldPtr a, FieldPtr b, float blend = 0.0F);

/// The lesser value: solid where both are.
[[nodiscard]] FieldPtr intersect(FieldPtr a, FieldPtr b, float blend = 0.0F);

/// Solid where `a` is and `cut` is not.
[[nodiscard]] FieldPtr subtract(FieldPtr a, FieldPtr cut, float blend = 0.0F);

/// Maps `input` through a curve of 2 to 64 (in, out) points in rising order of `in`, level beyond
/// its ends. A smooth curve is a monotone cubic, so it never overshoots; otherwise it is straight
/// between points.
[[nodiscard]] Result<FieldPtr> curve(FieldPtr input, const std::vector<vec2>& points,
                                     bool smooth = true);

/// Domain warp: reads `input` at each point moved by (`x`, `y`, `z`) metres. A null field moves
/// nothing on its axis.
[[nodiscard]] FieldPtr warp(FieldPtr input, FieldPtr x, FieldPtr y, FieldPtr z);

}  // namespace tilescape::fields
