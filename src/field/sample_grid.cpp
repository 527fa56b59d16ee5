#include "sample_grid.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tilescape/field/sampler.hpp"

namespace tilescape {
namespace {

constexpr Interval no_values{std::numeric_limits<float>::infinity(),
                             -std::numeric_limits<float>::infinity()};

Interval hull(Interval range, Interval other) {
  return {std::min(range.min, other.min), std::max(range.max, other.max)};
}

Interval hull(Interval range, float value) {
  return hull(range, Interval{value, value});
}

/// The range of the samples in blocks of 4, 16, 64... a side.
class RangePyramid {
 public:
  RangePyramid(const SampleLayout& layout, const float* samples) {
    levels_.push_back(coarser(layout, samples));
    while (levels_.back().ranges.size() > 1) {
      levels_.push_back(coarser(levels_.back().layout, levels_.back().ranges.data()));
    }
  }

  /// Holds every sample from `first` to `last`, both included.
  [[nodiscard]] Interval range(ivec3 first, ivec3 last) const {
    constexpr double most_blocks = 2000.0;
    const Level* level = nullptr;
    for (const Level& candidate : levels_) {
      level = &candidate;
      first /= block;
      last /= block;
      const dvec3 blocks(last - first + 1);
      if (blocks.x * blocks.y * blocks.z <= most_blocks) break;
    }
    Interval range = no_values;
    for (int z = first.z; z <= last.z; ++z) {
      for (int y = first.y; y <= last.y; ++y) {
        const Interval* row = &level->ranges[level->layout.offset(0, y, z)];
        for (int x = first.x; x <= last.x; ++x) range = hull(range, row[x]);
      }
    }
    return range;
  }

 private:
  static constexpr int block = 4;

  struct Level {
    SampleLayout layout;
    std::vector<Interval> ranges;
  };

  template <class Value>
  static Level coarser(const SampleLayout& layout, const Value* values) {
    const ivec3 size = layout.size;
    Level level{.layout = {.size = (size + block - 1) / block}};
    level.ranges.assign(level.layout.offset(0, 0, level.layout.size.z), no_values);
    for (int z = 0; z < size.z; ++z) {
      for (int y = 0; y < size.y; ++y) {
        const Value* row = values + layout.offset(0, y, z);
        Interval* ranges = &level.ranges[level.layout.offset(0, y / block, z / block)];
        const int whole = size.x / block;
        for (int i = 0; i < whole; ++i) {
          Interval range = ranges[i];
          for (int k = 0; k < block; ++k) range = hull(range, row[i * block + k]);
          ranges[i] = range;
        }
        for (int x = whole * block; x < size.x; ++x) ranges[whole] = hull(ranges[whole], row[x]);
      }
    }
    return level;
  }

  std::vector<Level> levels_;
};

void blend_rows(Tap tap, const float* a, const float* b, std::span<float> out) {
  for (std::size_t i = 0; i < out.size(); ++i) out[i] = tap.blend(a[i], b[i]);
}

class InterpolatedField final : public Field {
 public:
  InterpolatedField(const SampleLayout& layout, std::vector<float> samples,
                    FieldDescription description)
      : layout_(layout),
        samples_(std::move(samples)),
        ranges_(layout_, samples_.data()),
        description_(std::move(description)) {
    description_.samples = samples_;
  }

  void sample_points(const Points& points, std::span<float> out,
                     Sampler& /*sampler*/) const override {
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Tap y = is_planar() ? Tap{} : layout_.tap(1, points.y[i]);
      out[i] = layout_.interpolate(samples_.data(), layout_.tap(0, points.x[i]), y,
                                   layout_.tap(2, points.z[i]));
    }
  }

  void sample_lattice(const Lattice& lattice, std::span<float> out,
                      Sampler& sampler) const override {
    if (lattice.count() == 0) return;
    Scratch::Frame frame(sampler.scratch());
    const auto taps = [&](int axis) {
      const auto list = frame.take<Tap>(lattice.size[axis]);
      for (int i = 0; i < lattice.size[axis]; ++i) {
        list[i] = layout_.tap(axis, lattice.coordinate(axis, i));
      }
      return std::span<const Tap>(list);
    };
    const auto xs = taps(0);
    const auto ys = taps(1);
    const auto zs = taps(2);

    const int first = xs.front().index;
    const std::size_t span = xs.back().next - first + 1;
    // Blending whole stored rows pays only if the lattice uses a fair share of them.
    const bool sparse = span > 8 * xs.size();
    int column = first;
    const bool aligned = std::ranges::all_of(
        xs, [&column](Tap x) { return x.index == x.next && x.index == column++; });
    const auto row = frame.take<float>(sparse ? 0 : span);
    const auto spare = frame.take<float>(row.size());

    float* next = out.data();
    for (const Tap y : ys) {
      for (const Tap z : zs) {
        if (sparse) {
          for (const Tap x : xs) *next++ = layout_.interpolate(samples_.data(), x, y, z);
        } else if (aligned) {
          sample_row(first, y, z, {next, span}, spare);
          next += span;
        } else {
          sample_row(first, y, z, row, spare);
          for (const Tap x : xs) *next++ = x.blend(row[x.index - first], row[x.next - first]);
        }
      }
    }
  }

  [[nodiscard]] Interval bounds(const Box& box) const override {
    ivec3 first;
    ivec3 last;
    for (int axis = 0; axis < 3; ++axis) {
      first[axis] = layout_.tap(axis, box.min[axis]).index;
      last[axis] = layout_.tap(axis, box.max[axis]).next;
    }
    return ranges_.range(first, last);
  }

  [[nodiscard]] bool is_planar() const override { return layout_.size.y == 1; }
  [[nodiscard]] FieldDescription describe() const override { return description_; }

 private:
  /// The stored columns from `first` on, blended along z and then y as `interpolate` does.
  void sample_row(int first, Tap y, Tap z, std::span<float> out, std::span<float> spare) const {
    const auto along_z = [&](int layer, std::span<float> row) {
      blend_rows(z, &samples_[layout_.offset(first, layer, z.index)],
                 &samples_[layout_.offset(first, layer, z.next)], row);
    };
    along_z(y.index, out);
    if (y.next == y.index) return;
    along_z(y.next, spare);
    blend_rows(y, out.data(), spare.data(), out);
  }

  SampleLayout layout_;
  std::vector<float> samples_;
  RangePyramid ranges_;
  FieldDescription description_;
};

}  // namespace

bool SampleLayout::holds(std::size_t count) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (size[axis] < 1 || spacing[axis] <= 0.0 || !std::isfinite(spacing[axis] + origin[axis])) {
      return false;
    }
  }
  return static_cast<double>(size.x) * size.y * size.z == static_cast<double>(count);
}

FieldPtr interpolated_field(const SampleLayout& layout, std::vector<float> samples,
                            FieldDescription description) {
  // The difference of two samples must not overflow. Adding 0 turns -0 into 0, so that a blend
  // with no weight gives the same bits as no blend.
  constexpr float largest = 1e37F;
  for (float& sample : samples) sample = std::min(std::max(sample + 0.0F, -largest), largest);
  return std::make_shared<InterpolatedField>(layout, std::move(samples), std::move(description));
}

}  // namespace tilescape
