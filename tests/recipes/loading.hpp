#pragma once

#include <map>
#include <string>

#include "support/results.hpp"
#include "tilescape/field/sampler.hpp"
#include "tilescape/io/recipes.hpp"
#include "tilescape/world/bake.hpp"

namespace tilescape::test {

/// One line, to go first in a recipe.
inline const std::string small_region = "region = { from = [0, -16, 0], to = [8, 16, 8] }\n";

inline Recipe load(const std::string& text, const RecipeOverrides& overrides = {},
                   const RecipeHost& host = {}) {
  return must(parse_recipe(text, "test.toml", host, overrides)).recipe;
}

inline float density_at(const Recipe& recipe, dvec3 point) {
  return Sampler().sample(recipe.density, point);
}

inline std::vector<Surface> surfaces_of(const Recipe& recipe) {
  InlineExecutor executor;
  return must(bake(recipe, executor));
}

/// How many faces show each material.
inline std::map<std::string, int> faces_by_material(const Recipe& recipe) {
  std::map<std::string, int> counts;
  for (const Surface& surface : surfaces_of(recipe)) {
    for (const Face& face : surface.faces) ++counts[recipe.look.materials[face.material].name];
  }
  return counts;
}

}  // namespace tilescape::test
