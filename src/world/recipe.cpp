#include "tilescape/world/recipe.hpp"

#include <algorithm>

#include "tilescape/core/nearest_name.hpp"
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

std::vector<std::string_view> names_of(const std::vector<Material>& materials) {
  std::vector<std::string_view> names;
  names.reserve(materials.size());
  for (const Material& material : materials) names.emplace_back(material.name);
  return names;
}

}  // namespace

Result<MaterialId> find_material(const Recipe& recipe, std::string_view name) {
  const std::vector<Material>& materials = recipe.look.materials;
  const auto found = std::ranges::find(materials, name, &Material::name);
  if (found != materials.end()) return static_cast<MaterialId>(found - materials.begin());
  return fail("there is no material \"{}\"; did you mean \"{}\"?", name,
              nearest_name(name, names_of(materials)));
}

Result<> validate(const Recipe& recipe) {
  if (!recipe.density) return fail("the recipe has no density field");
  if (!recipe.mesher) return fail("the recipe has no mesher");
  if (auto valid = validate_dressing(recipe); !valid) return valid;
  const auto [min, max] = recipe.region;
  if (recipe.region.empty()) {
    return fail(
        "the region {},{},{}:{},{},{} is empty; its end must be above its start on each axis",
        min.x, min.y, min.z, max.x, max.y, max.z);
  }
  if (intersect(recipe.region, everywhere) != recipe.region) {
    return fail("the region reaches past the limit of {} cells from the origin", cell_limit);
  }
  return check_mesher(recipe);
}

}  // namespace tilescape
