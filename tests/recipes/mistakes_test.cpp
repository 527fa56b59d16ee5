#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "loading.hpp"
#include "support/says.hpp"

namespace tilescape::test {
namespace {

std::string error_in(const std::string& text) {
  return error_of(parse_recipe(text, "bad.toml"));
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

TEST(RecipeMistakes, NameTheFileTheLineAndTheRemedy) {
  // Each follows two good lines, and goes wrong on its own last line.
  const std::pair<std::string, std::string_view> cases[] = {
      {"sede = 1", R"(unknown key "sede" in the recipe; did you mean "seed"?)"},
      {"\n[feilds.a]", R"(did you mean "fields"?)"},
      {"mesher = 'marching cubes'", R"(did you mean "marching-cubes"?)"},
      {"[fields.a]\ntype = 'y'\nvoxel = 2", "it belongs at the top of the file"},
      {"version = 2", "needs a newer Tilescape"},
      {"seed = 1.5", "must be a whole number, not 1.5"},
      {"voxel = 0", R"("voxel" must be from)"},
      {"voxel = '2'", R"(must be a number, not the text "2")"},
      {"roundness = nan", "must be a number, not nan"},
      {"outline = 1", "true or false"},
      {"voxel = 0,5", "decimals take a point"},
      {"mesher = tiles", "quotes"},
      {"mesher = “tiles”", "straight quotes"},
      {"fields.a = { type = 'perlin',\n", "must stay on one line"},
      {R"(fields.a.file = "C:\maps\a.png")", "write paths with /"},
      {"[fields.a]\ntype = 'perlan'", R"(unknown type "perlan"; did you mean "perlin"?)"},
      {"[fields.a]\ntype = 'sphere'\nradios = 2", R"(did you mean "radius"?)"},
      {"[fields.a]\ntype = 'perlin'\nseeds = 2", R"(did you mean "seed"?)"},
      {"[fields.a]\ntype = 'perlin'\noctaves = 64", R"("octaves" must be from 1 to 16, not 64)"},
      {"[fields.a]\ntype = 'perlin'\nwavelength = -3", R"("wavelength" must be from)"},
      {"[fields.a]\ntype = 'perlin'\noffset = inf", R"("offset" must be from)"},
      {"[fields.a]\ntype = 'perlin'\nscale = 1\namplitude = 1", "are one setting"},
      {"[fields.a]\ntype = 'perlin'\nabove = 1\nbelow = 2", "not both"},
      {"[fields.a]\ntype = 'perlin'\ncurve = [[1, 0], [0, 1]]", "curve"},
      {"[fields.a]\ntype = 'perlin'\ncurve = [0, 1]", "[in, out] points"},
      {"[fields.a]\ntype = 'perlin'\nwarp = { amplitud = 2 }", R"(did you mean "amplitude"?)"},
      {"[fields.a]\ntype = 'sphere'\nradius = 1\ncentre = [1, 2]", "3 numbers, not a list of 2"},
      {"fields.a = { type = 'sphere' }", R"("a" needs the key "radius")"},
      {"fields.a = { wavelength = 3 }", R"("a" needs a "type")"},
      {"fields.a = { type = 'sum', of = [] }", "at least one field"},
      {"fields.a = true", "must be a field"},
      {"fields.a = { type = 'heightmap', file = 'a.png' }", "does not load heightmaps"},
      {"fields.ridge = 1\nfields.b = 'rigde'", R"(called "rigde"; did you mean "ridge"?)"},
      {"fields.a = 'b'\nfields.b.of = 'a'", "made of itself: a -> b -> a"},
      {"[materials]", "[[materials]]"},
      {"[[materials]]", R"(needs the key "name")"},
      {"materials = [{ name = 'ice' }]", R"("ice" needs a "colour")"},
      {"[[materials]]\nname = 'a'\ncolour = '#12345g'", "a colour such as"},
      {"[[materials]]\nname = 'a'\ncolor_ = '#123456'", R"(did you mean "color"?)"},
      {"[[materials]]\nname = 'stone'\nslope = 30", "must be a range"},
      {"[[materials]]\nname = 'stone'\nslope = [0, 200]", "from 0 to 180"},
      {"[[materials]]\nname = 'stone'\nheight = [5, 1]", "lower end first"},
      {"[[materials]]\nname = 'stone'\ndepth = { mx = 1 }", R"(did you mean "max"?)"},
      {"[[materials]]\nname = 'stone'\nproperties.a = [1]", "a finite number or text"},
      {"[[materials]]\nname = 'stone'\nroundness = 2", "from 0 to 1"},
      {"materials = [{ name = 'stone' }, { name = 'stone', unbreakable = true }]",
       "described twice"},
      {"materials = [{ name = 'stone' }, { name = 'stone', roughness = 1 }]", "described twice"},
  };
  for (const auto& [text, words] : cases) {
    const auto line = 3 + std::count(text.begin(), text.end() - 1, '\n');
    const std::string message =
        error_in(fmt::format("{}terrain.height = 0\n{}", small_region, text));
    EXPECT_TRUE(says(message, fmt::format("bad.toml: line {}: ", line))) << text;
    EXPECT_TRUE(says(message, words)) << text;
  }
}

TEST(RecipeMistakes, ARecipeNeedsATerrainAndAUsableRegion) {
  const std::string terrain = "terrain.height = 0\n";
  EXPECT_TRUE(says(error_in(""), "bad.toml: a recipe needs a [terrain]"));
  EXPECT_TRUE(says(error_in(terrain), "bad.toml: needs a region"));
  EXPECT_TRUE(says(error_in(terrain + "region = { from = [0, 4, 0], to = [1, 4, 1] }"),
                   "line 2: the region is empty: its y"));
  EXPECT_TRUE(says(error_in(terrain + "region = { from = [0, 0, 0], to = [1, 1, 4294967297] }"),
                   R"(line 2: "to" must be from -1073741824 to 1073741824)"));
  const auto tiny_voxels =
      parse_recipe(terrain + "region = { from = [0, 0, 0], to = [9999, 1, 1] }", "bad.toml", {},
                   {.voxel = 1e-6});
  EXPECT_TRUE(says(error_of(tiny_voxels), "cells end at"));
}

TEST(RecipeMistakes, OtherEncodingsAndUnknownBuiltInsAreExplained) {
  EXPECT_TRUE(says(error_in(std::string("\xFF\xFEs\0e\0e\0d\0", 10)), "save the file as UTF-8"));
  EXPECT_TRUE(says(error_of(built_in_recipe("hils")), R"(did you mean "hills"?)"));
}

TEST(RecipeLimits, AGraphThatDoublesAtEachLevelIsRefused) {
  const auto doubling = [](int levels) {
    std::string text =
        fmt::format("{}terrain.height = 'f{}'\nfields.f0 = 1\n", small_region, levels);
    for (int i = 1; i <= levels; ++i) {
      text += fmt::format("fields.f{0} = {{ type = 'sum', of = ['f{1}', 'f{1}'] }}\n", i, i - 1);
    }
    return text;
  };
  EXPECT_EQ(density_at(load(doubling(11)), {}), 2048.0F);
  EXPECT_TRUE(says(error_in(doubling(12)), "more than 4096 fields"));
  EXPECT_TRUE(says(error_in(doubling(60)), "more than 4096 fields"));
}

TEST(RecipeLimits, LongChainsAreRefusedInWhicheverOrderTheyAreRead) {
  const auto chain = [](int links, std::string_view height) {
    std::string text =
        fmt::format("{}terrain.height = {}\nfields.f00001 = 1\n", small_region, height);
    for (int i = 2; i <= links; ++i) text += fmt::format("fields.f{:05} = 'f{:05}'\n", i, i - 1);
    return text;
  };
  EXPECT_EQ(density_at(load(chain(64, "'f00064'")), {}), 1.0F);
  EXPECT_TRUE(says(error_in(chain(65, "'f00065'")), "at most 64 deep"));
  EXPECT_TRUE(says(error_in(chain(65, "0")), "at most 64 deep"));
  EXPECT_TRUE(says(error_in(chain(5000, "'f05000'")), "at most 64 deep"));
}

TEST(RecipeLimits, HugeOrDeepTextIsRefused) {
  EXPECT_TRUE(says(error_in(std::string(max_recipe_bytes + 1, ' ')), "the limit for a recipe"));
  EXPECT_TRUE(says(error_in("a = " + repeated("[", 100'000)), "nested"));
  EXPECT_TRUE(says(error_in("\n[" + repeated("a.", 300'000) + "a]"), "line 2: a dotted key"));
  EXPECT_TRUE(says(error_in(repeated("'=,'.", 100'000) + "a = 1"), "line 1: a dotted key"));
  EXPECT_TRUE(says(error_in(small_region + "terrain.height = 0\n" +
                            repeated("[[materials]]\nname = 'stone'\n", 1025)),
                   "at most 1024"));
}

TEST(RecipeLimits, DotsInCommentsAndTextAreNotKeys) {
  const Recipe recipe = load(small_region + R"(terrain.height = 0  # it's ..........
    [[materials]]
    name = "stone"
    properties = { a = "\"..........", b = '..........\', c = """ " .........."""", d = '' }
    # ..........)");
  EXPECT_EQ(recipe.look.materials[0].properties.at("c"), Property(std::string(" \" ..........\"")));
}

TEST(RecipeMistakes, ADamagedRecipeIsUsableOrNamesItsFile) {
  const std::string whole(must(built_in_recipe("caves")));
  const std::string_view letters = "\n\"[]{}=,.-0159aex ";
  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 500; ++trial) {
    std::string text = whole;
    const std::size_t at = random() % text.size();
    const std::size_t lost = random() % 6;
    text.replace(at, lost, 1, letters[random() % letters.size()]);
    if (const auto loaded = parse_recipe(text, "bad.toml")) {
      EXPECT_TRUE(validate(loaded->recipe)) << text;
    } else {
      EXPECT_TRUE(loaded.error().message.starts_with("bad.toml: ")) << loaded.error().message;
      ++refused;
    }
  }
  EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace tilescape::test
