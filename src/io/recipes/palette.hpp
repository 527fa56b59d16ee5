#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tilescape/io/recipes.hpp"

namespace tilescape {

/// Materials, and the rules that place them.
struct Palette {
  std::vector<Material> materials;
  std::vector<PaintRule> rules;
};

/// What a heightmap's colours are fitted to.
struct Relief {
  /// The heights of the land, without its few highest and lowest samples.
  Interval land{0.0F, 0.0F};
  /// Whether much of the map is level at exactly 0, as surveys give the sea.
  bool has_sea = false;
};

/// Voids are left out.
[[nodiscard]] Relief relief_of(std::span<const float> heights);

/// Meadows, forest, moor, rock and snow, by height within the relief and by slope.
/// `spacing` is the metres between the heightmap's samples.
[[nodiscard]] Result<Palette> landscape_palette(const FieldPtr& height, const Relief& relief,
                                                double spacing, std::int64_t seed);

/// Puts soil and bands of rock under a `landscape_palette`, for the wall to show.
[[nodiscard]] Result<> add_strata(Palette& palette, const FieldPtr& height, const Relief& relief,
                                  double voxel, const RecipeOverrides& settings);

}  // namespace tilescape
