#include "tilescape/field/biomes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "biome_kinds.hpp"
#include "tilescape/field/biome_reader.hpp"

namespace tilescape {
namespace {

/// A planar field that follows from the biomes' weights.
class WeighedField : public Field {
 public:
  explicit WeighedField(Biomes biomes) : biomes_(std::move(biomes)) {}

  [[nodiscard]] bool is_planar() const final { return true; }

 protected:
  [[nodiscard]] const Biomes& biomes() const { return biomes_; }

  template <class Where>
  [[nodiscard]] BiomeReader weigh(const Where& where, Sampler& sampler) const {
    BiomeReader reader;
    reader.weigh(biomes_, where, sampler);
    return reader;
  }

  /// The first and last number that may have weight in `box`.
  [[nodiscard]] std::pair<std::size_t, std::size_t> numbers_in(const Box& box) const {
    // A weight reads the map less than a band away on each axis, and the wander beyond that.
    const double reach = biomes_.band + 1.01 * biomes_.wander;
    const Interval map = biomes_.map->bounds({box.min - reach, box.max + reach});
    const auto last = static_cast<float>(biomes_.names.size() - 1);
    const float least = map.min > 0.0F ? std::min(std::floor(map.min), last) : 0.0F;
    const float most = map.max < last ? std::max(std::ceil(map.max), least) : last;
    return {static_cast<std::size_t>(least), static_cast<std::size_t>(most)};
  }

 private:
  Biomes biomes_;
};

class WeightField final : public WeighedField {
 public:
  WeightField(const Biomes& all, int biome) : WeighedField(all), biome_(biome) {}

  void sample_points(const Points& points, std::span<float> out, Sampler& sampler) const override {
    const BiomeReader reader = weigh(points, sampler);
    const auto found = std::ranges::find(reader.present(), biome_);
    if (found == reader.present().end()) {
      std::ranges::fill(out, 0.0F);
    } else {
      std::ranges::copy(reader.weights(found - reader.present().begin()), out.begin());
    }
  }

  [[nodiscard]] Interval bounds(const Box& box) const override {
    const auto [least, most] = numbers_in(box);
    if (std::cmp_less(biome_, least) || std::cmp_greater(biome_, most)) return {0.0F, 0.0F};
    return {least == most ? 1.0F : 0.0F, 1.0F};
  }
  [[nodiscard]] FieldDescription describe() const override {
    return kinds::describe(kinds::BiomeWeight{biomes(), biome_});
  }

 private:
  int biome_;
};

class MixField final : public WeighedField {
 public:
  MixField(const Biomes& all, std::vector<FieldPtr> inputs)
      : WeighedField(all), inputs_(std::move(inputs)) {}

  void sample_points(const Points& points, std::span<float> out, Sampler& sampler) const override {
    mix(points, out, sampler);
  }
  void sample_lattice(const Lattice& lattice, std::span<float> out,
                      Sampler& sampler) const override {
    mix(lattice, out, sampler);
  }

  [[nodiscard]] Interval bounds(const Box& box) const override {
    const auto [least, most] = numbers_in(box);
    Interval range = inputs_[least]->bounds(box);
    for (std::size_t biome = least + 1; biome <= most; ++biome) {
      const Interval other = inputs_[biome]->bounds(box);
      range = {std::min(range.min, other.min), std::max(range.max, other.max)};
    }
    // Each of up to 256 terms is rounded a few times, by 2^-24 of the largest input at most.
    const float rounding = std::max(std::abs(range.min), std::abs(range.max)) * 1e-4F;
    if (!std::isfinite(rounding)) return {};
    return {range.min - rounding, range.max + rounding};
  }
  [[nodiscard]] FieldDescription describe() const override {
    return kinds::describe(kinds::BiomeMix{biomes(), inputs_});
  }

 private:
  template <class Where>
  void mix(const Where& where, std::span<float> out, Sampler& sampler) const {
    const BiomeReader reader = weigh(where, sampler);
    Scratch::Frame frame(sampler.scratch());
    const auto values = frame.take<float>(out.size());
    std::ranges::fill(out, 0.0F);
    for (std::size_t k = 0; k < reader.present().size(); ++k) {
      sampler.sample(inputs_[reader.present()[k]], where, values);
      const std::span<const float> weights = reader.weights(k);
      for (std::size_t i = 0; i < out.size(); ++i) {
        // An input counts for nothing where it has no weight, even if it is not finite there.
        const float value = values[i];
        out[i] += weights[i] * (weights[i] > 0.0F ? value : 0.0F);
      }
    }
  }

  std::vector<FieldPtr> inputs_;
};

}  // namespace

Result<> validate(const Biomes& biomes) {
  if (biomes.names.empty() || biomes.names.size() > max_biomes) {
    return fail("there must be from 1 to {} biomes, not {}", max_biomes, biomes.names.size());
  }
  if (!biomes.map) return fail("the biomes have no map");
  if (!biomes.map->is_planar()) {
    return fail("the biomes' map varies with y; make it of 2D noise, heights or a painted map");
  }
  return require_within("band", biomes.band, narrowest_band, widest_band).and_then([&] {
    return require_within("wander", biomes.wander, 0.0, max_wander);
  });
}

std::vector<float> biome_weights(const Biomes& biomes, dvec2 point) {
  BiomeReader reader;
  Sampler sampler;
  reader.weigh(biomes, Points{{&point.x, 1}, {&point.x, 1}, {&point.y, 1}}, sampler);
  std::vector<float> weights(biomes.names.size());
  for (std::size_t i = 0; i < reader.present().size(); ++i) {
    weights[reader.present()[i]] = reader.weights(i).front();
  }
  return weights;
}

std::uint16_t biome_at(const Biomes& biomes, dvec2 point) {
  const std::vector<float> weights = biome_weights(biomes, point);
  return static_cast<std::uint16_t>(std::ranges::max_element(weights) - weights.begin());
}

Result<FieldPtr> fields::biome_weight(const Biomes& biomes, int biome) {
  return validate(biomes)
      .and_then([&] {
        return require_within("biome", biome, 0, static_cast<int>(biomes.names.size()) - 1);
      })
      .map([&]() -> FieldPtr { return std::make_shared<WeightField>(biomes, biome); });
}

Result<FieldPtr> fields::biome_mix(const Biomes& biomes, std::vector<FieldPtr> inputs) {
  if (auto valid = validate(biomes); !valid) return fail(valid.error());
  if (inputs.size() != biomes.names.size()) {
    return fail("a mix needs one field for each of the {} biomes, and has {}", biomes.names.size(),
                inputs.size());
  }
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i] && inputs[i]->is_planar()) continue;
    return fail("a mix needs a field that does not vary with y for biome {}, \"{}\"", i,
                biomes.names[i]);
  }
  return std::make_shared<MixField>(biomes, std::move(inputs));
}

}  // namespace tilescape
