#include <algorithm>
#include <utility>

#include "biome_list.hpp"
#include "field_types.hpp"
#include "materials.hpp"
#include "settings.hpp"
#include "tilescape/field/operators.hpp"
#include "tilescape/io/files.hpp"
#include "tilescape/io/recipes.hpp"

namespace tilescape {
namespace {

constexpr int format_version = 1;

/// The fields of [terrain]. The first two may be null.
struct TerrainParts {
  FieldPtr height;
  FieldPtr density;
  std::vector<FieldPtr> added;
  std::vector<FieldPtr> cuts;
  float blend = 0.0F;
};

struct Terrain {
  FieldPtr density;
  /// The density before its cuts.
  FieldPtr uncut;
  FieldPtr depth;
};

TerrainParts read_terrain(RecipeTable table, FieldReader& reader) {
  const RecipeValue height = table["height"];
  const RecipeValue density = table["density"];
  const RecipeValue add = table["add"];
  const RecipeValue cut = table["cut"];
  const float blend = read_blend(table);
  table.finish();

  TerrainParts parts{.height = height ? reader.read(height, "terrain.height") : nullptr,
                     .density = density ? reader.read(density, "terrain.density") : nullptr,
                     .added = reader.read_all(add, "terrain.add"),
                     .cuts = reader.read_all(cut, "terrain.cut"),
                     .blend = blend};
  if (!height && !density && parts.added.empty()) {
    table.value().complain(R"(a recipe needs a [terrain] with a "height", a "density" or "add")");
  }
  return parts;
}

Terrain assemble(const TerrainParts& parts) {
  const auto& [height, density, added, cuts, blend] = parts;
  const FieldPtr ground = height ? fields::ground(height) : nullptr;
  const FieldPtr base = density ? density : ground;
  FieldPtr uncut = added.empty() ? base : unite_all(added, blend);
  if (base && !added.empty()) uncut = fields::unite(base, uncut, blend);
  return {.density = cuts.empty() ? uncut : fields::subtract(uncut, unite_all(cuts, blend), blend),
          .uncut = uncut,
          .depth = ground ? ground : uncut};
}

/// Puts the biomes' widths into metres, and their shapes into the terrain's height.
Biomes settle(BiomeList list, double voxel, const RecipeValue& value, TerrainParts& terrain) {
  list.biomes.band *= voxel;
  list.biomes.wander *= voxel;
  if (const auto valid = validate(list.biomes); !valid) value.complain(valid.error().message);
  if (std::ranges::count(list.shapes, nullptr) != std::ssize(list.shapes)) {
    std::ranges::replace(list.shapes, nullptr, terrain.height);
    terrain.height = field_or_complain(fields::biome_mix(list.biomes, list.shapes), value);
  }
  return std::move(list.biomes);
}

std::optional<Region> read_region(const RecipeValue& value) {
  if (value && !value.is_table()) value.expected("{ from = [x, y, z], to = [x, y, z] }");
  RecipeTable table = value.table();
  const auto from = table.required("from").integer_triple(-cell_limit, cell_limit);
  const auto to = table.required("to").integer_triple(-cell_limit, cell_limit);
  if (!table.finish() || !from || !to) return std::nullopt;
  const auto region = checked_region(*from, *to);
  if (region) return *region;
  value.complain(region.error().message);
  return std::nullopt;
}

RecipeOverrides read_settings(RecipeTable& root) {
  if (const RecipeValue version = root["version"];
      version.integer(1, cell_limit).value_or(1) > format_version) {
    version.complain(fmt::format("this recipe needs a newer Tilescape; this one reads version {}",
                                 format_version));
  }
  RecipeOverrides own{.seed = root["seed"].integer(),
                      .voxel = root["voxel"].number({Grid::smallest_voxel, Grid::largest_voxel}),
                      .roundness = root["roundness"].number({0.0, 1.0}),
                      .region = read_region(root["region"]),
                      .step = root["step"].number({.min = 0.0}),
                      .wall = root["wall"].boolean(),
                      .base = root["base"].number({.min = 0.0})};
  if (const auto index = root["fit"].choice(fit_names)) own.fit = static_cast<Fit>(*index);
  if (const auto index = root["mesher"].choice(mesher_names())) own.mesher = mesher_names()[*index];
  return own;
}

RecipeOverrides overridden(RecipeOverrides own, const RecipeOverrides& overrides) {
  if (overrides.seed) own.seed = overrides.seed;
  if (overrides.voxel) own.voxel = overrides.voxel;
  if (overrides.mesher) own.mesher = overrides.mesher;
  if (overrides.roundness) own.roundness = overrides.roundness;
  if (overrides.region) own.region = overrides.region;
  if (overrides.fit) own.fit = overrides.fit;
  if (overrides.step) own.step = overrides.step;
  if (overrides.wall) own.wall = overrides.wall;
  if (overrides.base) own.base = overrides.base;
  if (overrides.sea) own.sea = overrides.sea;
  return own;
}

/// The same ground, in cells that are 1 / `factor` times the size.
Result<Region> scaled(const Region& region, double factor) {
  const dvec3 from = glm::round(dvec3(region.min) * factor);
  return checked_region(from, glm::max(glm::round(dvec3(region.max) * factor), from + 1.0));
}

/// The recipe with its grid, mesher, density and region.
Result<Recipe> lay_out(const Terrain& terrain, const std::optional<Coverage>& data,
                       const RecipeOverrides& own, double own_voxel,
                       const RecipeOverrides& overrides) {
  const RecipeOverrides settings = overridden(own, overrides);
  auto recipe = blank_recipe(settings, own_voxel);
  if (!recipe) return recipe;
  // Trying another mesher on a walled recipe should not need a second override.
  if (overrides.mesher && !overrides.wall && !recipe->mesher->traits().seals) recipe->wall = false;
  recipe->density = terrain.density;

  Result<Region> region =
      fail("needs a region, such as region = {{ from = [0, -32, 0], to = [128, 96, 128] }}");
  if (overrides.region) {
    region = *overrides.region;
  } else if (own.region) {
    region = scaled(*own.region, own_voxel / recipe->grid.voxel());
  } else if (data) {
    region = covering_region(*data, *recipe, *terrain.uncut, settings);
  }
  if (!region) return fail(region.error());
  recipe->region = *region;
  return recipe;
}

Result<> check_size(std::string_view text, const std::string& name) {
  if (text.size() <= max_recipe_bytes) return {};
  return fail("{}: has {} bytes, and the limit for a recipe is {}", name, text.size(),
              max_recipe_bytes);
}

}  // namespace

Result<LoadedRecipe> parse_recipe(std::string_view text, const std::filesystem::path& path,
                                  const RecipeHost& host, const RecipeOverrides& overrides) {
  const std::string name = to_utf8(path);
  if (const auto fits = check_size(text, name); !fits) return fail(fits.error());
  RecipeDocument document(text, name);
  RecipeTable root = document.root().table();
  RecipeOverrides own = read_settings(root);
  Look look;
  look.outline = root["outline"].boolean().value_or(look.outline);
  if (const std::optional sea = read_sea(root["sea"], look.water)) own.sea = sea->level;
  const RecipeValue biome_list = root["biomes"];
  const RecipeValue biome_map = root["biome_map"];
  const RecipeValue overlays = root["overlays"];
  const RecipeValue terrain_table = root["terrain"];
  const RecipeValue named_fields = root["fields"];
  const RecipeValue materials = root["materials"];
  const RecipeValue picture = root["picture"];
  root.finish();

  const RecipeOverrides settings = overridden(own, overrides);
  const std::int64_t seed = settings.seed.value_or(0);
  FieldReader reader(document, named_fields, seed, host, path.parent_path());
  TerrainParts parts = read_terrain(terrain_table.table(), reader);
  std::optional listed = read_biomes(biome_list, biome_map, parts.height, reader);
  if (document.error()) return fail(*document.error());
  const std::optional<Coverage> data = reader.coverage();
  const double own_voxel = own.voxel.value_or(data ? data->spacing : 1.0);
  std::optional<Biomes> biomes;
  if (listed) biomes = settle(std::move(*listed), own_voxel, biome_list, parts);
  const Terrain terrain = assemble(parts);

  TextureReader textures(reader);
  Palette palette = read_materials(materials, below_tiles(terrain.depth, settings),
                                   biomes.value_or(Biomes{}).names, reader, textures);
  look.materials = std::move(palette.materials);
  look.overlays = read_overlays(overlays, own_voxel, look.materials, reader, textures);
  reader.check_unused();
  if (RecipeTable table = picture.table(); host.read_picture) {
    host.read_picture(table);
    table.finish();
  }
  if (document.error()) return fail(*document.error());

  auto recipe = lay_out(terrain, data, own, own_voxel, overrides);
  if (!recipe) return fail("{}: {}", name, recipe.error().message);
  recipe->look = std::move(look);
  recipe->biomes = std::move(biomes);
  recipe->paint = std::move(palette.rules);
  std::vector<std::string> notes = document.notes();
  for (const std::string& note : idle_settings(settings, *recipe)) {
    notes.push_back(fmt::format("{}: {}", name, note));
  }
  return LoadedRecipe{.recipe = std::move(*recipe), .seed = seed, .notes = std::move(notes)};
}

Result<> parse_picture(std::string_view text, const std::string& name,
                       const std::function<void(RecipeTable& table)>& read_picture) {
  return check_size(text, name).and_then([&]() -> Result<> {
    RecipeDocument document(text, name);
    RecipeTable table = document.root().table()["picture"].table();
    read_picture(table);
    if (!table.finish()) return fail(*document.error());
    return {};
  });
}

Result<LoadedRecipe> read_recipe(const std::filesystem::path& path, const RecipeHost& host,
                                 const RecipeOverrides& overrides) {
  return read_file(path, max_recipe_bytes).and_then([&](const std::string& text) {
    return parse_recipe(text, path, host, overrides);
  });
}

}  // namespace tilescape
