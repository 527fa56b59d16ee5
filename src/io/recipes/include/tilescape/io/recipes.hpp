#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilescape/field/heightmap.hpp"
#include "tilescape/field/volume.hpp"
#include "tilescape/io/recipe_table.hpp"
#include "tilescape/world/recipe.hpp"

/// Recipes from TOML, as docs/recipes.md describes them, and from bare heightmaps and volumes.
namespace tilescape {

inline constexpr std::size_t max_recipe_bytes = std::size_t{1} << 20;
/// The longest chain of fields made of fields.
inline constexpr int max_field_depth = 64;
/// The most fields that one sample may need, counting a named field each time it is used.
inline constexpr int max_field_count = 4096;
inline constexpr std::size_t max_recipe_materials = 1024;

/// A heightmap file, and what a recipe says about it.
struct HeightmapSource {
  std::filesystem::path path;
  /// A raw file's columns and rows.
  std::optional<ivec2> size;
  /// Ground metres between columns, and between rows.
  std::optional<dvec2> spacing;
  /// The heights, in metres, of the lowest and the highest sample.
  std::optional<Interval> height_range;
  std::optional<std::string> encoding;
  std::optional<std::string> byte_order;
};

/// What a recipe needs from the program that reads it. Any of these may be left empty.
/// Paths are already joined to the recipe's folder.
struct RecipeHost {
  std::function<Result<Heightmap>(const HeightmapSource& source)> load_heightmap;
  std::function<Result<Volume>(const std::filesystem::path& path, ivec3 size)> load_volume;
  /// For textures and painted biome maps. `normals` may be empty.
  std::function<Result<TexturePtr>(const std::filesystem::path& colour,
                                   const std::filesystem::path& normals)>
      load_texture;
  /// Reads the [picture] table, which is otherwise ignored. A key that it leaves is an error.
  std::function<void(RecipeTable& table)> read_picture;
};

/// Each of these that is set replaces the recipe's own choice.
struct RecipeOverrides {
  std::optional<std::int64_t> seed;
  /// Metres. A recipe's region is scaled, so that it covers the same ground.
  std::optional<double> voxel;
  std::optional<std::string> mesher;
  std::optional<float> roundness;
  std::optional<Region> region;
  std::optional<Fit> fit;
  /// Metres between the level tiles of `columns`; 0 leaves them sloped.
  std::optional<double> step;
  std::optional<bool> wall;
  /// Metres from the lowest ground down to the wall's floor, where the region is left to the data.
  std::optional<double> base;
  /// The sea's level, in metres.
  std::optional<double> sea;
};

/// A sentence for each of `settings` that has no effect on the recipe that was made with them.
[[nodiscard]] std::vector<std::string> idle_settings(const RecipeOverrides& settings,
                                                     const Recipe& recipe);

/// A finished recipe, such as a saved world's, with another mesher, region, wall or sea. It leaves
/// out `seed`, `voxel` and `base`, which only a recipe's text can take.
[[nodiscard]] Result<Recipe> with_overrides(Recipe recipe, const RecipeOverrides& overrides);

struct LoadedRecipe {
  Recipe recipe;
  std::int64_t seed = 0;
  /// What the user should be told. Each names the file.
  std::vector<std::string> notes;
};

/// Reads a recipe's text. `path` names it in messages, and its files are found from there.
[[nodiscard]] Result<LoadedRecipe> parse_recipe(std::string_view text,
                                                const std::filesystem::path& path,
                                                const RecipeHost& host = {},
                                                const RecipeOverrides& overrides = {});

[[nodiscard]] Result<LoadedRecipe> read_recipe(const std::filesystem::path& path,
                                               const RecipeHost& host = {},
                                               const RecipeOverrides& overrides = {});

/// Reads the [picture] table of a recipe's text, and nothing else of it.
[[nodiscard]] Result<> parse_picture(std::string_view text, const std::string& name,
                                     const std::function<void(RecipeTable& table)>& read_picture);

/// The ground of a heightmap, coloured by height and slope, with strata if it has a wall. The
/// region covers the data; one from `overrides` is cut to the data, and fails if it holds none.
[[nodiscard]] Result<Recipe> recipe_of(Heightmap map, const RecipeOverrides& overrides = {});

/// Likewise for a volume, in stone. A voxel size in `overrides` becomes the volume's spacing.
[[nodiscard]] Result<Recipe> recipe_of(Volume volume, const RecipeOverrides& overrides = {});

/// The recipes that are built into the library.
[[nodiscard]] std::span<const std::string_view> built_in_recipe_names();

/// The text of a built-in recipe. Fails for an unknown name, giving the nearest known one.
[[nodiscard]] Result<std::string_view> built_in_recipe(std::string_view name);

}  // namespace tilescape
