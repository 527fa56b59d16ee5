#pragma once

#include <optional>

#include "tilescape/field/heightmap.hpp"
#include "tilescape/field/volume.hpp"
#include "tilescape/io/recipes.hpp"

namespace tilescape {

/// Where a terrain's heightmaps and volumes have samples.
struct Coverage {
  /// Metres. Its y counts only if `is_open` is false.
  Box box;
  /// The finest spacing, in metres.
  double spacing = 1.0;
  /// A heightmap holds at every y, where a volume ends.
  bool is_open = false;
};

[[nodiscard]] Coverage coverage_of(const Heightmap& map);
[[nodiscard]] Coverage coverage_of(const Volume& volume);
[[nodiscard]] std::optional<Coverage> merge(const std::optional<Coverage>& a,
                                            const std::optional<Coverage>& b);

/// The cells that the recipe's mesher can make from the data alone, at any y if that is open.
[[nodiscard]] Result<Region> cells_with_data(const Coverage& data, const Recipe& recipe);

/// Those cells, with an open y narrowed to the layers that may hold a surface. Where caves go down
/// without end, they end below the lowest point of `uncut`, the density without them. With
/// a wall, they go on down for the `base` of `settings`.
[[nodiscard]] Result<Region> covering_region(const Coverage& data, const Recipe& recipe,
                                             const Field& uncut, const RecipeOverrides& settings);

/// Fails for a region that is empty or passes `cell_limit`.
[[nodiscard]] Result<Region> checked_region(dvec3 from, dvec3 to);

}  // namespace tilescape
