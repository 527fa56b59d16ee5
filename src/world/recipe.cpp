#include "tilescape/world/recipe.hpp"

namespace tilescape {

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
