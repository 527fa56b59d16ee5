// Rounding is monotone, so bounds worked out with the same float operations as the values are
// exact and need no margin.

#include "tilescape/field/operators.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "arithmetic.hpp"
#include "kinds.hpp"
#include "mapped_field.hpp"

namespace tilescape {
namespace {

using detail::Operation;

/// The range of some corner values. Infinity times 0, or minus infinity, could be anything.
template <std::size_t Count>
Interval hull(const std::array<float, Count>& values) {
  if (std::ranges::any_of(values, [](float value) { return std::isnan(value); })) return {};
  return {std::ranges::min(values), std::ranges::max(values)};
}

class ConstantField final : public Field {
 public:
  explicit ConstantField(float value) : value_(value) {}

  void sample_points(const Points& /*points*/, std::span<float> out,
                     Sampler& /*sampler*/) const override {
    std::ranges::fill(out, value_);
  }
  void sample_lattice(const Lattice& /*lattice*/, std::span<float> out,
                      Sampler& /*sampler*/) const override {
    std::ranges::fill(out, value_);
  }
  [[nodiscard]] Interval bounds(const Box& /*box*/) const override { return {value_, value_}; }
  [[nodiscard]] bool is_planar() const override { return true; }
  [[nodiscard]] FieldDescription describe() const override {
    return kinds::describe(kinds::Constant{value_});
  }

 private:
  float value_;
};

class RemapField final : public detail::MappedField {
 public:
  RemapField(FieldPtr input, float scale, float offset)
      : MappedField(std::move(input)), scale_(scale), offset_(offset) {}

  [[nodiscard]] FieldDescription describe() const override {
    return kinds::describe(kinds::Remap{source(), scale_, offset_});
  }

 private:
  void map(std::span<float> values) const override {
    detail::remap(values.data(), scale_, offset_, values);
  }
  [[nodiscard]] Interval map_range(Interval input) const override {
    return hull(std::array{input.min * scale_ + offset_, input.max * scale_ + offset_});
  }

  float scale_;
  float offset_;
};

class GroundField final : public Field {
 public:
  explicit GroundField(FieldPtr height) : height_(std::move(height)) {}

  void sample_points(const Points& points, std::span<float> out, Sampler& sampler) const override {
    sampler.sample(height_, points, out);
    for (std::size_t i = 0; i < out.size(); ++i) out[i] -= static_cast<float>(points.y[i]);
  }

  void sample_lattice(const Lattice& lattice, std::span<float> out,
                      Sampler& sampler) const override {
    const float* shared = height_->is_planar() ? sampler.layer(height_, lattice).data() : nullptr;
    if (shared == nullptr) sampler.sample(height_, lattice, out);
    for (int y = 0; y < lattice.size.y; ++y) {
      const auto layer = out.subspan(y * lattice.layer_count(), lattice.layer_count());
      detail::remap(shared != nullptr ? shared : layer.data(), 1.0F,
                    -static_cast<float>(lattice.coordinate(1, y)), layer);
    }
  }

  [[nodiscard]] Interval bounds(const Box& box) const override {
    return below(height_->bounds(box), box);
  }
  [[nodiscard]] Interval lattice_bounds(const Lattice& lattice, Sampler& sampler) const override {
    return below(sampler.bounds(height_, lattice), lattice.box());
  }
  [[nodiscard]] FieldPtr ground_height() const override {
    return height_->is_planar() ? height_ : nullptr;
  }
  [[nodiscard]] FieldDescription describe() const override {
    return kinds::describe(kinds::Ground{height_});
  }

 private:
  static Interval below(Interval height, const Box& box) {
    return {height.min - static_cast<float>(box.max.y), height.max - static_cast<float>(box.min.y)};
  }

  FieldPtr height_;
};

class CombinedField final : public Field {
 public:
  CombinedField(Operation operation, FieldPtr a, FieldPtr b, float blend = 0.0F)
      : operation_(operation),
        a_(std::move(a)),
        b_(std::move(b)),
        blend_(blend > 0.0F ? blend : 0.0F),
        planar_(a_->is_planar() && b_->is_planar()) {}

  void sample_points(const Points& points, std::span<float> out, Sampler& sampler) const override {
    sampler.sample(a_, points, out);
    Scratch::Frame frame(sampler.scratch());
    const auto b = frame.take<float>(out.size());
    sampler.sample(b_, points, b);
    detail::combine(operation_, blend_, out.data(), b.data(), out);
  }

  void sample_lattice(const Lattice& lattice, std::span<float> out,
                      Sampler& sampler) const override {
    if (const FieldPtr* only = deciding_input(lattice, sampler)) {
      return sampler.sample(*only, lattice, out);
    }
    sampler.sample(a_, lattice, out);
    if (b_->is_planar() && !planar_) {
      const std::span<const float> b = sampler.layer(b_, lattice);
      for (std::size_t at = 0; at < out.size(); at += b.size()) {
        detail::combine(operation_, blend_, &out[at], b.data(), out.subspan(at, b.size()));
      }
      return;
    }
    Scratch::Frame frame(sampler.scratch());
    const auto b = frame.take<float>(out.size());
    sampler.sample(b_, lattice, b);
    detail::combine(operation_, blend_, out.data(), b.data(), out);
  }

  [[nodiscard]] Interval bounds(const Box& box) const override {
    return combined_range(a_->bounds(box), b_->bounds(box));
  }
  [[nodiscard]] Interval lattice_bounds(const Lattice& lattice, Sampler& sampler) const override {
    return combined_range(sampler.bounds(a_, lattice), sampler.bounds(b_, lattice));
  }
  [[nodiscard]] bool is_planar() const override { return planar_; }
  [[nodiscard]] FieldDescription describe() const override {
    return kinds::describe(kinds::Combine{operation_, a_, b_, blend_});
  }

 private:
  /// The input whose values pass through unchanged over the whole lattice, if bounds prove it.
  const FieldPtr* deciding_input(const Lattice& lattice, Sampler& sampler) const {
    if (planar_ || operation_ == Operation::add || operation_ == Operation::multiply)
      return nullptr;
    const Interval a = sampler.bounds(a_, lattice);
    const Interval b = sampler.bounds(b_, lattice);
    if (operation_ == Operation::subtract) return -b.max - a.max > blend_ ? &a_ : nullptr;
    const bool unite = operation_ == Operation::unite;
    if (a.min - b.max > blend_) return unite ? &a_ : &b_;
    if (b.min - a.max > blend_) return unite ? &b_ : &a_;
    return nullptr;
  }

  /// Every operation is monotone in each input, so its extremes are at the ranges' corners.
  [[nodiscard]] Interval combined_range(Interval a, Interval b) const {
    std::array corners{a.min, a.min, a.max, a.max};
    const std::array others{b.min, b.max, b.min, b.max};
    detail::combine(operation_, blend_, corners.data(), others.data(), corners);
    const Interval range = hull(corners);
    if (blend_ == 0.0F) return range;
    // A blend is several roundings, which together are not quite monotone.
    return {range.min - (blend_ + std::abs(range.min)) * 1e-5F,
            range.max + (blend_ + std::abs(range.max)) * 1e-5F};
  }

  Operation operation_;
  FieldPtr a_;
  FieldPtr b_;
  float blend_;
  bool planar_;
};

}  // namespace

FieldPtr fields::constant(float value) {
  return std::make_shared<ConstantField>(value);
}

FieldPtr fields::remap(FieldPtr input, float scale, float offset) {
  return std::make_shared<RemapField>(std::move(input), scale, offset);
}

FieldPtr fields::ground(FieldPtr height) {
  return std::make_shared<GroundField>(std::move(height));
}

Result<FieldPtr> kinds::Combine::make() const {
  return std::make_shared<CombinedField>(operation, a, b, blend);
}

FieldPtr fields::add(FieldPtr a, FieldPtr b) {
  return std::make_shared<CombinedField>(Operation::add, std::move(a), std::move(b));
}

FieldPtr fields::multiply(FieldPtr a, FieldPtr b) {
  return std::make_shared<CombinedField>(Operation::multiply, std::move(a), std::move(b));
}

FieldPtr fields::unite(FieldPtr a, FieldPtr b, float blend) {
  return std::make_shared<CombinedField>(Operation::unite, std::move(a), std::move(b), blend);
}

FieldPtr fields::intersect(FieldPtr a, FieldPtr b, float blend) {
  return std::make_shared<CombinedField>(Operation::intersect, std::move(a), std::move(b), blend);
}

FieldPtr fields::subtract(FieldPtr a, FieldPtr cut, float blend) {
  return std::make_shared<CombinedField>(Operation::subtract, std::move(a), std::move(cut), blend);
}

}  // namespace tilescape
