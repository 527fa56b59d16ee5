// Sets of voxels are bits, so that a rule costs a few comparisons of vectors, and what it reads is
// worked out once for all the rules and biomes.

#include "tilescape/finish/paint.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "tilescape/core/angles.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "paint.cpp"
#include <hwy/foreach_target.h>

#include "tilescape/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {
namespace {

/// A bit for each voxel.
using VoxelSet = std::span<std::uint64_t>;

constexpr std::size_t word_bits = 64;

std::size_t size_of(VoxelSet set) {
  std::size_t size = 0;
  for (const std::uint64_t word : set) size += std::popcount(word);
  return size;
}

template <class Visit>
HWY_INLINE void for_each_voxel(VoxelSet set, const Visit& visit) {
  for (std::size_t word = 0; word < set.size(); ++word) {
    for (std::uint64_t rest = set[word]; rest != 0; rest &= rest - 1) {
      visit(word * word_bits + std::countr_zero(rest));
    }
  }
}

/// `values` fills whole words.
void keep_within(Interval range, const float* values, VoxelSet set) {
  for (std::uint64_t& word : set) {
    std::uint64_t within = 0;
    if (word != 0) {
      HWY_UNROLL(8)
      for (std::size_t i = 0; i < word_bits; i += lanes) {
        const Floats value = load(values + i);
        const FloatMask inside = hn::And(value >= splat(range.min), value <= splat(range.max));
        within |= std::uint64_t{mask_bits(inside)} << i;
      }
    }
    word &= within;
    values += word_bits;
  }
}

/// Narrows sets of voxels to those that meet a rule.
class VoxelFilter {
 public:
  /// With no `block` the voxels lie under level ground. It keeps arrays in `frame` as it goes.
  VoxelFilter(const Grid& grid, const Region& cells, const Block* block,
              std::span<const Cell> voxels, std::span<const bool> buried, Sampler& sampler,
              Scratch::Frame& frame)
      : block_(block),
        buried_(buried),
        sampler_(sampler),
        frame_(frame),
        lattice_(lattice_of(grid, cells)),
        in_layer_(frame.take<std::uint32_t>(voxels.size())),
        layers_(frame.take<std::int32_t>(voxels.size())) {
    const Cell first = cells.min;
    const int pitch = lattice_.size.x;
    std::uint32_t* const HWY_RESTRICT in_layer = in_layer_.data();
    std::int32_t* const HWY_RESTRICT layers = layers_.data();
    for (std::size_t i = 0; i < voxels.size(); ++i) {
      in_layer[i] = voxels[i].x - first.x + (voxels[i].z - first.z) * pitch;
      layers[i] = voxels[i].y - first.y;
    }
  }

  void filter(const PaintRule& rule, VoxelSet set) {
    for (const FieldCondition& condition : rule.conditions) {
      if (may_meet(condition)) continue;
      std::ranges::fill(set, 0);
      return;
    }
    // From the cheapest test to the dearest.
    for (const FieldCondition& condition : rule.conditions) {
      if (is_looked_up(condition)) filter(condition, set);
    }
    if (rule.slope) {
      const auto measure = [](float degrees) {
        return signed_square(static_cast<float>(cosine_of_degrees(degrees)));
      };
      keep_within({measure(rule.slope->max), measure(rule.slope->min)}, slopes(set), set);
    }
    for (const FieldCondition& condition : rule.conditions) {
      if (!is_looked_up(condition)) filter(condition, set);
    }
  }

 private:
  /// A field's value at every voxel.
  struct Reading {
    /// For a depth, the height that it is measured from.
    const Field* field;
    bool is_depth;
    const float* values;
  };

  static float signed_square(float value) { return value * std::abs(value); }

  static bool is_looked_up(const FieldCondition& condition) {
    return condition.field->is_planar() || condition.field->ground_height() != nullptr;
  }

  /// One for each voxel, and on to the end of a word.
  float* take_values() {
    const auto values = frame_.take<float>(hwy::RoundUpTo(layers_.size(), word_bits));
    std::ranges::fill(values.subspan(layers_.size()), 0.0F);
    return values.data();
  }

  bool may_meet(const FieldCondition& condition) {
    if (block_ == nullptr) return true;
    const Interval bounds = sampler_.bounds(condition.field, lattice_);
    return bounds.min <= condition.range.max && condition.range.min <= bounds.max;
  }

  void filter(const FieldCondition& condition, VoxelSet set) {
    const std::size_t count = size_of(set);
    if (count == 0) return;
    const FieldPtr height = condition.field->ground_height();
    const Reading wanted{(height ? height : condition.field).get(), height != nullptr, nullptr};
    for (const Reading& kept : readings_) {
      if (kept.field != wanted.field || kept.is_depth != wanted.is_depth) continue;
      return keep_within(condition.range, kept.values, set);
    }
    if (!is_looked_up(condition) && 2 * count < layers_.size()) {
      return filter_few(condition, count, set);
    }
    float* const values = take_values();
    if (height) {
      read_depths(height, values);
    } else {
      read_all(condition.field, values);
    }
    readings_[reading_count_++ % readings_.size()] = {wanted.field, wanted.is_depth, values};
    keep_within(condition.range, values, set);
  }

  void read_depths(const FieldPtr& height, float* HWY_RESTRICT out) {
    const std::size_t count = layers_.size();
    if (block_ == nullptr) {
      std::fill_n(out, count, static_cast<float>(0.5 * lattice_.step));
      return;
    }
    read_all(height, out);
    const Lattice lattice = lattice_;
    for (std::size_t i = 0; i < count; ++i) {
      out[i] -= static_cast<float>(lattice.coordinate(1, layers_[i]));
    }
  }

  void read_all(const FieldPtr& field, float* HWY_RESTRICT out) {
    const std::size_t count = layers_.size();
    if (!field->is_planar()) return sample(field, in_layer_, layers_, {out, count});
    const float* const layer = sampler_.layer(field, lattice_).data();
    for (std::size_t i = 0; i < count; ++i) out[i] = layer[in_layer_[i]];
  }

  /// Samples the field only at the `count` voxels of the set.
  void filter_few(const FieldCondition& condition, std::size_t count, VoxelSet set) {
    Scratch::Frame frame(sampler_.scratch());
    const auto in_layer = frame.take<std::uint32_t>(count);
    const auto layers = frame.take<std::int32_t>(count);
    const auto values = frame.take<float>(count);
    std::size_t at = 0;
    for_each_voxel(set, [&](std::size_t voxel) {
      in_layer[at] = in_layer_[voxel];
      layers[at++] = layers_[voxel];
    });
    sample(condition.field, in_layer, layers, values);
    at = 0;
    for_each_voxel(set, [&](std::size_t voxel) {
      const std::uint64_t fails = condition.range.contains(values[at++]) ? 0 : 1;
      set[voxel / word_bits] ^= fails << voxel % word_bits;
    });
  }

  void sample(const FieldPtr& field, std::span<const std::uint32_t> in_layer,
              std::span<const std::int32_t> layers, std::span<float> out) {
    Scratch::Frame frame(sampler_.scratch());
    const auto x = frame.take<double>(out.size());
    const auto y = frame.take<double>(out.size());
    const auto z = frame.take<double>(out.size());
    const Lattice lattice = lattice_;
    const double per_row = 1.0 / lattice.size.x;
    for (std::size_t i = 0; i < out.size(); ++i) {
      const auto at = static_cast<int>(in_layer[i]);
      const auto row = static_cast<int>((at + 0.5) * per_row);
      x[i] = lattice.coordinate(0, at - row * lattice.size.x);
      y[i] = lattice.coordinate(1, layers[i]);
      z[i] = lattice.coordinate(2, row);
    }
    sampler_.sample(field, Points{x, y, z, &lattice_, in_layer}, out);
  }

  /// For the voxels of `set`, the signed square of the cosine of the slope.
  const float* slopes(VoxelSet set) {
    if (slopes_ == nullptr) {
      slopes_ = take_values();
      measured_ = frame_.take<bool>(set.size());
      std::ranges::fill(measured_, block_ == nullptr);
      if (block_ == nullptr) std::fill_n(slopes_, layers_.size(), 1.0F);
    }
    for (std::size_t word = 0; word < set.size(); ++word) {
      if (set[word] != 0 && !std::exchange(measured_[word], true)) measure_slopes(word * word_bits);
    }
    return slopes_;
  }

  void measure_slopes(std::size_t first) {
    const std::size_t count = std::min(word_bits, layers_.size() - first);
    const std::ptrdiff_t up = block_->stride().y;
    const std::ptrdiff_t south = block_->stride().z;
    const float* const density = block_->density().data();
    const std::uint32_t* const in_layer = &in_layer_[first];
    const std::int32_t* const layers = &layers_[first];
    float* const out = slopes_ + first;
    float along[3][word_bits];
    for (float* axis : along) std::fill(axis + count, axis + word_bits, 0.0F);
    // Plain loads are faster here than a processor's gathers.
    for (std::size_t i = 0; i < count; ++i) {
      const float* at = density + in_layer[i] + layers[i] * up;
      along[0][i] = at[-1] - at[1];
      along[1][i] = at[-up] - at[up];
      along[2][i] = at[-south] - at[south];
    }
    for (std::size_t i = 0; i < word_bits; i += lanes) {
      const Floats3 gradient{load(along[0] + i), load(along[1] + i), load(along[2] + i)};
      const Floats squared = dot(gradient, gradient);
      store(hn::IfThenElseZero(squared > splat(0.0F), gradient.y * hn::Abs(gradient.y) / squared),
            out + i);
    }
    for (std::size_t i = 0; i < count && !buried_.empty(); ++i) {
      if (buried_[first + i]) out[i] = std::numeric_limits<float>::quiet_NaN();
    }
  }

  const Block* block_;
  std::span<const bool> buried_;
  Sampler& sampler_;
  Scratch::Frame& frame_;
  Lattice lattice_;
  /// For each voxel: its place in a layer of the lattice, and which layer.
  std::span<std::uint32_t> in_layer_;
  std::span<std::int32_t> layers_;
  float* slopes_ = nullptr;
  /// For each word of voxels, whether it has its slopes.
  std::span<bool> measured_;
  /// The latest.
  std::array<Reading, 16> readings_{};
  std::size_t reading_count_ = 0;
};

/// One biome's part in the painting.
struct Canvas {
  /// The rule that takes whatever is left.
  const PaintRule* last;
  VoxelSet unpainted;
  /// It fills whole words.
  MaterialId* materials;

  void paint(VoxelSet set, MaterialId material) const {
    const hn::CappedTag<MaterialId, 16> tag;
    const auto colour = hn::Set(tag, material);
    for (std::size_t word = 0; word < set.size(); ++word) {
      const std::uint64_t won = set[word] & unpainted[word];
      if (won == 0) continue;
      unpainted[word] ^= won;
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < word_bits; i += hn::MaxLanes(tag)) {
        const auto bits = std::bit_cast<std::array<std::uint8_t, 8>>(won >> i);
        MaterialId* const to = materials + word * word_bits + i;
        hn::StoreU(hn::IfThenElse(hn::LoadMaskBits(tag, bits.data()), colour, hn::LoadU(tag, to)),
                   tag, to);
      }
    }
  }
};

bool applies_in(const PaintRule& rule, std::uint16_t biome) {
  return rule.biomes.empty() || std::ranges::find(rule.biomes, biome) != rule.biomes.end();
}

void paint_voxels(std::span<const PaintRule> rules, std::span<const std::uint16_t> biomes,
                  const Grid& grid, const Region& cells, const Block* block,
                  std::span<const Cell> voxels, std::span<const bool> buried,
                  std::span<MaterialId> out, Sampler& sampler) {
  const std::size_t count = voxels.size();
  if (rules.size() < 2 || count == 0) {
    std::ranges::fill(out, rules.empty() ? MaterialId{0} : rules.back().material);
    return;
  }
  const std::size_t words = hwy::DivCeil(count, word_bits);
  Scratch::Frame frame(sampler.scratch());
  const auto canvases = frame.take<Canvas>(biomes.size());
  for (std::size_t k = 0; k < biomes.size(); ++k) {
    Canvas& canvas = canvases[k] = {&rules.back(), frame.take<std::uint64_t>(words),
                                    frame.take<MaterialId>(words * word_bits).data()};
    for (const PaintRule& rule : rules) {
      if (applies_in(rule, biomes[k])) canvas.last = &rule;
    }
    std::ranges::fill(canvas.unpainted, ~std::uint64_t{0});
    canvas.unpainted.back() >>= words * word_bits - count;
    std::fill_n(canvas.materials, words * word_bits, canvas.last->material);
  }

  const VoxelSet set = frame.take<std::uint64_t>(words);
  VoxelFilter filter(grid, cells, block, voxels, buried, sampler, frame);
  for (const PaintRule& rule : rules) {
    const auto takes_rule = [&](std::size_t k) {
      return &rule < canvases[k].last && applies_in(rule, biomes[k]);
    };
    std::ranges::fill(set, 0);
    for (std::size_t k = 0; k < biomes.size(); ++k) {
      if (!takes_rule(k)) continue;
      for (std::size_t word = 0; word < words; ++word) set[word] |= canvases[k].unpainted[word];
    }
    if (size_of(set) == 0) continue;
    filter.filter(rule, set);
    for (std::size_t k = 0; k < biomes.size(); ++k) {
      if (takes_rule(k)) canvases[k].paint(set, rule.material);
    }
  }
  for (std::size_t k = 0; k < biomes.size(); ++k) {
    std::copy_n(canvases[k].materials, count, &out[k * count]);
  }
}

}  // namespace
}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescape {

HWY_EXPORT(paint_voxels);

void choose_materials(std::span<const PaintRule> rules, const Grid& grid, const Block& block,
                      std::span<const Cell> voxels, std::span<const bool> buried,
                      std::span<MaterialId> out, Sampler& sampler) {
  constexpr std::uint16_t biome = 0;
  choose_materials(rules, {&biome, 1}, grid, block, voxels, buried, out, sampler);
}

void choose_materials(std::span<const PaintRule> rules, std::span<const std::uint16_t> biomes,
                      const Grid& grid, const Block& block, std::span<const Cell> voxels,
                      std::span<const bool> buried, std::span<MaterialId> out, Sampler& sampler) {
  const Region& cells = block.sampled();
  HWY_DYNAMIC_DISPATCH(paint_voxels)(rules, biomes, grid, cells, &block, voxels, buried, out,
                                     sampler);
}

void choose_level_materials(std::span<const PaintRule> rules, std::span<const std::uint16_t> biomes,
                            const Grid& grid, const Region& cells, std::span<MaterialId> out,
                            Sampler& sampler) {
  std::vector<Cell> voxels;
  for_each_cell(cells, [&](Cell cell) { voxels.push_back(cell); });
  HWY_DYNAMIC_DISPATCH(paint_voxels)(rules, biomes, grid, cells, nullptr, voxels, {}, out, sampler);
}

}  // namespace tilescape
#endif
