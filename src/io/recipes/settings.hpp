#pragma once

#include "tilescape/io/recipes.hpp"

namespace tilescape {

/// A recipe with only its grid and its mesher chosen. `voxel` is the size if `settings` has none.
[[nodiscard]] Result<Recipe> blank_recipe(const RecipeOverrides& settings, double voxel);

}  // namespace tilescape
