#include "materials.hpp"

#include <algorithm>
#include <utility>

#include "tilescape/field/shapes.hpp"
#include "tilescape/look/colour.hpp"
#include "values.hpp"

namespace tilescape {
namespace {

PaintRule read_rule(RecipeTable& table, const std::string& name, const FieldPtr& depth,
                    std::span<const std::string> biomes, FieldReader& reader) {
  PaintRule rule{.slope = read_range(table["slope"], {0.0, 180.0})};
  if (const auto range = read_range(table["height"])) {
    rule.conditions.push_back({fields::coordinate(1), *range});
  }
  if (auto range = read_range(table["depth"])) {
    // The voxel that holds a face may have its centre a little above the ground.
    if (range->min == 0.0F) range->min = Interval{}.min;
    rule.conditions.push_back({depth, *range});
  }
  read_where(table["where"], fmt::format("materials.{}", name), reader, rule.conditions);
  rule.biomes = read_references(table.either("biomes", "biome"), biomes, "biome");
  return rule;
}

/// Adds the table's material to `materials`, unless it only names one that is there.
MaterialId read_material(RecipeTable& table, const std::string& name,
                         std::vector<Material>& materials, TextureReader& textures) {
  const RecipeValue colour = table.either("colour", "color");
  const RecipeValue roughness = table["roughness"];
  const RecipeValue roundness = table["roundness"];
  const RecipeValue unbreakable = table["unbreakable"];
  const RecipeValue properties = table["properties"];
  const RecipeValue texture = table["texture"];
  const RecipeValue side = table["side"];
  const Mapping mapping = read_mapping(table);
  if (!table.finish()) return 0;

  const auto known = std::ranges::find(materials, name, &Material::name);
  if (known != materials.end()) {
    if (colour || roughness || roundness || unbreakable || properties || texture || side ||
        mapping != Mapping{}) {
      table.value().complain(fmt::format(
          "the material {} is described twice; a repeat gives only its name and where it goes",
          in_quotes(name)));
    }
    return static_cast<MaterialId>(known - materials.begin());
  }

  Material material = stone();
  if (!colour && !texture && name != material.name) {
    table.value().complain(fmt::format(
        R"(the material {} needs a "colour", such as "#6aa84f", or a "texture", such as "grass")",
        in_quotes(name)));
  }
  if (side && !texture) side.complain(R"("side" needs a "texture" for the top)");
  material.texture = textures.read(texture);
  material.side_texture = textures.read(side);
  material.mapping = mapping;
  if (material.texture) material.colour = mean_colour(*material.texture);
  material.name = name;
  material.colour = read_colour(colour).value_or(material.colour);
  material.roughness =
      static_cast<float>(roughness.number({0.0, 1.0}).value_or(material.roughness));
  material.roundness =
      static_cast<float>(roundness.number({0.0, 1.0}).value_or(material.roundness));
  material.unbreakable = unbreakable.boolean().value_or(material.unbreakable);
  for (const RecipeValue& entry : properties.entries()) {
    if (const auto property = entry.property()) material.properties.emplace(entry.key(), *property);
  }
  materials.push_back(std::move(material));
  return static_cast<MaterialId>(materials.size() - 1);
}

bool takes_everything(const PaintRule& rule) {
  return !rule.slope && rule.conditions.empty() && rule.biomes.empty();
}

}  // namespace

Palette read_materials(const RecipeValue& list, const FieldPtr& depth,
                       std::span<const std::string> biomes, FieldReader& reader,
                       TextureReader& textures) {
  const std::vector<RecipeValue> entries = read_tables(list, max_recipe_materials);
  Palette palette;
  for (const RecipeValue& entry : entries) {
    RecipeTable table = entry.table();
    const std::string name = read_name(table);
    PaintRule rule = read_rule(table, name, depth, biomes, reader);
    rule.material = read_material(table, name, palette.materials, textures);

    const bool is_reached = palette.rules.empty() || !takes_everything(palette.rules.back());
    if (!takes_everything(rule) && !is_reached) {
      entry.note(fmt::format("{} is never chosen here: a material above it has no conditions",
                             in_quotes(name)));
    } else if (!takes_everything(rule) && &entry == &entries.back()) {
      entry.note(fmt::format("{} comes last, so it takes all that is left, whatever its conditions",
                             in_quotes(name)));
    }
    if (is_reached) palette.rules.push_back(std::move(rule));
  }
  if (std::ranges::count(palette.materials, stone().name, &Material::name) == 0) {
    palette.materials.push_back(stone());
  }
  return palette;
}

}  // namespace tilescape
