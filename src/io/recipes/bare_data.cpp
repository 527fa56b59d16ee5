#include <utility>

#include "coverage.hpp"
#include "palette.hpp"
#include "settings.hpp"
#include "tilescape/field/operators.hpp"
#include "tilescape/io/recipes.hpp"

namespace tilescape {
namespace {

std::string describe(const Region& cells, bool with_y) {
  const std::string y = fmt::format("y {} to {}, ", cells.min.y, cells.max.y);
  return fmt::format("x {} to {}, {}z {} to {}", cells.min.x, cells.max.x, with_y ? y : "",
                     cells.min.z, cells.max.z);
}

/// The part of `wanted` that has data.
Result<Region> cut_to_data(const Region& wanted, const Coverage& data, const Recipe& recipe) {
  return cells_with_data(data, recipe).and_then([&](const Region& cells) -> Result<Region> {
    const Region common = intersect(wanted, cells);
    if (!common.empty()) return common;
    return fail("there is no data in that region; the data covers the cells {}",
                describe(cells, !data.is_open));
  });
}

Result<Recipe> recipe_of_data(FieldPtr density, const Coverage& data,
                              const RecipeOverrides& overrides) {
  auto recipe = blank_recipe(overrides, data.spacing);
  if (!recipe) return recipe;
  recipe->density = std::move(density);
  const auto region = overrides.region
                          ? cut_to_data(*overrides.region, data, *recipe)
                          : covering_region(data, *recipe, *recipe->density, overrides);
  if (!region) return fail(region.error());
  recipe->region = *region;
  return recipe;
}

}  // namespace

Result<Recipe> recipe_of(Heightmap map, const RecipeOverrides& overrides) {
  const Coverage data = coverage_of(map);
  const Relief relief = relief_of(map.heights);
  const auto height = fields::heightmap(std::move(map));
  if (!height) return fail(height.error());
  auto recipe = recipe_of_data(fields::ground(*height), data, overrides);
  if (!recipe) return recipe;
  auto palette = landscape_palette(*height, relief, data.spacing, overrides.seed.value_or(0));
  if (!palette) return fail(palette.error());
  if (recipe->wall) {
    const auto layered = add_strata(*palette, *height, relief, recipe->grid.voxel(), overrides);
    if (!layered) return fail(layered.error());
  }
  recipe->look.materials = std::move(palette->materials);
  recipe->paint = std::move(palette->rules);
  return recipe;
}

Result<Recipe> recipe_of(Volume volume, const RecipeOverrides& overrides) {
  const auto grid = Grid::square(overrides.voxel.value_or(volume.spacing));
  if (!grid) return fail(grid.error());
  volume.spacing = grid->voxel();
  const Coverage data = coverage_of(volume);
  return fields::volume(std::move(volume)).and_then([&](const FieldPtr& density) {
    return recipe_of_data(density, data, overrides);
  });
}

}  // namespace tilescape
