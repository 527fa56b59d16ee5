#include "tilescape/io/edit_lists.hpp"

#include <gtest/gtest.h>

#include "worlds.hpp"

namespace tilescape::test {
namespace {

class EditLists : public testing::Test {
 protected:
  const Recipe recipe = plain_recipe();
  const std::string dig = R"({"op": "dig", "cell": [3, 40, -7]})";
};

TEST_F(EditLists, HaveTheseSpellings) {
  const Sphere ball{{1.0, 2.5, -3.0}, 4.0};
  const std::string round = R"("centre": [1, 2.5, -3], "radius": 4)";
  const std::pair<std::string, Edit> cases[] = {
      {dig, Dig{Cell(3, 40, -7)}},
      {R"({"op": "place", "cell": [3, 41, -7], "material": "stone"})", Place{Cell(3, 41, -7), 0}},
      {R"({"op": "dig", "min": [0, 1, 2], "max": [3, 4, 5]})", Dig{Region{{0, 1, 2}, {3, 4, 5}}}},
      {R"({"op": "paint", "from": [0, 0, 0], "to": [9, 0.1, 0], "radius": 2, "material": "turf"})",
       Paint{Line{dvec3(0.0), {9.0, 0.1, 0.0}, 2.0}, turf}},
      {R"({"op": "raise", )" + round + R"(, "amount": 2})", Raise{ball, 2.0}},
      {R"({"op": "lower", )" + round + R"(, "amount": 0.5})", Lower{ball, 0.5}},
      {R"({"op": "flatten", )" + round + "}", Flatten{ball}},
      {R"({"op": "smooth", )" + round + R"(, "strength": 0.25})", Smooth{ball, 0.25}},
      {R"({"op": "stamp", "min": [0, 0, 0], "max": [4, 1, 1], "materials": ["turf", "brick"], )"
       R"("voxels": [1, 0, -1, 2]})",
       Stamp{{{Cell(0), {4, 1, 1}}, {turf, no_material, keep_voxel, brick}}}},
      {R"({"op": "stamp", "min": [0, 0, 0], "max": [1, 1, 1], "materials": [], "voxels": [0]})",
       Stamp{{{Cell(0), Cell(1)}, {no_material}}}},
      {R"({"op": "data", "cell": [1, 1, 1], "text": "a\nb"})", SetData{Cell(1), "a\nb"}},
      {R"({"op": "data", "cell": [1, 1, 1], "text": ""})", SetData{Cell(1), ""}},
      {R"({"op": "data", "cell": [1, 1, 1], "bytes": [255, 1]})", SetData{Cell(1), "\xFF\x01"}}};
  for (const auto& [line, edit] : cases) {
    EXPECT_TRUE(must(parse_edit(line, recipe)) == edit) << line;
    EXPECT_EQ(must(format_edit(edit, recipe)), line);
  }
  EXPECT_TRUE(must(parse_edit(R"({"radius":4e0,"center":[1,2.5,-3.0],"op":"raise"})", recipe)) ==
              Edit(Raise{ball, 1.0}));
  EXPECT_TRUE(must(parse_edit(R"({"op":"dig","cell":[3.0,4e1,-7]})", recipe)) == cases[0].second);
}

TEST_F(EditLists, KeepEveryBit) {
  std::vector<Edit> edits = every_edit();
  std::mt19937_64 random(5);
  const auto any = [&random] { return static_cast<double>(random() >> 11) / 3e14; };
  for (int i = 0; i < 500; ++i)
    edits.emplace_back(Raise{{{any(), -any(), any() * 1e6}, any()}, any() / 1e9});
  std::string text;
  for (const Edit& edit : edits) text += must(format_edit(edit, recipe)) + '\n';
  EXPECT_TRUE(must(parse_edit_list(text, recipe)) == edits);
  EXPECT_TRUE(says(error_of(format_edit(Place{Cell(0), 9}, recipe)), "no material 9"));
}

TEST_F(EditLists, AreReadAsPeopleSaveThem) {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    const std::string text = fmt::format("\xEF\xBB\xBF{1}{0}{1} \t{1}\t{0} ", dig, end);
    EXPECT_EQ(must(parse_edit_list(text, recipe)).size(), 2U);
    EXPECT_TRUE(says(error_of(parse_edit_list(text + end + "{", recipe)), "line 5: "));
  }
  EXPECT_TRUE(must(parse_edit_list("", recipe)).empty());
  EXPECT_TRUE(says(error_of(parse_edit_list(std::string("\xFF\xFE{\0", 4), recipe)), "as UTF-8"));
}

TEST_F(EditLists, NameTheMistake) {
  const std::pair<std::string, std::string> cases[] = {
      {R"({"op": "digg", "cell": [0, 0, 0]})", R"(no op "digg"; did you mean "dig"?)"},
      {R"({"cell": [0, 0, 0]})", R"("op" is missing)"},
      {R"({"op": "dig", "cel": [0, 0, 0]})", R"(takes no "cel"; did you mean "cell"?)"},
      {R"({"op": "dig"})", "it needs a brush"},
      {R"({"op": "dig", "centre": [0, 0, 0], "raduis": 2})", R"(did you mean "radius"?)"},
      {R"({"op": "dig", "from": [0, 0, 0], "to": [5, 5, 5]})", R"("radius" is missing)"},
      {R"({"op": "dig", "cell": [0, 0, 0], "radius": 2})", R"("radius" has no place)"},
      {R"({"op": "dig", "cell": [0, 0, 0], "material": "stone"})", R"("material" has no place)"},
      {R"({"op": "dig", "cell": [0, 0, 0], "cell": [1, 1, 1]})", R"("cell" is given twice)"},
      {R"({"op": "dig", "cell": [0, 0]})", R"("cell" must be [x, y, z])"},
      {R"({"op": "dig", "cell": [0, 0.5, 0]})", "it holds 0.5"},
      {R"({"op": "dig", "cell": [0, 4294967296, 0]})", "it holds 4294967296"},
      {R"({"op": "dig", "cell": [0, "1", 0, 0]})", R"("cell" must be)"},
      {R"({"op": "dig", "cell": [[], 0, 0, 0]})", R"("cell" must be)"},
      {R"({"op": "dig", "cell": {"x": 0, "y": 0, "z": 0}})", R"("cell" must be)"},
      {R"({"op": "dig", "cell": [0, 1e999, 0]})", "too large"},
      {R"({"op": "dig", "min": [0, 0, 0], "max": [0, 5, 5]})", R"("max" must be above "min")"},
      {R"({"op": "dig", "centre": [0, 0, 0], "radius": -1})", "above 0"},
      {R"({"op": "dig", "centre": [0, 0, 0], "radius": 5000})", "the limit is"},
      {R"({"op": "place", "cell": [0, 0, 0], "material": "stoen"})", R"(did you mean "stone"?)"},
      {R"({"op": "place", "cell": [0, 0, 0], "material": null})", R"("material" must be a name)"},
      {R"({"op": "stamp", "min": [0,0,0], "max": [1,1,1], "materials": ["turf"], "voxels": [2]})",
       "it holds 2"},
      {R"({"op": "stamp", "min": [0,0,0], "max": [2,1,1], "materials": [], "voxels": [0]})",
       "2 cells"},
      {R"({"op": "data", "cell": [0, 0, 0], "bytes": [256]})", "0 to 255"},
      {R"({'op': 'dig'})", "not JSON at column 2"},
      {dig + ",", "not JSON at column 35"},
      {dig + std::string(1, '\0') + dig, "zero byte"},
      {"[" + dig + "]", "one { } object"},
      {"7", "one { } object"},
      {R"({"op": )" + std::string(100'000, '['), "not JSON"}};
  for (const auto& [line, words] : cases) {
    const std::string error =
        error_of(parse_edit_list(fmt::format("{0}\n\n{1}\n{0}", dig, line), recipe));
    EXPECT_TRUE(error.starts_with("line 3: ")) << error;
    EXPECT_TRUE(says(error, words));
    EXPECT_LT(error.size(), 300U);
  }
}

TEST_F(EditLists, HaveALimitOnTheirReach) {
  std::string text;
  for (int i = 0; i < 40; ++i) text += "{\"op\":\"dig\",\"min\":[0,0,0],\"max\":[256,128,256]}\n";
  EXPECT_TRUE(says(error_of(parse_edit_list(text, recipe)), "line 33: a list may"));
}

}  // namespace
}  // namespace tilescape::test
