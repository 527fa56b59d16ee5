#include "arithmetic.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "arithmetic.cpp"
#include <hwy/foreach_target.h>

#include "tilescape/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {
namespace {

using detail::Operation;

template <Operation Op>
HWY_INLINE Floats sharp(Floats a, Floats b) {
  if constexpr (Op == Operation::add) return a + b;
  if constexpr (Op == Operation::multiply) return a * b;
  if constexpr (Op == Operation::unite) return greater(a, b);
  if constexpr (Op == Operation::intersect) return lesser(a, b);
  return lesser(a, hn::Neg(b));
}

template <Operation Op>
void combine_as(float blend, const float* first, const float* second, std::span<float> out) {
  if (blend <= 0.0F) {
    const auto kernel = [](const float* a, const float* b)
                            HWY_ATTR { return sharp<Op>(load(a), load(b)); };
    return transform(out.size(), out.data(), kernel, first, second);
  }
  // A parabola joins the two sides of the crease.
  const Floats bulge = splat((Op == Operation::unite ? 0.25F : -0.25F) / blend);
  const auto kernel = [&](const float* a, const float* b) HWY_ATTR {
    const Floats crease = sharp<Op>(load(a), load(b));
    const Floats gap = Op == Operation::subtract ? load(a) + load(b) : load(a) - load(b);
    const Floats overlap = splat(blend) - hn::Abs(gap);
    return hn::IfThenElse(overlap > splat(0.0F), crease + overlap * overlap * bulge, crease);
  };
  transform(out.size(), out.data(), kernel, first, second);
}

void combine_arrays(Operation operation, float blend, const float* a, const float* b,
                    std::span<float> out) {
  switch (operation) {
    case Operation::add:
      return combine_as<Operation::add>(0.0F, a, b, out);
    case Operation::multiply:
      return combine_as<Operation::multiply>(0.0F, a, b, out);
    case Operation::unite:
      return combine_as<Operation::unite>(blend, a, b, out);
    case Operation::intersect:
      return combine_as<Operation::intersect>(blend, a, b, out);
    case Operation::subtract:
      return combine_as<Operation::subtract>(blend, a, b, out);
  }
}

void remap_array(const float* input, float scale, float offset, std::span<float> out) {
  const auto kernel = [=](const float* value)
                          HWY_ATTR { return load(value) * splat(scale) + splat(offset); };
  transform(out.size(), out.data(), kernel, input);
}

void select_array(Interval range, const float* tested, const float* otherwise,
                  std::span<float> out) {
  const auto kernel = [=](const float* test, const float* kept, const float* other) HWY_ATTR {
    const Floats value = load(test);
    return hn::IfThenElse(hn::And(value >= splat(range.min), value <= splat(range.max)), load(kept),
                          load(other));
  };
  transform(out.size(), out.data(), kernel, tested, out.data(), otherwise);
}

void curve_array(std::span<const detail::CurveSegment> segments, std::span<float> values) {
  const auto kernel = [&](const float* value) HWY_ATTR {
    const Floats input = lesser(load(value), splat(segments.back().start));
    Floats result = splat(segments.front().constant);
    for (const detail::CurveSegment& segment : segments) {
      const Floats d = input - splat(segment.start);
      const Floats bend = splat(segment.quadratic) + d * splat(segment.cubic);
      result =
          hn::IfThenElse(d >= splat(0.0F),
                         splat(segment.constant) + d * (splat(segment.linear) + d * bend), result);
    }
    return result;
  };
  transform(values.size(), values.data(), kernel, values.data());
}

}  // namespace
}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescape {

HWY_EXPORT(combine_arrays);
HWY_EXPORT(remap_array);
HWY_EXPORT(select_array);
HWY_EXPORT(curve_array);

void detail::combine(Operation operation, float blend, const float* a, const float* b,
                     std::span<float> out) {
  HWY_DYNAMIC_DISPATCH(combine_arrays)(operation, blend, a, b, out);
}

void detail::remap(const float* input, float scale, float offset, std::span<float> out) {
  HWY_DYNAMIC_DISPATCH(remap_array)(input, scale, offset, out);
}

void detail::keep_within(Interval range, const float* tested, const float* otherwise,
                         std::span<float> out) {
  HWY_DYNAMIC_DISPATCH(select_array)(range, tested, otherwise, out);
}

void detail::apply_curve(std::span<const CurveSegment> segments, std::span<float> values) {
  HWY_DYNAMIC_DISPATCH(curve_array)(segments, values);
}

}  // namespace tilescape
#endif
