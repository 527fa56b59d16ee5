#include "dressing.hpp"

#include <algorithm>

#include "field_types.hpp"
#include "tilescape/art/built_in_textures.hpp"
#include "tilescape/field/patches.hpp"
#include "tilescape/look/colour.hpp"
#include "values.hpp"

namespace tilescape {
namespace {

constexpr Limits share{0.0, 1.0};

FieldPtr read_weight(RecipeTable& table, const std::string& name, double voxel,
                     FieldReader& reader) {
  const std::string place = fmt::format("overlays.{}", name);
  const RecipeValue weight = table["weight"];
  const RecipeValue coverage = table["coverage"];
  const RecipeValue wavelength = table["wavelength"];
  const RecipeValue softness = table["softness"];
  PatchOptions options{.seed = noise_seed(reader.seed(), read_seed_name(table, place))};
  if (weight) {
    if (coverage || wavelength || softness) {
      weight.complain(R"(give "weight", or else "coverage", "wavelength" and "softness")");
    }
    return reader.read(weight, place + ".weight");
  }
  options.coverage = static_cast<float>(coverage.number(share).value_or(options.coverage));
  options.wavelength = wavelength.number({1e-3, 1e9}).value_or(options.wavelength * voxel);
  options.softness = static_cast<float>(softness.number(share).value_or(options.softness));
  return field_or_complain(fields::patches(options), table.value());
}

}  // namespace

TexturePtr load_picture(const RecipeValue& file, const RecipeValue& normals,
                        const FieldReader& reader) {
  const auto& load = reader.host().load_texture;
  const Result<TexturePtr> texture =
      load ? load(read_path(file, reader), normals ? read_path(normals, reader) : "")
           : fail("this program does not load pictures");
  if (!texture) file.complain(texture.error().message);
  return texture.value_or(nullptr);
}

TexturePtr TextureReader::read(const RecipeValue& value) {
  if (!value) return nullptr;
  RecipeValue file = value;
  RecipeValue normals = value.absence();
  if (value.is_table()) {
    RecipeTable table = value.table();
    file = table.required("file");
    normals = table["normals"];
    table.finish();
  }
  const std::string text = file.text().value_or("");
  if (reader_.has_failed()) return nullptr;
  TexturePtr& texture =
      made_[{read_path(file, reader_), normals ? read_path(normals, reader_) : ""}];
  if (texture) return texture;
  if (value.is_table() || text.find_first_of("./\\") != std::string::npos) {
    return texture = load_picture(file, normals, reader_);
  }
  const auto built_in = unpainted_texture(text);
  if (!built_in) file.complain(built_in.error().message);
  return texture = built_in.value_or(nullptr);
}

Mapping read_mapping(RecipeTable& table) {
  Mapping mapping;
  mapping.span = table["span"].integer(1, max_span).value_or(mapping.span);
  mapping.hide_repeat = table["hide_repeat"].boolean().value_or(mapping.hide_repeat);
  return mapping;
}

std::vector<Overlay> read_overlays(const RecipeValue& list, double voxel,
                                   const std::vector<Material>& materials, FieldReader& reader,
                                   TextureReader& textures) {
  std::vector<std::string> material_names(materials.size());
  std::ranges::transform(materials, material_names.begin(), &Material::name);
  std::vector<Overlay> overlays;
  for (const RecipeValue& entry : read_tables(list, max_overlays)) {
    RecipeTable table = entry.table();
    Overlay overlay{.name = read_name(table)};
    overlay.weight = read_weight(table, overlay.name, voxel, reader);
    overlay.opacity = static_cast<float>(table["opacity"].number(share).value_or(overlay.opacity));
    overlay.mapping = read_mapping(table);
    overlay.materials = read_references(table["on"], material_names, "material");
    overlay.texture = textures.read(table["texture"]);
    const std::optional colour = read_colour(table.either("colour", "color"));
    if (!table.finish()) break;
    if (!colour && !overlay.texture) {
      entry.complain(
          fmt::format(R"(the overlay {} needs a "texture", such as "grit", or a "colour")",
                      in_quotes(overlay.name)));
      break;
    }
    overlay.colour = colour ? *colour : mean_colour(*overlay.texture);
    overlays.push_back(std::move(overlay));
  }
  return overlays;
}

std::optional<Sea> read_sea(const RecipeValue& value, WaterLook& look) {
  if (!value) return std::nullopt;
  if (!value.is_table()) return Sea{value.number().value_or(0.0)};
  RecipeTable table = value.table();
  const Sea sea{table["level"].number().value_or(0.0)};
  look.shallow = read_colour(table["shallow"]).value_or(look.shallow);
  look.deep = read_colour(table["deep"]).value_or(look.deep);
  look.clarity = static_cast<float>(table["clarity"].number({1e-3, 1e6}).value_or(look.clarity));
  table.finish();
  return sea;
}

}  // namespace tilescape
