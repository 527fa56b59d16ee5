#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>

#include "tilescape/field/heightmap.hpp"
#include "tilescape/field/noise.hpp"
#include "tilescape/field/operators.hpp"
#include "tilescape/field/shapes.hpp"
#include "tilescape/world/recipe.hpp"

/// Terrains that the tests and the benchmarks share.
namespace tilescape::scenes {

inline FieldPtr noise(const NoiseOptions& options) {
  return fields::noise(options).value();
}

inline Recipe sphere(std::uint64_t seed) {
  const auto shift = static_cast<double>(seed);
  return {.density = fields::sphere({0.37 * shift, 0.23 * shift, -0.41 * shift}, 24.3F),
          .region = {Cell(-40), Cell(40)}};
}

inline Recipe from_height(FieldPtr height) {
  return {.density = fields::ground(std::move(height)), .region = {{-64, -48, -64}, {64, 48, 64}}};
}

inline Recipe gentle_hills(std::uint64_t seed) {
  return from_height(noise({.seed = seed, .wavelength = 80, .octaves = 2, .amplitude = 14}));
}

inline Recipe cliffs(std::uint64_t seed) {
  const FieldPtr base = noise({.seed = seed, .wavelength = 64, .octaves = 3});
  return from_height(fields::curve(base, {{-1, -20}, {-0.1F, -12}, {0.1F, 12}, {1, 20}}).value());
}

inline Recipe rough_ground(std::uint64_t seed) {
  return from_height(noise({.seed = seed, .wavelength = 20, .octaves = 5, .amplitude = 12}));
}

inline FieldPtr hills_height(std::uint64_t seed) {
  return noise({.seed = seed, .wavelength = 160, .octaves = 5, .amplitude = 80, .offset = 56});
}

/// Rolling hills, 8 x 8 x 6 chunks, with caves where 3D noise passes 0.42.
inline Recipe hills(std::uint64_t seed) {
  const FieldPtr caves = noise(
      {.dimensions = 3, .seed = seed + 100, .wavelength = 32, .amplitude = 20, .offset = -8.4F});
  return {.density = fields::subtract(fields::ground(hills_height(seed)), caves),
          .region = {{0, -32, 0}, {256, 160, 256}}};
}

inline Recipe caves(std::uint64_t seed) {
  Recipe recipe = hills(seed);
  recipe.region = {{0, 0, 0}, {128, 128, 128}};
  return recipe;
}

/// Every voxel independent of the next, with `levels` distinct densities around 0, so that few
/// levels give ties and exact zeros.
inline FieldPtr white_noise(std::uint64_t seed, int levels) {
  return fields::from_function([seed, levels](dvec3 point) {
    std::uint64_t bits = seed;
    for (int axis = 0; axis < 3; ++axis) {
      bits = (bits + static_cast<std::uint64_t>(std::llround(point[axis]))) * 0x9E3779B97F4A7C15;
      bits ^= bits >> 29;
    }
    const int level = static_cast<int>((bits >> 8) % levels) - (levels - 1) / 2;
    return static_cast<float>(level);
  });
}

/// Ground whose every sample is independent of the next, from -4 to 4 in `levels` heights. Few
/// levels put tiles and their corners exactly on each other, and on the boundaries between layers.
inline FieldPtr jagged_ground(std::uint64_t seed, int levels) {
  constexpr int side = 96;
  Heightmap map{.size = ivec2(side), .origin = dvec2(-side / 2.0)};
  std::mt19937_64 random(seed);
  for (int i = 0; i < side * side; ++i) {
    map.heights.push_back(static_cast<float>(random() % levels) * 8 / static_cast<float>(levels) -
                          4);
  }
  return fields::ground(fields::heightmap(std::move(map)).value());
}

}  // namespace tilescape::scenes
