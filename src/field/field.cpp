#include "tilescape/field/field.hpp"

#include <algorithm>
#include <utility>

#include "tilescape/field/sampler.hpp"

namespace tilescape {
namespace {

class FunctionField final : public Field {
 public:
  FunctionField(std::function<float(dvec3)> function, Interval range)
      : function_(std::move(function)), range_(range) {}

  void sample_points(const Points& points, std::span<float> out,
                     Sampler& /*sampler*/) const override {
    for (std::size_t i = 0; i < points.size(); ++i) {
      out[i] = function_({points.x[i], points.y[i], points.z[i]});
    }
  }

  [[nodiscard]] Interval bounds(const Box& /*box*/) const override { return range_; }

 private:
  std::function<float(dvec3)> function_;
  Interval range_;
};

}  // namespace

void Field::sample_lattice(const Lattice& lattice, std::span<float> out, Sampler& sampler) const {
  const std::size_t count = lattice.layer_count();
  Scratch::Frame frame(sampler.scratch());
  const auto x = frame.take<double>(count);
  const auto y = frame.take<double>(count);
  const auto z = frame.take<double>(count);
  for (int row = 0, i = 0; row < lattice.size.z; ++row) {
    for (int column = 0; column < lattice.size.x; ++column, ++i) {
      x[i] = lattice.coordinate(0, column);
      z[i] = lattice.coordinate(2, row);
    }
  }
  for (int layer = 0; layer < lattice.size.y; ++layer) {
    std::ranges::fill(y, lattice.coordinate(1, layer));
    sample_points({.x = x, .y = y, .z = z}, out.subspan(layer * count, count), sampler);
  }
}

FieldPtr fields::from_function(std::function<float(dvec3)> function, Interval range) {
  return std::make_shared<FunctionField>(std::move(function), range);
}

}  // namespace tilescape
