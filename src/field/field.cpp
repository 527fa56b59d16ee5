#include "tilescape/field/field.hpp"

#include <utility>

#include "lattice_points.hpp"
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
  detail::for_each_layer(lattice, sampler.scratch(), [&](const Points& points, std::size_t first) {
    sample_points(points, out.subspan(first, points.size()), sampler);
  });
}

FieldPtr fields::from_function(std::function<float(dvec3)> function, Interval range) {
  return std::make_shared<FunctionField>(std::move(function), range);
}

}  // namespace tilescape
