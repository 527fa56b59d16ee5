#include "tilescape/finish/paint.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "tilescape/core/angles.hpp"

namespace tilescape {
namespace {

/// Narrows lists of voxels, given by number, to those that meet a condition.
class VoxelFilter {
 public:
  VoxelFilter(const Grid& grid, const Block& block, std::span<const Cell> voxels,
              std::span<const bool> buried, Sampler& sampler, Scratch::Frame& frame)
      : block_(block),
        voxels_(voxels),
        buried_(buried),
        sampler_(sampler),
        lattice_(lattice_of(grid, block.sampled())),
        in_layer_(frame.take<std::uint32_t>(voxels.size())),
        slopes_(frame.take<float>(voxels.size())) {
    const Cell first = block.sampled().min;
    for (std::size_t i = 0; i < voxels.size(); ++i) {
      in_layer_[i] = voxels[i].x - first.x + (voxels[i].z - first.z) * lattice_.size.x;
    }
  }

  /// Keeps those of `list` that meet the condition; returns how many.
  std::size_t filter(const FieldCondition& condition, std::span<std::uint32_t> list) {
    if (condition.field->is_planar()) {
      const std::span<const float> layer = sampler_.layer(condition.field, lattice_);
      return keep(list, condition.range, [&](std::size_t i) { return layer[in_layer_[list[i]]]; });
    }
    const std::size_t count = list.size();
    Scratch::Frame frame(sampler_.scratch());
    const auto x = frame.take<double>(count);
    const auto y = frame.take<double>(count);
    const auto z = frame.take<double>(count);
    const auto in_layer = frame.take<std::uint32_t>(count);
    const auto values = frame.take<float>(count);
    const Lattice lattice = lattice_;
    const Cell first = block_.sampled().min;
    for (std::size_t i = 0; i < count; ++i) {
      const ivec3 sample = voxels_[list[i]] - first;
      x[i] = lattice.coordinate(0, sample.x);
      y[i] = lattice.coordinate(1, sample.y);
      z[i] = lattice.coordinate(2, sample.z);
      in_layer[i] = in_layer_[list[i]];
    }
    sampler_.sample(condition.field, Points{x, y, z, &lattice_, in_layer}, values);
    return keep(list, condition.range, [&](std::size_t i) { return values[i]; });
  }

  /// Likewise for a range of slopes.
  std::size_t filter(Interval slope, std::span<std::uint32_t> list) {
    if (!std::exchange(has_slopes_, true)) measure_slopes();
    const auto measure = [](float degrees) {
      return signed_square(static_cast<float>(cosine_of_degrees(degrees)));
    };
    return keep(list, {measure(slope.max), measure(slope.min)},
                [&](std::size_t i) { return slopes_[list[i]]; });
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
    const int bottom = block_.sampled().min.y;
    for (std::size_t i = 0; i < slopes_.size(); ++i) {
      const float* at = first_layer + in_layer_[i] + (voxels_[i].y - bottom) * stride.y;
      const float x = at[-1] - at[1];
      const float y = at[-stride.y] - at[stride.y];
      const float z = at[-stride.z] - at[stride.z];
      const float squared = x * x + y * y + z * z;
      slopes_[i] = squared > 0.0F ? signed_square(y) / squared : 0.0F;
    }
    for (std::size_t i = 0; i < buried_.size(); ++i) {
      if (buried_[i]) slopes_[i] = std::numeric_limits<float>::quiet_NaN();
    }
  }

  template <class ValueOf>
  static std::size_t keep(std::span<std::uint32_t> list, Interval range, const ValueOf& value_of) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < list.size(); ++i) {
      const float value = value_of(i);
      list[kept] = list[i];
      kept += static_cast<int>(range.min <= value) & static_cast<int>(value <= range.max);
    }
    return kept;
  }

  const Block& block_;
  std::span<const Cell> voxels_;
  std::span<const bool> buried_;
  Sampler& sampler_;
  Lattice lattice_;
  /// For each voxel: its place in a layer of the block, and the signed square of the cosine of its
  /// slope.
  std::span<std::uint32_t> in_layer_;
  std::span<float> slopes_;
  bool has_slopes_ = false;
};

}  // namespace

void choose_materials(std::span<const PaintRule> rules, const Grid& grid, const Block& block,
                      std::span<const Cell> voxels, std::span<const bool> buried,
                      std::span<MaterialId> out, Sampler& sampler) {
  std::ranges::fill(out, rules.empty() ? MaterialId{0} : rules.back().material);
  if (rules.size() < 2 || voxels.empty()) return;
  Scratch::Frame frame(sampler.scratch());
  const auto candidates = frame.take<std::uint32_t>(voxels.size());
  auto unpainted = frame.take<std::uint32_t>(voxels.size());
  std::iota(unpainted.begin(), unpainted.end(), 0);
  const auto painted = frame.take<bool>(voxels.size());
  std::ranges::fill(painted, false);

  VoxelFilter filter(grid, block, voxels, buried, sampler, frame);
  for (const PaintRule& rule : rules.first(rules.size() - 1)) {
    if (!std::ranges::all_of(rule.conditions, [&](const auto& c) { return filter.may_meet(c); })) {
      continue;
    }
    std::ranges::copy(unpainted, candidates.begin());
    std::size_t count = unpainted.size();
    if (rule.slope) count = filter.filter(*rule.slope, candidates.first(count));
    for (const FieldCondition& condition : rule.conditions) {
      count = filter.filter(condition, candidates.first(count));
    }
    for (const std::uint32_t voxel : candidates.first(count)) {
      out[voxel] = rule.material;
      painted[voxel] = true;
    }
    if (count == unpainted.size()) return;
    count = 0;
    for (const std::uint32_t voxel : unpainted) {
      unpainted[count] = voxel;
      count += painted[voxel] ? 0 : 1;
    }
    unpainted = unpainted.first(count);
  }
}

}  // namespace tilescape
