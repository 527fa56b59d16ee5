#pragma once

#include "support/scenes.hpp"
#include "tilescape/field/patches.hpp"

/// Biomes and looks that the tests and the benchmarks share.
namespace tilescape::scenes {

/// Four biomes from two noises, so that there are places where all meet.
inline Biomes climates(double wavelength) {
  const FieldPtr warmth = noise({.seed = 11, .wavelength = wavelength, .octaves = 2});
  const FieldPtr rain = noise({.seed = 12, .wavelength = wavelength, .octaves = 2});
  const FieldPtr map = fields::biome_map({{0, {{warmth, {.min = 0}}, {rain, {.min = 0}}}},
                                          {1, {{warmth, {.min = 0}}}},
                                          {2, {{rain, {.min = 0}}}},
                                          {3}})
                           .value();
  return {.names = {"meadow", "desert", "moor", "tundra"}, .map = map, .seed = 5};
}

/// Gives each of four biomes a cover, a scree and a soil over the same stone, and adds two
/// overlays. Biome b has materials 3b + 1 to 3b + 3.
inline Recipe dressed(Recipe recipe, const FieldPtr& height, Biomes biomes) {
  const FieldPtr depth = fields::ground(height);
  for (std::uint16_t biome = 0; biome < 4; ++biome) {
    const auto add = [&](std::string_view part, std::optional<Interval> slope, float deepest) {
      recipe.paint.push_back({.material = static_cast<MaterialId>(recipe.look.materials.size()),
                              .slope = slope,
                              .conditions = {{depth, {.max = deepest}}},
                              .biomes = {biome}});
      recipe.look.materials.push_back({.name = fmt::format("{} {}", biomes.names[biome], part)});
    };
    const auto shift = static_cast<float>(biome);
    add("cover", Interval{0, 30 + 2 * shift}, 2);
    add("scree", Interval{0, 45 + shift}, 3);
    add("soil", std::nullopt, 4 + shift);
  }
  recipe.paint.push_back({.material = 0});
  recipe.biomes = std::move(biomes);
  recipe.look.overlays = {
      {.name = "grit", .weight = fields::patches({.seed = 1, .coverage = 0.2F}).value()},
      {.name = "stains",
       .weight = fields::patches({.seed = 2, .wavelength = 14, .coverage = 0.1F}).value()}};
  return recipe;
}

}  // namespace tilescape::scenes
