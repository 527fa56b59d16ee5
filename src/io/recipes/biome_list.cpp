#include "biome_list.hpp"

#include <algorithm>

#include "dressing.hpp"
#include "field_types.hpp"
#include "values.hpp"

namespace tilescape {
namespace {

/// The colour that stands for a biome in a painted map.
struct Swatch {
  std::uint16_t biome;
  ivec3 colour;
  RecipeValue value;
};

/// Gives each pixel the biome of the nearest swatch. One that is like none, as on a soft brush's
/// edge, goes with the pixel before it, so that no third biome appears along a border.
FieldPtr read_painting(const Texels& picture, std::span<const Swatch> swatches, PaintedMap map,
                       const RecipeValue& file) {
  // Enough for JPEG's noise.
  constexpr int tolerance = 3 * 24 * 24;
  map.size = picture.size;
  map.numbers.reserve(picture.values.size());
  std::vector<bool> seen(swatches.size());
  std::size_t strays = 0;
  std::size_t first_stray = 0;
  for (const Texel& texel : picture.values) {
    const auto distance = [&](const Swatch& swatch) {
      const ivec3 error = ivec3(texel[0], texel[1], texel[2]) - swatch.colour;
      return error.x * error.x + error.y * error.y + error.z * error.z;
    };
    const auto nearest = std::ranges::min_element(swatches, {}, distance);
    const std::size_t at = map.numbers.size();
    const bool is_stray = texel[3] == 0 || distance(*nearest) > tolerance;
    if (is_stray && strays++ == 0) first_stray = at;
    if (!is_stray) seen[nearest - swatches.begin()] = true;
    const std::size_t before = at % map.size.x == 0 ? at - map.size.x : at - 1;
    map.numbers.push_back(is_stray && at > 0 ? map.numbers[before]
                                             : static_cast<std::uint8_t>(nearest->biome));
  }
  if (strays > 0) {
    const Texel& texel = picture.values[first_stray];
    const std::string colour =
        texel[3] == 0 ? "nothing painted"
                      : fmt::format(R"("#{:02x}{:02x}{:02x}")", texel[0], texel[1], texel[2]);
    const std::string message = fmt::format(
        R"({} of the map's {} pixels have no biome's "paint", the first at {}, {} with {})", strays,
        picture.values.size(), first_stray % map.size.x, first_stray / map.size.x, colour);
    if (4 * strays > picture.values.size()) file.complain(message);
    file.note(message + "; each goes with its neighbour");
  }
  for (std::size_t i = 0; i < swatches.size(); ++i) {
    if (!seen[i]) swatches[i].value.note("no pixel of the map has this colour");
  }
  return field_or_complain(fields::painted_map(map), file);
}

BiomeRule read_rule(RecipeTable& table, const std::string& name, const FieldPtr& height,
                    FieldReader& reader) {
  BiomeRule rule;
  if (const auto range = read_range(table["height"])) {
    if (!height)
      table["height"].complain(R"(a biome's "height" needs a [terrain] with a "height")");
    rule.conditions.push_back({height, *range});
  }
  read_where(table["where"], fmt::format("biomes.{}", name), reader, rule.conditions);
  const auto is_planar = [](const FieldCondition& test) { return test.field->is_planar(); };
  if (!reader.has_failed() && !std::ranges::all_of(rule.conditions, is_planar)) {
    table.value().complain(fmt::format(
        "the biome {} is chosen by a field that varies with y; use noise of 2 dimensions",
        in_quotes(name)));
  }
  return rule;
}

/// What the entries of [[biomes]] add up to.
struct Entries {
  BiomeList list;
  std::vector<BiomeRule> rules;
  std::vector<Swatch> swatches;

  void add(const RecipeValue& entry, bool is_painted, const FieldPtr& height, FieldReader& reader) {
    RecipeTable table = entry.table();
    const std::string name = read_name(table);
    std::vector<std::string>& names = list.biomes.names;
    const auto number = static_cast<std::uint16_t>(std::ranges::find(names, name) - names.begin());
    if (number == names.size()) {
      names.push_back(name);
      list.shapes.emplace_back();
    }
    if (const RecipeValue shape = table["shape"]) {
      if (!height) shape.complain(R"(a biome's "shape" needs a [terrain] with a "height")");
      if (list.shapes[number])
        shape.complain(fmt::format("{} has a shape already", in_quotes(name)));
      list.shapes[number] = reader.read(shape, fmt::format("biomes.{}.shape", name));
      if (!list.shapes[number]->is_planar()) shape.expected("a height that does not vary with y");
    }
    const bool is_reached = rules.empty() || !rules.back().conditions.empty();
    rules.push_back(read_rule(table, name, height, reader));
    rules.back().biome = number;
    const RecipeValue paint = is_painted ? table.required("paint") : table["paint"];
    const vec3 colour = read_colour(paint).value_or(vec3(0.0F));
    swatches.push_back({number, glm::round(colour * 255.0F), paint});
    table.finish();
    if (is_painted ? !rules.back().conditions.empty() : static_cast<bool>(paint)) {
      entry.complain(R"(with a "file" in [biome_map], each biome has a "paint"; with none, it may )"
                     R"(have a "where" and a "height")");
    } else if (!is_painted && !is_reached) {
      entry.note(fmt::format("{} is never chosen here: a biome above it has no conditions",
                             in_quotes(name)));
    }
  }
};

}  // namespace

std::optional<BiomeList> read_biomes(const RecipeValue& list, const RecipeValue& map,
                                     const FieldPtr& height, FieldReader& reader) {
  Entries entries;
  Biomes& biomes = entries.list.biomes;
  RecipeTable table = map.table();
  biomes.band = table["band"].number({0.01, 1e4}).value_or(biomes.band);
  biomes.wander = table["wander"].number({0.0, 1e4}).value_or(biomes.wander);
  biomes.seed = noise_seed(reader.seed(), read_seed_name(table, "biome_map"));
  const RecipeValue file = table["file"];
  const PaintedMap placement{.spacing = read_spacing(table["spacing"]).value_or(dvec2(1.0)),
                             .origin = table["origin"].pair().value_or(dvec2(0.0))};
  table.finish();

  for (const RecipeValue& entry : read_tables(list, max_biomes)) {
    entries.add(entry, static_cast<bool>(file), height, reader);
  }
  if (biomes.names.empty() && map) map.complain("[biome_map] needs some [[biomes]]");
  if (biomes.names.empty() || reader.has_failed()) return std::nullopt;
  if (!file) {
    biomes.map = field_or_complain(fields::biome_map(entries.rules), list);
  } else if (const TexturePtr picture = load_picture(file, file.absence(), reader)) {
    biomes.map = read_painting(picture->colour, entries.swatches, placement, file);
  }
  if (reader.has_failed()) return std::nullopt;
  return std::move(entries.list);
}

}  // namespace tilescape
