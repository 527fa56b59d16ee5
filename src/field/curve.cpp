#include <algorithm>
#include <array>
#include <cmath>

#include "arithmetic.hpp"
#include "kinds.hpp"
#include "mapped_field.hpp"
#include "tilescape/field/operators.hpp"

namespace tilescape {
namespace {

constexpr std::size_t max_curve_points = 64;

float slope_between(vec2 a, vec2 b) {
  return (b.y - a.y) / (b.x - a.x);
}

/// The harmonic mean of the slopes on either side keeps a cubic monotone (Fritsch and Butland,
/// 1984). The ends are level, to meet what lies beyond them.
float tangent_at(const std::vector<vec2>& points, std::size_t i) {
  if (i == 0 || i + 1 == points.size()) return 0.0F;
  const float before = slope_between(points[i - 1], points[i]);
  const float after = slope_between(points[i], points[i + 1]);
  return before * after > 0.0F ? 2.0F * before * after / (before + after) : 0.0F;
}

std::vector<detail::CurveSegment> segments_of(const std::vector<vec2>& points, bool smooth) {
  std::vector<detail::CurveSegment> segments;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const float width = points[i + 1].x - points[i].x;
    const float slope = slope_between(points[i], points[i + 1]);
    const float first = smooth ? tangent_at(points, i) : slope;
    const float last = smooth ? tangent_at(points, i + 1) : slope;
    segments.push_back({.start = points[i].x,
                        .constant = points[i].y,
                        .linear = first,
                        .quadratic = (2.0F * (slope - first) + (slope - last)) / width,
                        .cubic = ((first - slope) + (last - slope)) / (width * width)});
  }
  segments.push_back({.start = points.back().x, .constant = points.back().y});
  return segments;
}

class CurveField final : public detail::MappedField {
 public:
  CurveField(kinds::Curve curve, std::vector<detail::CurveSegment> segments)
      : MappedField(curve.input), curve_(std::move(curve)), segments_(std::move(segments)) {
    for (const auto& segment : segments_) {
      rounding_ = std::max(rounding_, std::abs(segment.constant) * 1e-5F);
    }
  }

  [[nodiscard]] FieldDescription describe() const override { return kinds::describe(curve_); }

 private:
  void map(std::span<float> values) const override { detail::apply_curve(segments_, values); }

  /// Each segment is monotone, so the extremes are at the range's ends or at points inside it.
  [[nodiscard]] Interval map_range(Interval input) const override {
    std::array ends{input.min, input.max};
    map(ends);
    Interval range{std::min(ends[0], ends[1]), std::max(ends[0], ends[1])};
    for (const auto& segment : segments_) {
      if (!input.contains(segment.start)) continue;
      range = {std::min(range.min, segment.constant), std::max(range.max, segment.constant)};
    }
    return {range.min - rounding_, range.max + rounding_};
  }

  kinds::Curve curve_;
  std::vector<detail::CurveSegment> segments_;
  float rounding_ = 0.0F;
};

}  // namespace

Result<FieldPtr> fields::curve(FieldPtr input, const std::vector<vec2>& points, bool smooth) {
  if (points.size() < 2 || points.size() > max_curve_points) {
    return fail("a curve needs 2 to {} points, and this has {}", max_curve_points, points.size());
  }
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (points[i - 1].x < points[i].x) continue;
    return fail("a curve's inputs must rise, but point {} has {} after {}", i + 1, points[i].x,
                points[i - 1].x);
  }
  auto segments = segments_of(points, smooth);
  for (std::size_t i = 0; i < segments.size(); ++i) {
    const auto& s = segments[i];
    if (std::isfinite(s.start + s.constant + s.linear + s.quadratic + s.cubic)) continue;
    return fail("a curve is too steep or not finite after point {}", i + 1);
  }
  return std::make_shared<CurveField>(kinds::Curve{std::move(input), points, smooth},
                                      std::move(segments));
}

}  // namespace tilescape
