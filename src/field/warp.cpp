#include <array>
#include <cmath>
#include <utility>

#include "kinds.hpp"
#include "lattice_points.hpp"
#include "tilescape/field/operators.hpp"
#include "tilescape/field/sampler.hpp"

namespace tilescape {
namespace {

class WarpField final : public Field {
 public:
  WarpField(FieldPtr input, std::array<FieldPtr, 3> shifts)
      : input_(std::move(input)), shifts_(std::move(shifts)), planar_(input_->is_planar()) {
    if (planar_) shifts_[1] = nullptr;
    for (const FieldPtr& shift : shifts_) planar_ = planar_ && (!shift || shift->is_planar());
  }

  void sample_points(const Points& points, std::span<float> out, Sampler& sampler) const override {
    Scratch::Frame frame(sampler.scratch());
    sample_moved(points, sample_shifts(points, out.size(), frame, sampler), 0, out, sampler);
  }

  void sample_lattice(const Lattice& lattice, std::span<float> out,
                      Sampler& sampler) const override {
    Scratch::Frame frame(sampler.scratch());
    const Shifts shifts = sample_shifts(lattice, out.size(), frame, sampler);
    detail::for_each_layer(
        lattice, sampler.scratch(), [&](const Points& points, std::size_t first) {
          sample_moved(points, shifts, first, out.subspan(first, points.size()), sampler);
        });
  }

  [[nodiscard]] Interval bounds(const Box& box) const override {
    return moved_bounds(box, [&](const FieldPtr& shift) { return shift->bounds(box); });
  }
  [[nodiscard]] Interval lattice_bounds(const Lattice& lattice, Sampler& sampler) const override {
    return moved_bounds(lattice.box(),
                        [&](const FieldPtr& shift) { return sampler.bounds(shift, lattice); });
  }
  [[nodiscard]] bool is_planar() const override { return planar_; }
  [[nodiscard]] FieldDescription describe() const override {
    return kinds::describe(kinds::Warp{input_, shifts_});
  }

 private:
  /// For each axis, how far each point moves; empty where none does.
  using Shifts = std::array<std::span<float>, 3>;

  template <class Where>
  Shifts sample_shifts(const Where& where, std::size_t count, Scratch::Frame& frame,
                       Sampler& sampler) const {
    Shifts values;
    for (int axis = 0; axis < 3; ++axis) {
      if (!shifts_[axis]) continue;
      values[axis] = frame.take<float>(count);
      sampler.sample(shifts_[axis], where, values[axis]);
    }
    return values;
  }

  void sample_moved(const Points& points, const Shifts& shifts, std::size_t first,
                    std::span<float> out, Sampler& sampler) const {
    Scratch::Frame frame(sampler.scratch());
    std::array coordinates{points.x, points.y, points.z};
    for (int axis = 0; axis < 3; ++axis) {
      if (shifts[axis].empty()) continue;
      const auto moved = frame.take<double>(out.size());
      for (std::size_t i = 0; i < moved.size(); ++i) {
        moved[i] = coordinates[axis][i] + shifts[axis][first + i];
      }
      coordinates[axis] = moved;
    }
    sampler.sample(input_, Points{coordinates[0], coordinates[1], coordinates[2]}, out);
  }

  template <class RangeOf>
  Interval moved_bounds(Box box, const RangeOf& range_of) const {
    for (int axis = 0; axis < 3; ++axis) {
      if (!shifts_[axis]) continue;
      const Interval shift = range_of(shifts_[axis]);
      if (!std::isfinite(shift.max - shift.min)) return {};
      box.min[axis] += shift.min;
      box.max[axis] += shift.max;
    }
    return input_->bounds(box);
  }

  FieldPtr input_;
  std::array<FieldPtr, 3> shifts_;
  bool planar_;
};

}  // namespace

FieldPtr fields::warp(FieldPtr input, FieldPtr x, FieldPtr y, FieldPtr z) {
  return std::make_shared<WarpField>(std::move(input),
                                     std::array{std::move(x), std::move(y), std::move(z)});
}

}  // namespace tilescape
