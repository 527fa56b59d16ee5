#include "tilescape/field/shapes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "kinds.hpp"
#include "tilescape/field/sampler.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shapes.cpp"
#include <hwy/foreach_target.h>

#include "tilescape/simd-inl.hpp"

#ifndef TILESCAPE_SHAPE
#define TILESCAPE_SHAPE
namespace tilescape {

/// All that lies within `radius` of a core: a box around `centre`, swept along `sweep`. A sphere
/// has neither; no shape has both.
struct Shape {
  dvec3 centre{0.0};
  vec3 half_size{0.0F};
  vec3 sweep{0.0F};
  float radius = 0.0F;
};

}  // namespace tilescape
#endif

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {
namespace {

/// Subtracts in double, so that a shape far from the origin is as smooth as one at it.
HWY_INLINE Floats relative(const double* at, double centre) {
  return narrow(load(at) - splat(centre), load(at + lanes / 2) - splat(centre));
}

void shape_at_points(const Shape& shape, const Points& points, std::span<float> out) {
  const float sweep_squared = glm::dot(shape.sweep, shape.sweep);
  const auto kernel = [=](const double* x, const double* y, const double* z) HWY_ATTR {
    const Floats zero = splat(0.0F);
    Floats3 from{relative(x, shape.centre.x), relative(y, shape.centre.y),
                 relative(z, shape.centre.z)};
    if (sweep_squared > 0.0F) {
      const Floats along = dot(from, splat(shape.sweep / sweep_squared));
      from = from - splat(shape.sweep) * clamp(along, 0.0F, 1.0F);
    }
    const Floats3 beyond =
        Floats3{hn::Abs(from.x), hn::Abs(from.y), hn::Abs(from.z)} - splat(shape.half_size);
    const Floats3 outside{greater(beyond.x, zero), greater(beyond.y, zero),
                          greater(beyond.z, zero)};
    const Floats inside = lesser(greater(greater(beyond.x, beyond.y), beyond.z), zero);
    return splat(shape.radius) - (hn::Sqrt(dot(outside, outside)) + inside);
  };
  transform(out.size(), out.data(), kernel, points.x.data(), points.y.data(), points.z.data());
}

}  // namespace
}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescape {
namespace {

HWY_EXPORT(shape_at_points);

class ShapeField final : public Field {
 public:
  ShapeField(const Shape& shape, FieldDescription description)
      : shape_(shape), description_(std::move(description)) {}

  void sample_points(const Points& points, std::span<float> out,
                     Sampler& /*sampler*/) const override {
    HWY_DYNAMIC_DISPATCH(shape_at_points)(shape_, points, out);
  }

  /// The shape is convex, so its least value in a box is at a corner. The greatest is at most half
  /// a diagonal above that at the middle, and no more than the gap to the core's own box allows.
  [[nodiscard]] Interval bounds(const Box& box) const override {
    std::array<std::array<double, 9>, 3> at{};
    for (int axis = 0; axis < 3; ++axis) {
      for (int i = 0; i < 8; ++i)
        at[axis][i] = ((i >> axis) & 1) != 0 ? box.max[axis] : box.min[axis];
      at[axis][8] = 0.5 * (box.min[axis] + box.max[axis]);
    }
    std::array<float, 9> values{};
    HWY_DYNAMIC_DISPATCH(shape_at_points)(shape_, {at[0], at[1], at[2]}, values);

    const dvec3 core_min = shape_.centre + dvec3(glm::min(shape_.sweep, 0.0F) - shape_.half_size);
    const dvec3 core_max = shape_.centre + dvec3(glm::max(shape_.sweep, 0.0F) + shape_.half_size);
    const double gap = glm::length(glm::max(glm::max(core_min - box.max, box.min - core_max), 0.0));
    const double deepest = std::min({shape_.half_size.x, shape_.half_size.y, shape_.half_size.z});
    const double least = std::ranges::min(values);
    const double most = std::min(values[8] + 0.5 * glm::distance(box.min, box.max),
                                 shape_.radius + (gap > 0.0 ? -gap : deepest));
    const double rounding =
        1e-5 * (std::abs(least) + std::abs(shape_.radius) + glm::distance(core_min, core_max));
    return {static_cast<float>(least - rounding), static_cast<float>(most + rounding)};
  }

  [[nodiscard]] FieldDescription describe() const override { return description_; }

 private:
  Shape shape_;
  FieldDescription description_;
};

class DistanceField final : public Field {
 public:
  explicit DistanceField(dvec2 centre) : centre_(centre) {}

  void sample_points(const Points& points, std::span<float> out,
                     Sampler& /*sampler*/) const override {
    for (std::size_t i = 0; i < out.size(); ++i) {
      out[i] = length(dvec2(points.x[i], points.z[i]) - centre_);
    }
  }

  [[nodiscard]] Interval bounds(const Box& box) const override {
    const dvec2 low = dvec2(box.min.x, box.min.z) - centre_;
    const dvec2 high = dvec2(box.max.x, box.max.z) - centre_;
    return {length(glm::clamp(dvec2(0.0), low, high)), length(glm::max(-low, high))};
  }
  [[nodiscard]] bool is_planar() const override { return true; }
  [[nodiscard]] FieldDescription describe() const override {
    return kinds::describe(kinds::Distance{centre_});
  }

 private:
  static float length(dvec2 offset) {
    return std::sqrt(static_cast<float>(offset.x * offset.x + offset.y * offset.y));
  }

  dvec2 centre_;
};

class CoordinateField final : public Field {
 public:
  explicit CoordinateField(int axis) : axis_(axis) {}

  void sample_points(const Points& points, std::span<float> out,
                     Sampler& /*sampler*/) const override {
    std::ranges::transform(std::array{points.x, points.y, points.z}[axis_], out.begin(),
                           [](double value) { return static_cast<float>(value); });
  }

  [[nodiscard]] Interval bounds(const Box& box) const override {
    return {static_cast<float>(box.min[axis_]), static_cast<float>(box.max[axis_])};
  }
  [[nodiscard]] bool is_planar() const override { return axis_ != 1; }
  [[nodiscard]] FieldDescription describe() const override {
    return kinds::describe(kinds::Coordinate{axis_});
  }

 private:
  int axis_;
};

}  // namespace

FieldPtr fields::sphere(dvec3 centre, float radius) {
  return std::make_shared<ShapeField>(Shape{.centre = centre, .radius = radius},
                                      kinds::describe(kinds::Sphere{centre, radius}));
}

FieldPtr fields::box(dvec3 centre, vec3 size, float rounding) {
  const vec3 half = 0.5F * glm::abs(size);
  const float radius = std::clamp(rounding, 0.0F, std::min({half.x, half.y, half.z}));
  return std::make_shared<ShapeField>(
      Shape{.centre = centre, .half_size = half - radius, .radius = radius},
      kinds::describe(kinds::Cuboid{centre, size, rounding}));
}

FieldPtr fields::capsule(dvec3 from, dvec3 to, float radius) {
  return std::make_shared<ShapeField>(Shape{.centre = from, .sweep = to - from, .radius = radius},
                                      kinds::describe(kinds::Capsule{from, to, radius}));
}

FieldPtr fields::distance_from(dvec2 centre) {
  return std::make_shared<DistanceField>(centre);
}

FieldPtr fields::coordinate(int axis) {
  return std::make_shared<CoordinateField>(std::clamp(axis, 0, 2));
}

}  // namespace tilescape
#endif
