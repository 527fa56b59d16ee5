#include "settings.hpp"

#include "coverage.hpp"

namespace tilescape {

Result<Recipe> blank_recipe(const RecipeOverrides& settings, double voxel) {
  const auto grid = Grid::square(settings.voxel.value_or(voxel));
  if (!grid) return fail(grid.error());
  MesherOptions options;
  options.roundness = settings.roundness.value_or(options.roundness);
  const auto mesher = make_mesher(settings.mesher ? *settings.mesher : mesher_names()[0], options);
  if (!mesher) return fail(mesher.error());
  if (settings.region) {
    const auto region = checked_region(settings.region->min, settings.region->max);
    if (!region) return fail(region.error());
  }
  return Recipe{.grid = *grid, .mesher = *mesher};
}

}  // namespace tilescape
