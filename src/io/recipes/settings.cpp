#include "settings.hpp"

#include <utility>

#include "coverage.hpp"
#include "tilescape/field/operators.hpp"

namespace tilescape {
namespace {

constexpr std::string_view columns_name = "columns";

}  // namespace

Result<Recipe> blank_recipe(const RecipeOverrides& settings, double voxel) {
  const auto grid = Grid::square(settings.voxel.value_or(voxel));
  if (!grid) return fail(grid.error());
  MesherOptions options;
  options.roundness = settings.roundness.value_or(options.roundness);
  options.fit = settings.fit.value_or(options.fit);
  options.step = settings.step.value_or(0.0) / grid->voxel();
  const auto mesher = make_mesher(settings.mesher ? *settings.mesher : mesher_names()[0], options);
  if (!mesher) return fail(mesher.error());
  if (settings.region) {
    const auto region = checked_region(settings.region->min, settings.region->max);
    if (!region) return fail(region.error());
  }
  return Recipe{.grid = *grid, .mesher = *mesher, .wall = settings.wall.value_or(false)};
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
  if (settings.base && (!recipe.wall || settings.region)) {
    notes.emplace_back(R"("base" has no effect: it is for a heightmap with a wall and no region)");
  }
  return notes;
}

}  // namespace tilescape
