#pragma once

#include "tilescape/io/recipes.hpp"

namespace tilescape {

/// A recipe with only its grid, mesher and wall chosen. `voxel` is the size if `settings` has none.
[[nodiscard]] Result<Recipe> blank_recipe(const RecipeOverrides& settings, double voxel);

/// The most metres that `step` moves a tile from the field.
[[nodiscard]] double step_error(const RecipeOverrides& settings);

/// `depth`, which may be null, measured from the lowest that a stepped tile can lie, so that every
/// tile shows the top layer.
[[nodiscard]] FieldPtr below_tiles(FieldPtr depth, const RecipeOverrides& settings);

}  // namespace tilescape
