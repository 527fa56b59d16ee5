#include "materials.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <utility>

#include "tilescape/field/shapes.hpp"

namespace tilescape {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr Limits any_number{-infinity, infinity};

std::optional<vec3> read_colour(const RecipeValue& value) {
  const std::string text = value.is_text() ? *value.text() : "";
  unsigned rgb = 0;
  if (text.size() == 7 && text.front() == '#') {
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data() + 1, end, rgb, 16).ptr == end) return colour_of(rgb);
  }
  value.expected(R"(a colour such as "#6aa84f")");
  return std::nullopt;
}

Interval ordered(dvec2 ends, const RecipeValue& value) {
  if (ends.x > ends.y) {
    value.complain(fmt::format("{} runs from {} down to {}; put the lower end first",
                               in_quotes(value.key()), ends.x, ends.y));
  }
  return {static_cast<float>(ends.x), static_cast<float>(ends.y)};
}

/// From the table's `min` and `max`, either of which may be left out.
Interval read_ends(RecipeTable& table, Limits limits) {
  const dvec2 ends{table["min"].number(limits).value_or(-infinity),
                   table["max"].number(limits).value_or(infinity)};
  table.finish();
  return ordered(ends, table.value());
}

std::optional<Interval> read_range(const RecipeValue& value, Limits limits = any_number) {
  if (value.is_list()) return ordered(value.pair(limits).value_or(dvec2(0.0)), value);
  if (value.is_table()) {
    RecipeTable table = value.table();
    return read_ends(table, limits);
  }
  value.expected("a range: [low, high], { min = low } or { max = high }");
  return std::nullopt;
}

/// A field, which must be above 0, or else a table of a `field` and its range.
FieldCondition read_where(const RecipeValue& value, const std::string& place, FieldReader& reader) {
  if (value.is_table()) {
    RecipeTable table = value.table();
    if (table["field"] || table["min"] || table["max"]) {
      FieldPtr field = reader.read(table.required("field"), place);
      return {std::move(field), read_ends(table, any_number)};
    }
  }
  return {reader.read(value, place), {.min = std::numeric_limits<float>::min()}};
}

PaintRule read_rule(RecipeTable& table, const std::string& name, const FieldPtr& depth,
                    FieldReader& reader) {
  PaintRule rule{.slope = read_range(table["slope"], {0.0, 180.0})};
  if (const auto range = read_range(table["height"])) {
    rule.conditions.push_back({fields::coordinate(1), *range});
  }
  if (auto range = read_range(table["depth"])) {
    // The voxel that holds a face may have its centre a little above the ground.
    if (range->min == 0.0F) range->min = Interval{}.min;
    rule.conditions.push_back({depth, *range});
  }
  int number = 0;
  for (const RecipeValue& item : table["where"].items()) {
    const std::string place = fmt::format("materials.{}.where.{}", name, ++number);
    rule.conditions.push_back(read_where(item, place, reader));
  }
  return rule;
}

/// Adds the table's material to `materials`, unless it only names one that is there.
MaterialId read_material(RecipeTable& table, const std::string& name,
                         std::vector<Material>& materials) {
  const RecipeValue colour = table.either("colour", "color");
  const RecipeValue roughness = table["roughness"];
  const RecipeValue roundness = table["roundness"];
  const RecipeValue unbreakable = table["unbreakable"];
  const RecipeValue properties = table["properties"];
  if (!table.finish()) return 0;

  const auto known = std::ranges::find(materials, name, &Material::name);
  if (known != materials.end()) {
    if (colour || roughness || roundness || unbreakable || properties) {
      table.value().complain(fmt::format(
          "the material {} is described twice; a repeat gives only its name and where it goes",
          in_quotes(name)));
    }
    return static_cast<MaterialId>(known - materials.begin());
  }

  Material material = stone();
  if (!colour && name != material.name) {
    table.value().complain(
        fmt::format(R"(the material {} needs a "colour", such as "#6aa84f")", in_quotes(name)));
  }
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
  return !rule.slope && rule.conditions.empty();
}

}  // namespace

Palette read_materials(const RecipeValue& list, const FieldPtr& depth, FieldReader& reader) {
  const std::vector<RecipeValue> entries = list.items();
  if (list && !list.is_list()) {
    list.expected("a list: start each material with [[materials]], and give it a name");
    return {};
  }
  if (entries.size() > max_recipe_materials) {
    list.expected(fmt::format("a list of at most {}", max_recipe_materials));
    return {};
  }

  Palette palette;
  for (const RecipeValue& entry : entries) {
    RecipeTable table = entry.table();
    const RecipeValue name_value = table.required("name");
    const std::string name = name_value.text().value_or("");
    if (name.empty()) name_value.expected("a name");
    PaintRule rule = read_rule(table, name, depth, reader);
    rule.material = read_material(table, name, palette.materials);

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
