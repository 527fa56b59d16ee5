#include "palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "field_reader.hpp"
#include "tilescape/field/noise.hpp"
#include "tilescape/field/operators.hpp"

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

}  // namespace tilescape
