#include "tilescape/finish/paint.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

namespace tilescape {
namespace {

/// By its series, since libm's last bit differs between machines. Exact at 0, 90 and 180.
float cosine_of_degrees(float degrees) {
  const double angle = (90.0 - std::clamp(degrees, 0.0F, 180.0F)) * (std::numbers::pi / 180.0);
  double term = angle;
  double sine = angle;
  for (int n = 2; n < 20; n += 2) {
    term *= -angle * angle / (n * (n + 1));
    sine += term;
  }
  return static_cast<float>(sine);
}

/// Narrows lists of faces to those whose owners meet a condition.
class OwnerFilter {
 public:
  OwnerFilter(const Grid& grid, const Block& block, const Surface& surface, Sampler& sampler,
              Scratch::Frame& frame)
      : block_(block),
        surface_(surface),
        sampler_(sampler),
        lattice_(lattice_of(grid, block.sampled())),
        in_layer_(frame.take<std::uint32_t>(surface.faces.size())),
        slopes_(frame.take<float>(surface.faces.size())) {
    const ivec3 to_sample = surface.origin - block.sampled().min;
    for (std::size_t i = 0; i < in_layer_.size(); ++i) {
      const auto& owner = surface.faces[i].owner;
      in_layer_[i] = owner.x + to_sample.x + (owner.z + to_sample.z) * lattice_.size.x;
    }
  }

  /// Keeps those of `faces` whose owners meet the condition; returns how many.
  std::size_t filter(const FieldCondition& condition, std::span<std::uint32_t> faces) {
    if (condition.field->is_planar()) {
      const std::span<const float> layer = sampler_.layer(condition.field, lattice_);
      return keep(faces, condition.range,
                  [&](std::size_t i) { return layer[in_layer_[faces[i]]]; });
    }
    const std::size_t count = faces.size();
    Scratch::Frame frame(sampler_.scratch());
    const auto x = frame.take<double>(count);
    const auto y = frame.take<double>(count);
    const auto z = frame.take<double>(count);
    const auto in_layer = frame.take<std::uint32_t>(count);
    const auto values = frame.take<float>(count);
    const Lattice lattice = lattice_;
    const ivec3 to_sample = surface_.origin - block_.sampled().min;
    for (std::size_t i = 0; i < count; ++i) {
      const ivec3 sample = ivec3(surface_.faces[faces[i]].owner) + to_sample;
      x[i] = lattice.coordinate(0, sample.x);
      y[i] = lattice.coordinate(1, sample.y);
      z[i] = lattice.coordinate(2, sample.z);
      in_layer[i] = in_layer_[faces[i]];
    }
    sampler_.sample(condition.field, Points{x, y, z, &lattice_, in_layer}, values);
    return keep(faces, condition.range, [&](std::size_t i) { return values[i]; });
  }

  /// Likewise for a range of slopes.
  std::size_t filter(Interval slope, std::span<std::uint32_t> faces) {
    if (!std::exchange(has_slopes_, true)) measure_slopes();
    return keep(
        faces,
        {signed_square(cosine_of_degrees(slope.max)), signed_square(cosine_of_degrees(slope.min))},
        [&](std::size_t i) { return slopes_[faces[i]]; });
  }

  /// Whether any voxel of the block could meet the condition.
  bool may_meet(const FieldCondition& condition) {
    const Interval bounds = sampler_.bounds(condition.field, lattice_);
    return bounds.min <= condition.range.max && condition.range.min <= bounds.max;
  }

 private:
  static float signed_square(float value) { return value * std::abs(value); }

  void measure_slopes() {
    const ivec3 stride = block_.stride();
    const float* const first_layer = block_.density().data();
    const int to_sample = surface_.origin.y - block_.sampled().min.y;
    for (std::size_t i = 0; i < slopes_.size(); ++i) {
      const Face& face = surface_.faces[i];
      const float* at = first_layer + in_layer_[i] + (face.owner.y + to_sample) * stride.y;
      const float x = at[-1] - at[1];
      const float y = at[-stride.y] - at[stride.y];
      const float z = at[-stride.z] - at[stride.z];
      const float squared = x * x + y * y + z * z;
      slopes_[i] = squared > 0.0F ? signed_square(y) / squared : 0.0F;
      if (face.role != Role::wall) continue;
      const bool buried = at[-1] > 0.0F && at[1] > 0.0F && at[-stride.y] > 0.0F &&
                          at[stride.y] > 0.0F && at[-stride.z] > 0.0F && at[stride.z] > 0.0F;
      if (buried) slopes_[i] = std::numeric_limits<float>::quiet_NaN();
    }
  }

  template <class ValueOf>
  static std::size_t keep(std::span<std::uint32_t> faces, Interval range, const ValueOf& value_of) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < faces.size(); ++i) {
      const float value = value_of(i);
      faces[kept] = faces[i];
      kept += static_cast<int>(range.min <= value) & static_cast<int>(value <= range.max);
    }
    return kept;
  }

  const Block& block_;
  const Surface& surface_;
  Sampler& sampler_;
  Lattice lattice_;
  /// For each face: its owner's place in a layer of the block, and the signed square of the cosine
  /// of its slope.
  std::span<std::uint32_t> in_layer_;
  std::span<float> slopes_;
  bool has_slopes_ = false;
};

}  // namespace

void paint(std::span<const PaintRule> rules, const Grid& grid, const Block& block, Surface& surface,
           Sampler& sampler) {
  if (rules.empty() || surface.empty()) return;
  Scratch::Frame frame(sampler.scratch());
  const auto candidates = frame.take<std::uint32_t>(surface.faces.size());
  auto unpainted = frame.take<std::uint32_t>(surface.faces.size());
  const MaterialId last = rules.back().material;
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < surface.faces.size(); ++i) {
    Face& face = surface.faces[i];
    face.material = last;
    unpainted[count] = i;
    count += face.role == Role::wall && (face.side == Side::up || face.side == Side::down) ? 0 : 1;
  }
  unpainted = unpainted.first(count);
  const auto painted = frame.take<bool>(surface.faces.size());
  std::ranges::fill(painted, false);

  OwnerFilter owners(grid, block, surface, sampler, frame);
  for (const PaintRule& rule : rules.first(rules.size() - 1)) {
    if (!std::ranges::all_of(rule.conditions, [&](const auto& c) { return owners.may_meet(c); })) {
      continue;
    }
    std::ranges::copy(unpainted, candidates.begin());
    count = unpainted.size();
    if (rule.slope) count = owners.filter(*rule.slope, candidates.first(count));
    for (const FieldCondition& condition : rule.conditions) {
      count = owners.filter(condition, candidates.first(count));
    }
    for (const std::uint32_t face : candidates.first(count)) {
      surface.faces[face].material = rule.material;
      painted[face] = true;
    }
    if (count == unpainted.size()) return;
    count = 0;
    for (const std::uint32_t face : unpainted) {
      unpainted[count] = face;
      count += painted[face] ? 0 : 1;
    }
    unpainted = unpainted.first(count);
  }
}

}  // namespace tilescape
