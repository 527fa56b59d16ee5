#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "biome_kinds.hpp"
#include "sample_grid.hpp"
#include "tilescape/field/sampler.hpp"

namespace tilescape {
namespace {

constexpr auto last_biome = static_cast<float>(max_biomes - 1);

class RangeMap final : public Field {
 public:
  explicit RangeMap(std::vector<BiomeRule> rules) : rules_(std::move(rules)) {
    for (const BiomeRule& rule : tested()) {
      for (const FieldCondition& condition : rule.conditions) {
        if (std::ranges::count(sources_, condition.field) == 0) sources_.push_back(condition.field);
      }
    }
  }

  void sample_points(const Points& points, std::span<float> out, Sampler& sampler) const override {
    classify(points, out, sampler);
  }
  void sample_lattice(const Lattice& lattice, std::span<float> out,
                      Sampler& sampler) const override {
    classify(lattice, out, sampler);
  }

  [[nodiscard]] Interval bounds(const Box& /*box*/) const override {
    const auto [least, most] = std::ranges::minmax_element(rules_, {}, &BiomeRule::biome);
    return {static_cast<float>(least->biome), static_cast<float>(most->biome)};
  }
  [[nodiscard]] bool is_planar() const override { return true; }
  [[nodiscard]] FieldDescription describe() const override {
    return kinds::describe(kinds::BiomeRanges{rules_});
  }

 private:
  /// The last rule takes all that is left, whatever its conditions.
  [[nodiscard]] std::span<const BiomeRule> tested() const {
    return std::span(rules_).first(rules_.size() - 1);
  }

  template <class Where>
  void classify(const Where& where, std::span<float> out, Sampler& sampler) const {
    const std::size_t count = out.size();
    Scratch::Frame frame(sampler.scratch());
    const auto values = frame.take<float>(sources_.size() * count);
    for (std::size_t k = 0; k < sources_.size(); ++k) {
      sampler.sample(sources_[k], where, values.subspan(k * count, count));
    }
    const auto chosen = frame.take<float>(count);
    std::ranges::fill(out, rules_.back().biome);
    // Backward, so that earlier rules overwrite later ones.
    for (std::size_t left = tested().size(); left > 0; --left) {
      const BiomeRule& rule = rules_[left - 1];
      std::ranges::fill(chosen, rule.biome);
      for (const FieldCondition& condition : rule.conditions) {
        const auto source = std::ranges::find(sources_, condition.field) - sources_.begin();
        detail::keep_within(condition.range, &values[source * count], out.data(), chosen);
      }
      std::ranges::copy(chosen, out.begin());
    }
  }

  std::vector<BiomeRule> rules_;
  /// Each field once, however many conditions read it.
  std::vector<FieldPtr> sources_;
};

class PixelMap final : public Field {
 public:
  PixelMap(const SampleLayout& layout, kinds::BiomePixels map)
      : layout_(layout), numbers_(std::exchange(map.numbers, {})), shape_(std::move(map)) {
    const auto [least, most] = std::ranges::minmax(numbers_);
    range_ = {least, most};
  }

  void sample_points(const Points& points, std::span<float> out,
                     Sampler& /*sampler*/) const override {
    for (std::size_t i = 0; i < out.size(); ++i) {
      out[i] = vote(layout_.tap(0, points.x[i]), layout_.tap(2, points.z[i]));
    }
  }

  [[nodiscard]] Interval bounds(const Box& /*box*/) const override { return range_; }
  [[nodiscard]] bool is_planar() const override { return true; }
  [[nodiscard]] FieldDescription describe() const override {
    FieldDescription description = kinds::describe(shape_);
    description.samples = numbers_;
    return description;
  }

 private:
  [[nodiscard]] float vote(Tap x, Tap z) const {
    const auto at = [&](int column, int row) { return numbers_[layout_.offset(column, 0, row)]; };
    const std::array pixels{at(x.index, z.index), at(x.next, z.index), at(x.index, z.next),
                            at(x.next, z.next)};
    float winner = pixels[0];
    if (std::ranges::count(pixels, winner) == 4) return winner;
    float most = 0.0F;
    for (const float number : pixels) {
      const auto is = [&](int pixel) { return pixels[pixel] == number ? 1.0F : 0.0F; };
      const float share = z.blend(x.blend(is(0), is(1)), x.blend(is(2), is(3)));
      if (share > most) winner = number;
      most = std::max(most, share);
    }
    return winner;
  }

  SampleLayout layout_;
  std::vector<float> numbers_;
  /// With no numbers.
  kinds::BiomePixels shape_;
  Interval range_;
};

Result<> check_rule(const BiomeRule& rule) {
  if (rule.conditions.size() > max_biome_conditions) {
    return fail("it has {} conditions, and the limit is {}", rule.conditions.size(),
                max_biome_conditions);
  }
  for (const FieldCondition& condition : rule.conditions) {
    if (!condition.field) return fail("a condition has no field");
    if (!condition.field->is_planar()) {
      return fail("a condition's field varies with y; use 2D noise or the ground's height");
    }
  }
  return require_within<std::size_t>("its biome", rule.biome, 0, max_biomes - 1);
}

}  // namespace

Result<FieldPtr> fields::biome_map(const std::vector<BiomeRule>& rules) {
  if (rules.empty() || rules.size() > max_biome_rules) {
    return fail("a biome map needs from 1 to {} rules, not {}", max_biome_rules, rules.size());
  }
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (auto valid = check_rule(rules[i]); !valid) {
      return fail("rule {} of the biome map: {}", i + 1, valid.error().message);
    }
  }
  return std::make_shared<RangeMap>(rules);
}

Result<FieldPtr> kinds::BiomePixels::make() {
  const SampleLayout layout{
      {size.x, 1, size.y}, {spacing.x, 1.0, spacing.y}, {origin.x, 0.0, origin.y}};
  if (!layout.holds(numbers.size())) {
    return fail(
        "a painted map of {} x {} needs that many numbers and spacings above 0; it has {} numbers "
        "and spacings of {} and {}",
        size.x, size.y, numbers.size(), spacing.x, spacing.y);
  }
  for (const float number : numbers) {
    if (number >= 0.0F && number <= last_biome && number == std::floor(number)) continue;
    return fail("a painted map holds {}, which is not a biome's number", number);
  }
  return std::make_shared<PixelMap>(layout, std::move(*this));
}

Result<FieldPtr> fields::painted_map(const PaintedMap& map) {
  return kinds::BiomePixels{
      map.size, map.spacing, map.origin, {map.numbers.begin(), map.numbers.end()}}
      .make();
}

}  // namespace tilescape
