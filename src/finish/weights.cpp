#include "tilescape/finish/weights.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "weights.cpp"
#include <hwy/foreach_target.h>

#include "tilescape/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {
namespace {

/// The same bits as `Grid::to_metres`.
Points to_metres(const Grid& grid, Cell origin, std::span<const vec3> positions,
                 Scratch::Frame& frame) {
  const std::size_t count = positions.size();
  double* const HWY_RESTRICT x = frame.take<double>(count).data();
  double* const HWY_RESTRICT y = frame.take<double>(count).data();
  double* const HWY_RESTRICT z = frame.take<double>(count).data();
  const dvec3 centre = grid.centre(origin);
  const dvec3 scale = grid.scale();
  for (std::size_t i = 0; i < count; ++i) {
    x[i] = (centre.x + positions[i].x) * scale.x;
    y[i] = (centre.y + positions[i].y) * scale.y;
    z[i] = (centre.z + positions[i].z) * scale.z;
  }
  return {{x, count}, {y, count}, {z, count}};
}

/// The nearest level to a weight from 0 to 1, in the low byte: adding 1.5 x 2^23 rounds a float to
/// a whole number, and leaves that in its low bits.
HWY_INLINE Ints to_level(Floats weight) {
  return hn::BitCast(IntTag{}, weight * splat(static_cast<float>(full_weight)) + splat(0x1.8p23F));
}

/// Adds `count` levels from `level_at(first of a vector)` to `lists`, unless all are 0.
template <class LevelAt>
HWY_INLINE bool append_levels(std::size_t count, Buffer<std::uint8_t>& lists,
                              const LevelAt& level_at) {
  const std::size_t first = lists.size();
  lists.resize(first + count + lanes);
  std::uint8_t* const to = &lists[first];
  const hn::RebindToUnsigned<IntTag> words;
  const hn::Rebind<std::uint8_t, IntTag> bytes;
  Ints seen = splat(0);
  const auto add = [&](std::size_t i, Ints levels) HWY_ATTR {
    hn::StoreU(hn::TruncateTo(bytes, hn::BitCast(words, levels)), bytes, to + i);
    seen = seen | levels;
  };
  std::size_t i = 0;
  for (; i + lanes <= count; i += lanes) add(i, level_at(i));
  if (i < count) add(i, hn::IfThenElseZero(hn::FirstN(IntTag{}, count - i), level_at(i)));
  const bool any = !hn::AllTrue(IntTag{}, byte_of<0>(seen) == splat(0));
  lists.resize(any ? first + count : first);
  return any;
}

void add_biomes(const BiomeReader& reader, std::size_t count, Blend& out, Scratch& scratch) {
  if (reader.present().size() < 2) return;
  Scratch::Frame frame(scratch);
  float* const totals = frame.take<float>(count).data();
  std::fill_n(totals, count + lanes, 0.0F);
  for (std::size_t k = 0; k < reader.present().size(); ++k) {
    const float* const weights = reader.weights(k).data();
    // Rounding the running total, and not each weight, keeps the sum whole.
    const auto level_at = [&](std::size_t i) HWY_ATTR {
      const Floats before = load(totals + i);
      const Floats after = before + load(weights + i);
      store(after, totals + i);
      return to_level(after) - to_level(before);
    };
    if (append_levels(count, out.biome_weights, level_at)) {
      out.biomes.push_back(reader.present()[k]);
    }
  }
  if (out.biomes.size() < 2) out.clear();
}

void weigh_all(const Biomes* biomes, std::span<const Overlay> overlays, const Grid& grid,
               Cell origin, std::span<const vec3> positions, Blend& out, BiomeReader& reader,
               Sampler& sampler) {
  const std::size_t count = positions.size();
  Scratch::Frame frame(sampler.scratch());
  const Points points = to_metres(grid, origin, positions, frame);
  if (biomes != nullptr) {
    reader.weigh(*biomes, points, sampler);
    add_biomes(reader, count, out, sampler.scratch());
  }
  const auto weights = frame.take<float>(count);
  for (std::size_t k = 0; k < overlays.size(); ++k) {
    sampler.sample(overlays[k].weight, points, weights);
    const auto level_at = [&](std::size_t i) HWY_ATTR {
      return to_level(clamp(load(weights.data() + i), 0.0F, 1.0F));
    };
    if (append_levels(count, out.overlay_weights, level_at)) {
      out.overlays.push_back(static_cast<std::uint16_t>(k));
    }
  }
}

}  // namespace
}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescape {

HWY_EXPORT(weigh_all);

void weigh_vertices(const Biomes* biomes, std::span<const Overlay> overlays, const Grid& grid,
                    Cell origin, std::span<const vec3> positions, Blend& out, BiomeReader& reader,
                    Sampler& sampler) {
  out.clear();
  if (positions.empty()) return;
  HWY_DYNAMIC_DISPATCH(weigh_all)(biomes, overlays, grid, origin, positions, out, reader, sampler);
}

}  // namespace tilescape
#endif
