// Textures, overlays, biomes and the sea.

#include <gtest/gtest.h>

#include "loading.hpp"
#include "support/says.hpp"

namespace tilescape::test {
namespace {

const std::string level = small_region + "terrain.height = 0.5\n";

/// Every file is this picture.
RecipeHost host_of(ivec2 size, const std::vector<Texel>& texels, std::vector<std::string>& asked) {
  return {.load_texture = [=, &asked](const auto& colour, const auto& normals) {
    asked.push_back(colour.generic_string() + "+" + normals.generic_string());
    return std::make_shared<const Texture>(Texture{.name = "file", .colour = {size, texels}});
  }};
}

TEST(Dressing, ATextureGivesItsColourUnlessItIsTintedAndIsLoadedOnce) {
  std::vector<std::string> asked;
  const Recipe recipe = load(level + R"(
    [[materials]]
    name = "a"
    texture = 'art\red.png'
    side = { file = "art/red.png", normals = "n.png" }
    span = 3
    hide_repeat = true
    [[materials]]
    name = "b"
    texture = "art/red.png"
    colour = "#0000ff"
    [[materials]]
    name = "c"
    texture = "sand")",
                             {}, host_of({1, 1}, {{255, 0, 0, 128}}, asked));
  const std::vector<Material>& materials = recipe.look.materials;
  EXPECT_EQ(asked, (std::vector<std::string>{"art/red.png+", "art/red.png+n.png"}));
  EXPECT_LT(glm::distance(materials[0].colour, vec3(1, 0, 0)), 1e-4);
  EXPECT_EQ(materials[0].mapping, (Mapping{3, true}));
  EXPECT_EQ(materials[1].texture, materials[0].texture);
  EXPECT_EQ(materials[1].colour, vec3(0, 0, 1));
  EXPECT_EQ(materials[1].mapping.span, 8);
  EXPECT_TRUE(materials[2].texture->built_in);
}

TEST(Dressing, AnOverlayGetsItsCoverageAndTheSeaItsLevel) {
  const std::string text = level + R"(
    sea = { level = 2.5, deep = "#ff0000", clarity = 4 }
    materials = [{ name = "a", colour = "#808080" }]
    overlays = [{ name = "soot", colour = "#000000", coverage = 0.35, wavelength = 4, on = "stone" }])";
  const Recipe recipe = load(text);
  const Overlay& soot = recipe.look.overlays.at(0);
  EXPECT_EQ(soot.materials, std::vector<MaterialId>{1});
  const Lattice ground{.size = {300, 1, 300}};
  std::vector<float> weights(ground.count());
  Sampler().sample(soot.weight, ground, weights);
  EXPECT_NEAR(std::ranges::count_if(weights, [](float w) { return w > 0.5F; }), 31'500, 2'700);

  EXPECT_EQ(recipe.sea->level, 2.5);
  EXPECT_EQ(recipe.look.water.deep, vec3(1, 0, 0));
  EXPECT_EQ(recipe.look.water.clarity, 4);
  EXPECT_EQ(load(text, {.sea = -1}).sea->level, -1);
  EXPECT_TRUE(
      says(must(parse_recipe(text, "a", {}, {.sea = 99})).notes.at(0), "there is no water"));
}

TEST(Dressing, BiomesShapeAndPaintTheTerrainOverABandOfTiles) {
  const Recipe recipe = load(R"(
    voxel = 2
    region = { from = [-16, -16, 0], to = [16, 16, 4] }
    terrain.height = { of = "z", scale = 0.01 }
    biome_map = { band = 4, wander = 0 }
    biomes = [{ name = "peaks", height = { min = 5 } }, { name = "east", where = "x", shape = 10 },
              { name = "west" }]
    materials = [{ name = "sand", colour = "#ffff00", biome = "east" }, { name = "stone" }])");
  EXPECT_EQ(recipe.biomes->band, 8);
  EXPECT_EQ(density_at(recipe, {-6, 0, 0}), 0);
  EXPECT_NEAR(density_at(recipe, {0, 0, 0}), 5, 1.5);
  EXPECT_EQ(density_at(recipe, {6, 0, 0}), 10);
  EXPECT_EQ(biome_at(*recipe.biomes, {50, 600}), 0);
  for (const Surface& surface : surfaces_of(recipe)) {
    for (const Face& face : surface.faces) {
      const int x = surface.owner(face).x;
      ASSERT_TRUE(x == 0 || face.material == (x > 0 ? 0 : 1)) << x;
    }
  }
}

TEST(Dressing, APaintedMapKeepsAThirdBiomeOutOfASoftEdge) {
  const std::string text = level + R"(
    biome_map = { file = "map.png", spacing = 20, origin = [100, 0], wander = 0 }
    biomes = [{ name = "snow", paint = "#ffffff" }, { name = "coal", paint = "#000000" },
              { name = "mud", paint = "#806040" }])";
  std::vector<std::string> asked;
  const Texel black{0, 0, 0, 255};
  const Texel grey{128, 128, 128, 128};
  const auto painted = [&](const std::vector<Texel>& row) {
    return parse_recipe(text, "a.toml", host_of({row.size(), 1}, row, asked));
  };
  const LoadedRecipe loaded =
      must(painted({{250, 255, 247, 255}, {255, 255, 255, 255}, grey, {3, 0, 9, 255}, black}));
  for (int pixel = 0; pixel < 5; ++pixel) {
    EXPECT_EQ(biome_at(*loaded.recipe.biomes, {100 + 20 * pixel, 0}), pixel < 3 ? 0 : 1);
  }
  ASSERT_EQ(loaded.notes.size(), 2U);
  EXPECT_TRUE(says(loaded.notes[1], "no pixel of the map has this colour"));
  EXPECT_TRUE(says(error_of(painted({black, grey})), "the first at 1, 0 with \"#808080\""));
  EXPECT_TRUE(says(error_of(painted({black, {}})), "with nothing painted"));
}

TEST(Dressing, MistakesAreNamed) {
  const std::vector<std::pair<std::string, std::string_view>> cases{
      {R"(materials = [{ name = "a", texture = "gras" }])", R"("grass")"},
      {R"(materials = [{ name = "a", texture = "a.png" }])", "does not load pictures"},
      {R"(materials = [{ name = "a", texture = { normals = "a.png" } }])", R"("file")"},
      {R"(materials = [{ name = "stone", side = "dirt" }])", R"("side" needs a "texture")"},
      {R"(materials = [{ name = "stone", span = 0 }])", R"("span")"},
      {R"(materials = [{ name = "stone", biome = "a" }])", "the recipe has no [[biomes]]"},
      {R"(overlays = [{ name = "a" }])", R"(needs a "texture")"},
      {R"(overlays = [{ name = "a", colour = "#000000", coverage = 20 }])", R"("coverage")"},
      {R"(overlays = [{ name = "a", colour = "#000000", on = "ston" }])", R"("stone")"},
      {R"(overlays = [{ name = "a", weight = 1, coverage = 1 }])", R"(give "weight", or else)"},
      {R"(overlays.a.colour = "#000000")", "start each overlay with [[overlays]]"},
      {R"(biomes = [{ name = "a", where = "y" }, { name = "b" }])", "varies with y"},
      {R"(biomes = [{ name = "a", shape = "y" }])", "does not vary with y"},
      {R"(biomes = [{ name = "a", paint = "#000000" }])", R"(with a "file" in [biome_map])"},
      {R"(biome_map.band = 4)", "needs some [[biomes]]"},
      {R"(sea = "high")", "a number"},
  };
  for (const auto& [text, words] : cases) {
    const std::string error = error_of(parse_recipe(level + text, "a.toml"));
    EXPECT_TRUE(says(error, words)) << text;
    EXPECT_TRUE(says(error, "3")) << text;
  }
}

}  // namespace
}  // namespace tilescape::test
