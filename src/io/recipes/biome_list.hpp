#pragma once

#include <optional>
#include <vector>

#include "field_reader.hpp"

namespace tilescape {

/// A recipe's [[biomes]] and [biome_map].
struct BiomeList {
  /// Its band and wander are in tiles.
  Biomes biomes;
  /// For each biome: the terrain's height there, or null to leave it.
  std::vector<FieldPtr> shapes;
};

/// `height` is the terrain's own, or null. Nothing if the recipe has no biomes, or has failed.
[[nodiscard]] std::optional<BiomeList> read_biomes(const RecipeValue& list, const RecipeValue& map,
                                                   const FieldPtr& height, FieldReader& reader);

}  // namespace tilescape
