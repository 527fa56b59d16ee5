#pragma once

#include <utility>

#include "tilescape/field/sampler.hpp"

namespace tilescape::detail {

/// A function of one other field's value.
class MappedField : public Field {
 public:
  explicit MappedField(FieldPtr input) : input_(std::move(input)), planar_(input_->is_planar()) {}

  void sample_points(const Points& points, std::span<float> out, Sampler& sampler) const final {
    sampler.sample(input_, points, out);
    map(out);
  }
  void sample_lattice(const Lattice& lattice, std::span<float> out, Sampler& sampler) const final {
    sampler.sample(input_, lattice, out);
    map(out);
  }
  [[nodiscard]] Interval bounds(const Box& box) const final {
    return map_range(input_->bounds(box));
  }
  [[nodiscard]] Interval lattice_bounds(const Lattice& lattice, Sampler& sampler) const final {
    return map_range(sampler.bounds(input_, lattice));
  }
  [[nodiscard]] bool is_planar() const final { return planar_; }

 protected:
  [[nodiscard]] const FieldPtr& source() const { return input_; }

 private:
  virtual void map(std::span<float> values) const = 0;
  [[nodiscard]] virtual Interval map_range(Interval input) const = 0;

  FieldPtr input_;
  bool planar_;
};

}  // namespace tilescape::detail
