#include "tilescape/field/biome_reader.hpp"

#include <algorithm>

#include "biome_table.hpp"
#include "lattice_points.hpp"
#include "tilescape/field/noise.hpp"

namespace tilescape {
namespace {

/// Points are split into groups whose tables have no more entries than this for each of them, which
/// is about what a table of its own costs a lone point.
constexpr double entries_for_a_point = 512;
constexpr double most_entries = 1 << 18;

/// One axis of the wander, in units of its limit, which it reaches here and there.
FieldPtr wander_noise(const Biomes& biomes, std::uint64_t axis) {
  if (biomes.wander == 0.0) return nullptr;
  // Bends are wide enough to outlast the blur, and to seldom fold a border back on itself.
  return fields::noise({.seed = (biomes.seed * 2 + axis) ^ 0xB10E5B10E5B10E5,
                        .wavelength = std::max(2.0 * biomes.band, 6.0 * biomes.wander),
                        .octaves = 2,
                        .amplitude = 2.0F})
      .value();
}

bool holds(const detail::BiomeTable& table, const detail::StepBox& entries) {
  return glm::all(glm::lessThanEqual(table.first, entries.min)) &&
         glm::all(glm::lessThan(entries.max, table.first + dvec2(table.size)));
}

bool any_weight(std::span<const float> weights) {
  constexpr std::size_t run = 64;
  for (std::size_t first = 0; first < weights.size(); first += run) {
    int found = 0;
    for (const float weight : weights.subspan(first, std::min(run, weights.size() - first))) {
      found |= static_cast<int>(weight > 0.0F);
    }
    if (found != 0) return true;
  }
  return false;
}

}  // namespace

bool weigh_alike(const Biomes& a, const Biomes& b) {
  return a.map == b.map && a.names.size() == b.names.size() && a.band == b.band &&
         a.wander == b.wander && a.seed == b.seed;
}

float* BiomeReader::list_of(std::uint16_t biome) {
  Buffer<float>& list = weights_[biome];
  if (const auto at = std::ranges::lower_bound(present_, biome);
      at == present_.end() || *at != biome) {
    present_.insert(at, biome);
    list.resize(count_ + Scratch::slack);
    std::ranges::fill(list, 0.0F);
  }
  return list.data();
}

void BiomeReader::weigh_some(const Biomes& biomes, const Points& points, std::size_t first,
                             std::size_t count, Sampler& sampler) {
  const double* const x = &points.x[first];
  const double* const z = &points.z[first];
  if (const auto entries = detail::entries_round(biomes.band, x, z, count);
      !holds(table_, entries)) {
    const dvec2 sides = entries.max - entries.min + 8.0;
    if (sides.x * sides.y >
        std::min(entries_for_a_point * static_cast<double>(count), most_entries)) {
      weigh_some(biomes, points, first, count / 2, sampler);
      return weigh_some(biomes, points, first + count / 2, count - count / 2, sampler);
    }
    detail::fill_table(biomes, wander_x_, wander_z_, entries, table_, sampler);
  }
  if (table_.biomes.size() == 1) {
    std::fill_n(list_of(table_.biomes.front()) + first, count, 1.0F);
    return;
  }
  Scratch::Frame frame(sampler.scratch());
  const auto lists = frame.take<float*>(table_.biomes.size());
  for (std::size_t i = 0; i < lists.size(); ++i) lists[i] = list_of(table_.biomes[i]) + first;
  detail::read_table(table_, biomes.band, x, z, count, lists);
  for (float* const list : lists) std::fill_n(list + count, Scratch::slack, 0.0F);
}

void BiomeReader::weigh(const Biomes& biomes, const Points& points, Sampler& sampler) {
  if (!weigh_alike(biomes, source_)) {
    source_ = biomes;
    wander_x_ = wander_noise(biomes, 0);
    wander_z_ = wander_noise(biomes, 1);
    table_.size = ivec2(0);
    weights_.resize(biomes.names.size());
  }
  count_ = points.size();
  present_.clear();
  if (count_ == 0) return;
  weigh_some(biomes, points, 0, count_, sampler);
  std::erase_if(present_, [&](std::uint16_t biome) {
    return !any_weight(std::span(weights_[biome]).first(count_));
  });
}

void BiomeReader::weigh(const Biomes& biomes, const Lattice& lattice, Sampler& sampler) {
  Lattice layer = lattice;
  layer.size.y = 1;
  detail::for_each_layer(layer, sampler.scratch(), [&](const Points& points, std::size_t /*at*/) {
    weigh(biomes, points, sampler);
  });
}

void BiomeReader::find_heaviest(std::span<std::uint8_t> out, Scratch& scratch) const {
  if (present_.size() < 2) {
    std::ranges::fill(out, 0);
    return;
  }
  Scratch::Frame frame(scratch);
  const auto most = frame.take<float>(count_);
  const auto places = frame.take<std::int32_t>(count_);
  std::ranges::fill(places, 0);
  std::ranges::copy(weights(0), most.begin());
  for (std::size_t i = 1; i < present_.size(); ++i) {
    detail::keep_heavier(weights(i), static_cast<std::uint8_t>(i), most.data(), places.data());
  }
  std::ranges::transform(places, out.begin(),
                         [](int place) { return static_cast<std::uint8_t>(place); });
}

}  // namespace tilescape
