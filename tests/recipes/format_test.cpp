#include <gtest/gtest.h>

#include <locale>

#include "loading.hpp"
#include "support/files.hpp"
#include "tilescape/field/noise.hpp"

namespace tilescape::test {
namespace {

using Counts = std::map<std::string, int>;

Recipe with_density(const std::string& field, const RecipeOverrides& overrides = {}) {
  return load(small_region + "terrain.density = " + field + "\n", overrides);
}

/// Enough values to tell one noise from another.
std::vector<float> fingerprint(const Recipe& recipe) {
  std::vector<float> values(16);
  for (int i = 0; i < 16; ++i) values[i] = density_at(recipe, dvec3(13.3, 5.1, -7.7) * (i + 0.5));
  return values;
}

TEST(RecipeFields, GiveValuesWorkedOutByHand) {
  // Each is read at (3, 4, 12).
  const std::pair<const char*, float> cases[] = {
      {"2.5", 2.5F},
      {R"("x")", 3.0F},
      {R"({ type = "y" })", 4.0F},
      {R"({ type = "z" })", 12.0F},
      {R"({ type = "Sphere", radius = 20 })", 7.0F},
      {R"({ type = "sphere", center = [3, 0, 9], radius = 1 })", -4.0F},
      {R"({ type = "box", centre = [3, 4, 10], size = [20, 20, 6] })", 1.0F},
      {R"({ type = "box", centre = [-1, -1, 12], size = [4, 4, 50], rounding = 1 })", -4.0F},
      {R"({ type = "capsule", from = [0, 0, 0], to = [0, 0, 30], radius = 2 })", -3.0F},
      {R"({ type = "capsule", from = [50, 0, 0], via = [[3, 4, 0], [3, 4, 30]], to = [50, 0, 30],)"
       " radius = 2 }",
       2.0F},
      {R"({ type = "distance", centre = [-2, 0] })", 13.0F},
      {R"({ type = "ground", height = 10 })", 6.0F},
      {R"({ type = "sum", of = ["x", "y", "z", 1, 2] })", 22.0F},
      {R"({ type = "product", of = ["x", "y", 0.5] })", 6.0F},
      {R"({ type = "union", of = ["x", "z", "y"] })", 12.0F},
      {R"({ type = "intersection", of = ["y", "z", "x"] })", 3.0F},
      {R"({ type = "subtraction", of = ["z", -5, -2] })", 2.0F},
      {R"({ of = "z", above = 10, scale = 3, offset = 1 })", 7.0F},
      {R"({ of = "z", below = 10, amplitude = 3 })", -6.0F},
      {R"({ scale = 2, of = "y", curve = [[0, 0], [16, 4], [17, 50]], smooth = false })", 2.0F},
      {R"({ of = "x", warp = { x = "z" }, curve = [[0, 0], [30, 2]], smooth = false })", 1.0F},
  };
  for (const auto& [field, value] : cases) {
    EXPECT_NEAR(density_at(with_density(field), {3, 4, 12}), value, 1e-5F) << field;
  }
}

TEST(RecipeFields, BlendsFillTheCrease) {
  const auto at_crease = [](const char* field) { return density_at(with_density(field), {}); };
  EXPECT_GT(at_crease(R"({ type = "union", of = [1, 1], blend = 2 })"), 1.0F);
  EXPECT_LT(at_crease(R"({ type = "intersection", of = [1, 1], blend = 2 })"), 1.0F);
  EXPECT_LT(at_crease(R"({ type = "subtraction", of = [1, -1], blend = 2 })"), 1.0F);
}

TEST(RecipeFields, ModifiersMeanTheSameOnNoiseAsOnAnyField) {
  const auto plain = fingerprint(with_density(R"({ type = "perlin" })"));
  const auto changed =
      fingerprint(with_density(R"({ type = "perlin", below = 0.25, scale = 8, offset = 3 })"));
  const auto curved = fingerprint(
      with_density(R"({ type = "perlin", curve = [[-1, 0], [1, 2]], smooth = false, scale = 8 })"));
  for (std::size_t i = 0; i < plain.size(); ++i) {
    EXPECT_NEAR(changed[i], (0.25F - plain[i]) * 8.0F + 3.0F, 1e-5F);
    EXPECT_NEAR(curved[i], (plain[i] + 1.0F) * 8.0F, 1e-5F);
  }
}

TEST(RecipeFields, EachNoiseKeyHasAnEffect) {
  const auto noise = [](const std::string& keys) {
    return fingerprint(with_density("{ octaves = 2, " + keys + " }"));
  };
  const auto plain = noise(R"(type = "perlin")");
  EXPECT_NE(noise(R"(type = "value")"), plain);
  for (const std::string key : {"wavelength = 9", "dimensions = 3", "lacunarity = 3", "gain = 1",
                                "ridged = true", "seed = 1", "warp.amplitude = 5"}) {
    EXPECT_NE(noise(R"(type = "perlin", )" + key), plain) << key;
  }
}

TEST(RecipeFields, AWarpKeepsAPlanarFieldPlanarAndMovesASolidOnEveryAxis) {
  EXPECT_TRUE(with_density(R"({ type = "distance", warp.amplitude = 5 })").density->is_planar());
  const float moved = density_at(with_density(R"({ of = "y", warp.amplitude = 5 })"), {9, 20, 31});
  EXPECT_NE(moved, 20.0F);
  EXPECT_NEAR(moved, 20.0F, 5.0F);
}

TEST(RecipeSeeds, FollowTheRecipesSeedAndTheFieldsNameAlone) {
  const std::string head = small_region + "terrain.density = 'land'\n";
  const std::string land = "fields.land = { type = 'perlin' }\n";
  const auto first = fingerprint(load(head + land));
  EXPECT_EQ(fingerprint(load(head + "fields.added = { type = 'perlin' }\n" + land)), first);
  EXPECT_NE(fingerprint(load(head + "fields.land = 'other'\nfields.other.type = 'perlin'")), first);
  const auto reseeded = fingerprint(load("seed = -5\n" + head + land));
  EXPECT_NE(reseeded, first);
  EXPECT_EQ(fingerprint(load("seed = 9\n" + head + land, {.seed = -5})), reseeded);

  const std::string pinned = "{ type = 'perlin', seed = 4 }";
  EXPECT_EQ(fingerprint(load(head + "fields.land = " + pinned)), fingerprint(with_density(pinned)));
  EXPECT_NE(fingerprint(with_density(pinned, {.seed = 1})), fingerprint(with_density(pinned)));
}

TEST(RecipeSeeds, AreTheSameOnEveryMachine) {
  // The XXH64 of "abc" with seed 0.
  const Recipe expected{.density = must(fields::noise({.seed = 0x44BC2CF5AD770999}))};
  EXPECT_EQ(fingerprint(with_density("'abc'\nfields.abc.type = 'perlin'")), fingerprint(expected));
}

TEST(RecipeTerrain, AddsThenCuts) {
  const Recipe recipe = load(small_region + R"([terrain]
    height = 2
    add = { type = "sphere", centre = [0, 20, 0], radius = 5 }
    cut = [{ type = "sphere", centre = [0, 20, 0], radius = 2 }, { of = "y", below = -10 }])");
  EXPECT_EQ(density_at(recipe, {0, 0, 0}), 2.0F);
  EXPECT_EQ(density_at(recipe, {0, 24, 0}), 1.0F);
  EXPECT_EQ(density_at(recipe, {0, 20, 0}), -2.0F);
  EXPECT_EQ(density_at(recipe, {0, -13, 0}), -3.0F);
}

TEST(RecipeSettings, AreReadAndCanBeOverridden) {
  const std::string text =
      "voxel = 2\nmesher = 'surface-nets'\noutline = false\n" + small_region + "terrain.height = 1";
  const Recipe own = load(text);
  EXPECT_EQ(own.grid.voxel(), 2.0);
  EXPECT_EQ(own.mesher->traits().name, "surface-nets");
  EXPECT_FALSE(own.look.outline);
  EXPECT_EQ(own.region, (Region{{0, -16, 0}, {8, 16, 8}}));

  const Recipe finer = load(text, {.voxel = 0.5, .mesher = "marching-cubes"});
  EXPECT_EQ(finer.mesher->traits().name, "marching-cubes");
  EXPECT_EQ(finer.region, (Region{{0, -64, 0}, {32, 64, 32}}));
  const Region elsewhere{{-40, 0, 7}, {-30, 5, 9}};
  EXPECT_EQ(load(text, {.voxel = 0.5, .region = elsewhere}).region, elsewhere);
}

TEST(RecipeSettings, RoundnessZeroGivesCubes) {
  const std::string text = "roundness = 0\n" + small_region + "terrain.height = 0.2";
  EXPECT_EQ(surfaces_of(load(text))[0].positions[0].y, 0.5F);
  EXPECT_NEAR(surfaces_of(load(text, {.roundness = 1.0F}))[0].positions[0].y, 0.2F, 0.05F);
}

TEST(RecipeMaterials, CarryTheirLookAndProperties) {
  const Recipe recipe = load(small_region + R"(terrain.height = 0
    [[materials]]
    name = "Ærø \"ore\""
    color = "#FF8000"
    roughness = 0.25
    roundness = 0.5
    unbreakable = true
    properties = { hardness = 3, mass = 1.5, drops = "nugget", glows = true })");
  ASSERT_EQ(recipe.look.materials.size(), 2U);
  const Material& ore = recipe.look.materials[0];
  EXPECT_EQ(ore.name, "Ærø \"ore\"");
  EXPECT_EQ(ore.colour, vec3(1.0F, 128.0F / 255.0F, 0.0F));
  EXPECT_EQ(ore.roughness, 0.25F);
  EXPECT_EQ(ore.roundness, 0.5F);
  EXPECT_TRUE(ore.unbreakable);
  const std::map<std::string, Property> properties{{"hardness", std::int64_t{3}},
                                                   {"mass", 1.5},
                                                   {"drops", std::string("nugget")},
                                                   {"glows", true}};
  EXPECT_EQ(ore.properties, properties);
  EXPECT_EQ(recipe.look.materials[1].name, "stone");
}

TEST(RecipeMaterials, TheFirstThatFitsWins) {
  // Level ground at 10.5 over a cavern from -3.5 to 3.5: three sheets of 8 x 8 faces.
  const auto paint = [](const std::string& conditions) {
    return faces_by_material(
        load(small_region + "terrain.height = 10.5\n" +
             "terrain.cut = { type = 'box', size = [99, 7, 99] }\n" +
             "[[materials]]\nname = 'a'\ncolour = '#000000'\n" + conditions +
             "\n[[materials]]\nname = 'stone'\n[[materials]]\nname = 'brick'\ncolour = '#aa0000'"));
  };
  const auto split = [](int a) { return Counts{{"a", a}, {"stone", 192 - a}}; };
  EXPECT_EQ(paint("height = [4, 10]"), split(128));
  EXPECT_EQ(paint("height = [-inf, 0]"), split(64));
  EXPECT_EQ(paint("slope = { min = 170 }"), split(64));
  EXPECT_EQ(paint("depth = { min = 14, max = 15 }"), split(64));
  EXPECT_EQ(paint("depth = { min = 1 }\nslope = [0, 10]"), split(64));
  EXPECT_EQ(paint("where = 'x'"), split(3 * 7 * 8));
  EXPECT_EQ(paint("where = [{ field = 'x', min = 2, max = 3 }, { of = 'z', below = 1 }]"),
            split(6));
  EXPECT_EQ(paint("height = [10, 10]\n[[materials]]\nname = 'a'\nheight = [-4, -4]"), split(128));
}

TEST(RecipeMaterials, ConditionsThatCannotMatterGetANote) {
  const auto notes = [](const std::string& materials) {
    return must(parse_recipe(small_region + "terrain.height = 0\n" + materials, "a.toml")).notes;
  };
  const std::string stone = "[[materials]]\nname = 'stone'\n";
  const std::string snow = "[[materials]]\nname = 'snow'\ncolour = '#ffffff'\nheight.min = 9\n";
  EXPECT_TRUE(notes(snow + stone).empty());
  EXPECT_TRUE(notes(stone + snow).at(0).starts_with("a.toml: line 5: \"snow\" is never chosen"));
  EXPECT_TRUE(notes(snow).at(0).starts_with("a.toml: line 3: \"snow\" comes last"));
}

TEST(RecipeText, ReadsTheSameFromWindowsAndInACommaLocale) {
  struct Comma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Comma));
  const auto loaded =
      parse_recipe("\xEF\xBB\xBF" + small_region + "[terrain]\r\nheight = 1.125\r\n", "a.toml");
  std::locale::global(before);
  EXPECT_EQ(density_at(must(loaded).recipe, {}), 1.125F);
}

TEST(BuiltInRecipes, AllLoadWithNoNotesAndShowSeveralMaterials) {
  ASSERT_GE(built_in_recipe_names().size(), 3U);
  for (const std::string_view name : built_in_recipe_names()) {
    const auto loaded = must(parse_recipe(must(built_in_recipe(name)), name, {}, {.voxel = 4.0}));
    EXPECT_TRUE(loaded.notes.empty()) << name;
    // The plains are one biome, which its overlays vary.
    const std::size_t overlays = name == "plains" ? loaded.recipe.look.overlays.size() : 0;
    EXPECT_GE(faces_by_material(loaded.recipe).size() + overlays, 3U) << name;
  }
}

TEST(RecipeManual, EveryExampleLoadsAndHasASurface) {
  const std::string page = contents(TILESCAPE_SOURCE "/docs/recipes.md");
  const RecipeHost host{.load_heightmap = [](const HeightmapSource& /*source*/) {
    return Heightmap{.size = {2, 2}, .spacing = {8, 8}, .heights = {0, 1, 2, 9}};
  }};
  const std::string_view opening = "```toml";
  int examples = 0;
  for (auto at = page.find(opening); at != std::string::npos; at = page.find(opening, at)) {
    at += opening.size();
    const std::string text = page.substr(at, page.find("```", at) - at);
    SCOPED_TRACE(text);
    const auto loaded = must(parse_recipe(text, "example.toml", host, {.voxel = 4.0}));
    EXPECT_TRUE(loaded.notes.empty());
    EXPECT_FALSE(surfaces_of(loaded.recipe).empty());
    ++examples;
  }
  EXPECT_GE(examples, 5);
}

}  // namespace
}  // namespace tilescape::test
