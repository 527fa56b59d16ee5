#include "palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "field_reader.hpp"
#include "settings.hpp"
#include "tilescape/field/noise.hpp"
#include "tilescape/field/operators.hpp"
#include "tilescape/field/shapes.hpp"

namespace tilescape {
namespace {

struct Band {
  std::string_view name;
  unsigned colour;
  /// Where it starts, as a share of the land's relief.
  float from;
};

/// From the top down. The last takes all that is left.
constexpr auto bands = std::to_array<Band>({
    {"snow", 0xF1F3F5, 0.93F},
    {"scree", 0xA39A8B, 0.78F},
    {"moor", 0x9A9562, 0.62F},
    {"pasture", 0x748A4A, 0.48F},
    {"forest", 0x4C7540, 0.26F},
    {"grass", 0x68964A, 0.10F},
    {"meadow", 0x8AAB58, 0.0F},
});

/// Degrees.
constexpr float cliff_slope = 40.0F;

/// A rock, and the least value of the bedding noise that gives it.
struct Bed {
  std::string_view name;
  unsigned colour;
  float from;
};

/// The last takes all that is left.
constexpr auto beds = std::to_array<Bed>({
    {"sandstone", 0xC4A578, 0.17F},
    {"limestone", 0xA89C88, 0.0F},
    {"shale", 0x8A8178, -0.17F},
    {"slate", 0x6E6B6C, Interval{}.min},
});

/// Noise that is squashed into beds of about `thickness` metres, which echo the land above them.
Result<FieldPtr> bedding(const FieldPtr& height, double thickness, std::int64_t seed) {
  constexpr float squash = 60.0F;
  const FieldPtr lift = fields::add(fields::remap(fields::coordinate(1), squash, 0.0F),
                                    fields::remap(height, -0.35F * squash, 0.0F));
  return fields::noise({.dimensions = 3,
                        .seed = noise_seed(seed, "beds"),
                        .wavelength = 3.5 * squash * thickness})
      .map([&](const FieldPtr& noise) { return fields::warp(noise, nullptr, lift, nullptr); });
}

}  // namespace

Relief relief_of(std::span<const float> heights) {
  // The stride shares no factor with the count, so that it does not keep to a few columns.
  std::size_t stride = heights.size() / 16384 + 1;
  while (stride > 1 && std::gcd(stride, heights.size()) != 1) ++stride;
  std::vector<float> sample;
  for (std::size_t i = 0; i < heights.size(); i += stride) {
    if (!std::isnan(heights[i])) sample.push_back(heights[i]);
  }
  std::ranges::sort(sample);
  if (sample.empty()) return {};

  const auto zeros = std::ranges::equal_range(sample, 0.0F);
  const bool has_sea = zeros.size() * 25 > sample.size() && zeros.end() != sample.end() &&
                       zeros.begin() - sample.begin() < std::ssize(zeros);
  const std::span<const float> land(has_sea ? zeros.end() : sample.begin(), sample.end());
  const std::size_t outliers = land.size() / 200;
  return {.land = {land[outliers], land[land.size() - 1 - outliers]}, .has_sea = has_sea};
}

Result<Palette> landscape_palette(const FieldPtr& height, const Relief& relief, double spacing,
                                  std::int64_t seed) {
  const float rise = relief.land.max - relief.land.min;
  // Noise frays the bands, which would otherwise read as contour lines.
  const auto fray = fields::noise({.seed = noise_seed(seed, "palette"),
                                   .wavelength = 12.0 * spacing,
                                   .octaves = 3,
                                   .gain = 0.8F,
                                   .amplitude = 0.12F * rise});
  if (!fray) return fail(fray.error());
  const FieldPtr frayed = fields::add(height, *fray);

  Palette palette;
  const auto add = [&palette](Material material, PaintRule rule) {
    rule.material = static_cast<MaterialId>(palette.materials.size());
    palette.materials.push_back(std::move(material));
    palette.rules.push_back(std::move(rule));
  };
  if (relief.has_sea) {
    add({.name = "sea", .colour = colour_of(0x3B7BA8), .roughness = 0.35F},
        {.conditions = {{height, {.max = 0.0F}}}});
    add({.name = "sand", .colour = colour_of(0xD6C694)},
        {.conditions = {{height, {.max = 0.006F * rise}}}});
  }
  add(stone(), {.slope = Interval{.min = cliff_slope}});
  for (const Band& band : bands) {
    PaintRule rule;
    if (&band != &bands.back()) {
      if (rise == 0.0F) continue;
      rule.conditions = {{frayed, {.min = relief.land.min + band.from * rise}}};
    }
    add({.name = std::string(band.name), .colour = colour_of(band.colour)}, rule);
  }
  return palette;
}

Result<> add_strata(Palette& palette, const FieldPtr& height, const Relief& relief, double voxel,
                    const RecipeOverrides& settings) {
  const double thickness = std::max(1.5 * voxel, (relief.land.max - relief.land.min) / 30.0);
  const auto noise = bedding(height, thickness, settings.seed.value_or(0));
  if (!noise) return fail(noise.error());
  const FieldPtr depth = below_tiles(fields::ground(height), settings);
  const auto turf = static_cast<float>(1.25 * voxel);
  const auto under = [&](double layers) {
    return FieldCondition{depth, {.min = turf + static_cast<float>(layers * thickness)}};
  };

  std::vector<PaintRule> strata;
  const auto add = [&](std::string_view name, unsigned colour, std::vector<FieldCondition> where) {
    strata.push_back({.material = static_cast<MaterialId>(palette.materials.size()),
                      .conditions = std::move(where)});
    palette.materials.push_back({.name = std::string(name), .colour = colour_of(colour)});
  };
  for (const Bed& bed : beds) add(bed.name, bed.colour, {under(2.2), {*noise, {.min = bed.from}}});
  add("subsoil", 0x96693F, {under(1.0)});
  add("topsoil", 0x5C4230, {under(0.0)});

  // A cliff's faces may be deep, so its rule comes first; the rules before that keep to the top.
  const auto cliff = std::ranges::find_if(
      palette.rules, [](const PaintRule& rule) { return rule.slope.has_value(); });
  for (PaintRule& rule : std::span(palette.rules.begin(), cliff)) {
    rule.conditions.push_back({depth, {.max = turf}});
  }
  palette.rules.insert(cliff + 1, strata.begin(), strata.end());
  return {};
}

}  // namespace tilescape
