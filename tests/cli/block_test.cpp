// Columns, planes and the wall, from the command line.

#include "program.hpp"

namespace tilescape::test {
namespace {

using Json = nlohmann::json;

TEST_F(Program, TheWallClosesEverySealingMesher) {
  folder.write("level.toml", R"(voxel = 2
    region = { from = [0, -4, 0], to = [5, 4, 6] }
    terrain.height = 0.5)");
  for (const std::string mesher : {"tiles", "surface-nets", "marching-cubes", "columns"}) {
    SCOPED_TRACE(mesher);
    EXPECT_EQ(json("check small.toml --mesher " + mesher)["closed"], false);
    EXPECT_EQ(json("check small.toml --wall --mesher " + mesher)["closed"], true);
    EXPECT_EQ(json("check map.csv --wall --mesher " + mesher)["closed"], true);
    // 10 x 12 m, over a floor that is on the lowest samples or half a cell below them.
    const double depth = mesher == "marching-cubes" ? 8.5 : 9.5;
    EXPECT_NEAR(json("check level.toml --wall --mesher " + mesher)["volume"], 120 * depth, 0.1);
  }
}

TEST_F(Program, GapsOfPlanesAreExpected) {
  const Json report = json("check small.toml --mesher planes");
  EXPECT_EQ(report["ok"], true);
  EXPECT_GT(report["gap_edges"], 0);
  EXPECT_TRUE(says(run("check small.toml --mesher planes").out, "gaps are expected"));
  expect_refusal("check small.toml --mesher planes --wall", "small.toml: the mesher \"planes\"");
  EXPECT_TRUE(succeeds("bake small.toml --mesher planes -o a.glb"));
  EXPECT_TRUE(says(contents(folder / "a.glb"), R"("doubleSided":true)"));
}

TEST_F(Program, BakeCountsLoosePieces) {
  folder.write("rocks.toml", R"(region = { from = [0, -16, 0], to = [40, 16, 40] }
    terrain.height = 0.5
    terrain.add = [{ type = "sphere", centre = [32, 8, 32], radius = 3.3 },
                   { type = "sphere", centre = [0, 15, 9], radius = 3.3 }]
    terrain.cut = [{ type = "sphere", centre = [20, -8, 20], radius = 3.3 }])");
  EXPECT_EQ(json("bake rocks.toml --wall -o a.stl")["pieces"], 3);
  EXPECT_TRUE(says(run("bake rocks.toml --wall -o a.stl").out, "2 loose pieces"));
  EXPECT_TRUE(says(run("bake small.toml --wall -o a.stl").out, "no loose pieces"));
  EXPECT_EQ(json("bake rocks.toml -o a.stl")["pieces"], Json());
}

TEST_F(Program, TheBoardIsWalledColumnsUntilAFlagSaysOtherwise) {
  ASSERT_TRUE(succeeds("new board -o board.toml"));
  EXPECT_EQ(run("bake board.toml -o a.obj").err, "");
  for (const char* group : {"g surface\n", "g skirt\n", "g wall\n"}) {
    EXPECT_NE(contents(folder / "a.obj").find(group), std::string::npos) << group;
  }
  std::set<std::string> hashes;
  for (const std::string flags : {"", "--fit centre", "--fit corners", "--step 1", "--no-wall"}) {
    EXPECT_EQ(json("check board.toml " + flags)["ok"], true) << flags;
    EXPECT_TRUE(hashes.insert(json("bake board.toml -o a.stl " + flags)["hash"].dump()).second);
  }
  EXPECT_EQ(json("info board.toml --no-wall --wall")["wall"], true);
  EXPECT_EQ(json("info board.toml --wall --no-wall")["wall"], false);
  EXPECT_TRUE(says(run("info board.toml --mesher planes").err, "the wall is left out"));
}

TEST_F(Program, SettingsThatCannotApplyAreNotIgnoredInSilence) {
  EXPECT_TRUE(says(run("info small.toml --fit centre").err, R"("fit" has no effect)"));
  EXPECT_TRUE(says(run("info map.csv --step 1").err, R"("step" has no effect)"));
  EXPECT_TRUE(says(run("info small.toml --wall --base 3").err, R"("base" has no effect)"));
  EXPECT_EQ(run("info map.csv --spacing 1 --mesher columns --step 1 --wall --base 3").err, "");
  expect_refusal("info small.toml --fit center", "hermite, centre, corners");
  expect_refusal("info small.toml --step -1", "--step");
  expect_refusal("bake small.toml -o a.glb --print-size 100", "--print-size is for an .stl");
  expect_refusal("bake small.toml -o a.stl --print-size 0", "--print-size");

  ASSERT_TRUE(succeeds("new caves -o caves.toml"));
  for (const char* words : {"caves.toml: ", "needs a height field", R"("tiles")"}) {
    expect_refusal("bake caves.toml --mesher columns -o a.glb", words);
  }
}

}  // namespace
}  // namespace tilescape::test
