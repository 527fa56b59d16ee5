#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "tilescape/core/error.hpp"
#include "tilescape/field/condition.hpp"

namespace tilescape {

inline constexpr std::size_t max_biomes = 256;
inline constexpr std::size_t max_biome_rules = 256;
/// In one `BiomeRule`.
inline constexpr std::size_t max_biome_conditions = 8;
/// In metres.
inline constexpr double narrowest_band = 1e-3;
inline constexpr double widest_band = 1e6;
inline constexpr double max_wander = 1e6;

/// A division of the plan into biomes that fade into each other.
struct Biomes {
  std::vector<std::string> names;
  /// A planar field whose value is the number of the biome at a place, before any fading. It is
  /// rounded to the nearest number that has a name.
  FieldPtr map;
  /// The width of a fade, in metres.
  double band = 8.0;
  /// The furthest that a border strays from the map's, in metres.
  double wander = 3.0;
  std::uint64_t seed = 0;
};

/// Fails, with the reason, if they cannot be weighed.
[[nodiscard]] Result<> validate(const Biomes& biomes);

/// The weight of each biome at (x, z) in metres. They are from 0 to 1 and add up to 1. `biomes`
/// must pass `validate`. For many points, a `BiomeReader` gives the same bits much faster.
[[nodiscard]] std::vector<float> biome_weights(const Biomes& biomes, dvec2 point);

/// The number of the heaviest of those; the lowest, in a tie.
[[nodiscard]] std::uint16_t biome_at(const Biomes& biomes, dvec2 point);

/// Gives its biome to the places that meet all of its conditions, whose fields must be planar.
struct BiomeRule {
  std::uint16_t biome = 0;
  std::vector<FieldCondition> conditions;
};

/// Biome numbers on a regular plan. Columns run along +X and rows along +Z.
struct PaintedMap {
  /// Columns and rows.
  ivec2 size{0};
  /// Metres between columns, and between rows.
  dvec2 spacing{1.0};
  /// The (x, z) of the middle of the first pixel, in metres.
  dvec2 origin{0.0};
  /// Row after row.
  std::vector<std::uint8_t> numbers;
};

namespace fields {

/// For `Biomes::map`: the biome of the first rule that a place meets, or of the last rule if it
/// meets none.
[[nodiscard]] Result<FieldPtr> biome_map(const std::vector<BiomeRule>& rules);

/// For `Biomes::map`: the number that weighs most among the four pixels round a place, which rounds
/// off their corners. No number is ever interpolated. The rim carries on outward.
[[nodiscard]] Result<FieldPtr> painted_map(const PaintedMap& map);

/// One biome's weight, as a planar field.
[[nodiscard]] Result<FieldPtr> biome_weight(const Biomes& biomes, int biome);

/// The mean of one planar field for each biome, by their weights. As a height, it gives each biome
/// its own shape.
[[nodiscard]] Result<FieldPtr> biome_mix(const Biomes& biomes, std::vector<FieldPtr> inputs);

}  // namespace fields
}  // namespace tilescape
