#include "settings.hpp"

#include <utility>

#include "coverage.hpp"
#include "tilescape/field/operators.hpp"

namespace tilescape {
namespace {

constexpr std::string_view columns_name = "columns";

MesherOptions mesher_options(MesherOptions options, const RecipeOverrides& settings,
                             const Grid& grid) {
  options.roundness = settings.roundness.value_or(options.roundness);
  options.fit = settings.fit.value_or(options.fit);
  if (settings.step) options.step = *settings.step / grid.voxel();
  return options;
}

}  // namespace

Result<Recipe> blank_recipe(const RecipeOverrides& settings, double voxel) {
  const auto grid = Grid::square(settings.voxel.value_or(voxel));
  if (!grid) return fail(grid.error());
  const MesherOptions options = mesher_options({}, settings, *grid);
  const auto mesher = make_mesher(settings.mesher ? *settings.mesher : mesher_names()[0], options);
  if (!mesher) return fail(mesher.error());
  if (settings.region) {
    const auto region = checked_region(settings.region->min, settings.region->max);
    if (!region) return fail(region.error());
  }
  Recipe recipe{.grid = *grid, .mesher = *mesher, .wall = settings.wall.value_or(false)};
  if (settings.sea) recipe.sea = Sea{*settings.sea};
  return recipe;
}

Result<Recipe> with_overrides(Recipe recipe, const RecipeOverrides& overrides) {
  const std::string_view own = recipe.mesher->traits().name;
  const std::string_view name = overrides.mesher ? *overrides.mesher : own;
  if (name != own || overrides.roundness || overrides.fit || overrides.step) {
    const MesherOptions options = mesher_options(
        name == own ? recipe.mesher->options() : MesherOptions{}, overrides, recipe.grid);
    const auto mesher = make_mesher(name, options);
    if (!mesher) return fail(mesher.error());
    recipe.mesher = *mesher;
  }
  recipe.wall = overrides.wall.value_or(recipe.wall && recipe.mesher->traits().seals);
  if (overrides.sea) recipe.sea = Sea{*overrides.sea};
  const Region region = overrides.region.value_or(recipe.region);
  return checked_region(region.min, region.max).map([&recipe](const Region& cells) {
    recipe.region = cells;
    return std::move(recipe);
  });
}

double step_error(const RecipeOverrides& settings) {
  return settings.mesher == columns_name ? settings.step.value_or(0.0) / 2.0 : 0.0;
}

FieldPtr below_tiles(FieldPtr depth, const RecipeOverrides& settings) {
  const auto drop = static_cast<float>(step_error(settings));
  return depth && drop > 0.0F ? fields::remap(std::move(depth), 1.0F, -drop) : depth;
}

std::vector<std::string> idle_settings(const RecipeOverrides& settings, const Recipe& recipe) {
  std::vector<std::string> notes;
  const std::string_view mesher = recipe.mesher->traits().name;
  const auto only_for = [&](std::string_view owner, std::string_view key, bool is_set) {
    if (!is_set || mesher == owner) return;
    notes.push_back(fmt::format(R"("{}" has no effect: it is for the {} mesher, and this is {})",
                                key, owner, mesher));
  };
  only_for(columns_name, "fit", settings.fit.has_value());
  only_for(columns_name, "step", settings.step.has_value());
  if (settings.wall == true && !recipe.wall) {
    notes.push_back(fmt::format("the wall is left out: the {} mesher does not seal", mesher));
  }
  if (recipe.sea &&
      !recipe.region.contains({recipe.region.min.x, recipe.grid.cell_at(dvec3(recipe.sea->level)).y,
                               recipe.region.min.z})) {
    notes.push_back(fmt::format("there is no water: the sea's level, {} m, is outside the region",
                                recipe.sea->level));
  }
  if (settings.base && (!recipe.wall || settings.region)) {
    notes.emplace_back(R"("base" has no effect: it is for a heightmap with a wall and no region)");
  }
  return notes;
}

}  // namespace tilescape
