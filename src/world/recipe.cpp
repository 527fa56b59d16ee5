#include "tilescape/world/recipe.hpp"

#include "tilescape/finish/wall.hpp"

namespace tilescape {
namespace {

Result<> check_mesher(const Recipe& recipe) {
  const MesherTraits traits = recipe.mesher->traits();
  if (!traits.sampling.height_probes.empty() && !recipe.density->ground_height()) {
    return fail(
        "the mesher \"{}\" needs a height field, and this terrain can have caves or overhangs; use "
        "the mesher \"tiles\", or give the terrain only a height that does not vary with y",
        traits.name);
  }
  if (!recipe.wall) return {};
  if (!traits.seals) {
    return fail(
        "the mesher \"{}\" leaves gaps, so a wall cannot close it; use \"tiles\", or no wall",
        traits.name);
  }
  return check_wall_size(recipe.region);
}

}  // namespace

Result<> validate(const Recipe& recipe) {
  if (!recipe.density) return fail("the recipe has no density field");
  if (!recipe.mesher) return fail("the recipe has no mesher");
  if (recipe.look.materials.empty()) return fail("the recipe has no material");
  const auto [min, max] = recipe.region;
  if (recipe.region.empty()) {
    return fail(
        "the region {},{},{}:{},{},{} is empty; its end must be above its start on each axis",
        min.x, min.y, min.z, max.x, max.y, max.z);
  }
  if (intersect(recipe.region, {Cell(-cell_limit), Cell(cell_limit)}) != recipe.region) {
    return fail("the region reaches past the limit of {} cells from the origin", cell_limit);
  }
  if (auto fits = check_mesher(recipe); !fits) return fits;
  for (const PaintRule& rule : recipe.paint) {
    if (rule.material >= recipe.look.materials.size()) {
      return fail("a paint rule names material {}, but the recipe has only {}", rule.material,
                  recipe.look.materials.size());
    }
    for (const FieldCondition& condition : rule.conditions) {
      if (!condition.field) return fail("a paint rule has a condition with no field");
    }
  }
  return {};
}

}  // namespace tilescape
