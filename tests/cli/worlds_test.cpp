// Edits and saved worlds, from the command line.

#include "program.hpp"
#include "tilescape/io/save_file.hpp"

namespace tilescape::test {
namespace {

using Json = nlohmann::json;

class Worlds : public Program {
 protected:
  Worlds() {
    folder.write("level.toml", level + R"({ name = "brick", colour = "#b5533c", roundness = 0 }])");
    folder.write("dig.jsonl", R"({"op": "dig", "min": [2, -8, 2], "max": [4, 3, 5]}
      {"op": "dig", "cell": [8, 5, 8]}
      {"op": "place", "cell": [9, 4, 9], "material": "brick"})");
    folder.write("one.jsonl", R"({"op": "dig", "cell": [0, 0, 0]})");
  }

  Json hash_of(const std::string& world) const { return json("info " + world)["hash"]; }

  /// Layer 0 is turf, -1 to -6 are stone, and all below is bedrock.
  const std::string level = R"(region = { from = [-4, -8, -4], to = [12, 8, 12] }
    terrain.height = 0.5
    picture = { width = 64, height = 48 }
    materials = [{ name = "turf", colour = "#6aa84f", height = { min = 0 } },
                 { name = "bedrock", colour = "#333333", height = { max = -7 }, unbreakable = true },
                 { name = "stone" }, )";
};

TEST_F(Worlds, ApplyReportsTheYieldAndSaves) {
  const Json report = json("apply level.toml dig.jsonl -o w.tscape");
  EXPECT_EQ(report["edits"], 3);
  EXPECT_EQ(report["yield"], (Json{{"turf", 6}, {"stone", 36}}));
  EXPECT_EQ(report["blocked"], 12);
  EXPECT_EQ(hash_of("w.tscape"), report["hash"]);

  const Outcome again = run("apply w.tscape dig.jsonl --break-unbreakable");
  EXPECT_EQ(again.out, "Saved w.tscape: 3 edits, which removed 12 bedrock\n");
  EXPECT_EQ(json("info w.tscape")["edits"], 6);
  EXPECT_EQ(json("apply w.tscape dig.jsonl")["yield"], Json::object());

  const std::string bytes = contents(folder / "w.tscape");
  EXPECT_EQ(json("apply w.tscape one.jsonl -o copy.tscape")["yield"], (Json{{"turf", 1}}));
  EXPECT_TRUE(contents(folder / "w.tscape") == bytes);
  EXPECT_EQ(files().size(), 7U);
}

TEST_F(Worlds, AnyCommandTakesAWorldWhoseSourcesHaveGone) {
  folder.write("none.jsonl", "");
  const Json mesh = json("bake map.csv --spacing 4 -o a.obj")["hash"];
  ASSERT_TRUE(succeeds("apply map.csv none.jsonl --spacing 4 -o map.tscape"));
  ASSERT_TRUE(succeeds("apply level.toml dig.jsonl -o w.tscape"));
  const Json whole = json("check level.toml --wall --roundness 0")["volume"];
  folder.write("map.csv", "9,9\n9,9\n");
  std::filesystem::remove(folder / "level.toml");

  const std::string bytes = contents(folder / "w.tscape");
  EXPECT_EQ(json("bake map.tscape -o a.obj")["hash"], mesh);
  EXPECT_EQ(json("render w.tscape -o a.png")["width"], 64);
  EXPECT_EQ(json("render w.tscape -o a.png --width 32")["width"], 32);
  for (const std::string mesher :
       {"tiles", "surface-nets", "marching-cubes", "columns", "planes"}) {
    EXPECT_EQ(json("check w.tscape --mesher " + mesher)["faults"], Json::object()) << mesher;
  }
  EXPECT_NEAR(json("check w.tscape --wall --roundness 0")["volume"], whole.get<double>() - 41,
              0.01);
  const Json part = json("info w.tscape --region 0,0,0:4,4,4 --mesher planes");
  EXPECT_EQ(part["region"]["to"], Json({4, 4, 4}));
  EXPECT_EQ(part["mesher"], "planes");
  EXPECT_EQ(part["hash"], hash_of("w.tscape"));
  for (const std::string flag : {"--seed", "--voxel", "--base", "--spacing"}) {
    expect_refusal("bake w.tscape -o b.obj " + flag + " 2", flag + " cannot change a saved world");
  }
  EXPECT_TRUE(contents(folder / "w.tscape") == bytes);
}

TEST_F(Worlds, FlagsAreSavedAndTheRegionIsNoPartOfTheContent) {
  ASSERT_TRUE(succeeds("apply small.toml one.jsonl -o a.tscape"));
  ASSERT_TRUE(succeeds("apply small.toml one.jsonl -o b.tscape --region 8,0,8:9,1,9 --wall"));
  EXPECT_EQ(hash_of("a.tscape"), hash_of("b.tscape"));
  EXPECT_EQ(json("info b.tscape")["wall"], true);
  EXPECT_TRUE(says(run("apply level.toml one.jsonl -o l.tscape --region 8,0,8:9,1,9").err,
                   "1 edit changed cells outside the region"));
  ASSERT_TRUE(succeeds("apply small.toml one.jsonl -o c.tscape --seed 5"));
  EXPECT_NE(hash_of("a.tscape"), hash_of("c.tscape"));
  ASSERT_TRUE(succeeds("apply a.tscape one.jsonl --mesher columns"));
  EXPECT_EQ(json("info a.tscape")["mesher"], "columns");
}

TEST_F(Worlds, NothingIsLost) {
  ASSERT_TRUE(succeeds("apply level.toml dig.jsonl -o w.tscape"));
  ASSERT_TRUE(succeeds("apply level.toml dig.jsonl -o w.tscape")) << "the same world again";
  const std::string bytes = contents(folder / "w.tscape");
  folder.write("bad.jsonl", contents(folder / "one.jsonl") + "\r\n\r\n{\"op\": \"dgi\"}");
  folder.write("notes.tscape", "my notes");
  expect_refusal("apply w.tscape bad.jsonl", "bad.jsonl: line 3: there is no op \"dgi\"");
  expect_refusal("apply level.toml bad.jsonl -o new/w.tscape", "line 3");
  expect_refusal("apply w.tscape absent.jsonl", "absent.jsonl: cannot be read");
  expect_refusal("apply absent.tscape one.jsonl", "absent.tscape: cannot be read");
  expect_refusal("apply level.toml one.jsonl", "-o world.tscape");
  expect_refusal("apply level.toml one.jsonl -o level.toml", "must end in .tscape");
  expect_refusal("apply level.toml one.jsonl -o w.tscape", "already holds another world");
  expect_refusal("apply level.toml one.jsonl -o notes.tscape --force", "not a Tilescape world");
#ifndef _WIN32
  expect_refusal("apply w.tscape one.jsonl", "w.tscape: cannot be saved", "ulimit -f 8;");
  expect_refusal("apply level.toml one.jsonl -o w.tscape --force", "cannot be saved",
                 "ulimit -f 8;");
#endif
  {
    const auto game = SaveFile::open(folder / "w.tscape");
    // Reading the file by other means must not loosen the writer's hold.
    EXPECT_TRUE(contents(folder / "w.tscape") == bytes);
    expect_refusal("apply w.tscape one.jsonl", "w.tscape: is open in another writer");
    EXPECT_EQ(json("info w.tscape")["edits"], 3);
  }
  ASSERT_TRUE(succeeds("apply level.toml one.jsonl -o w.tscape --force"));
  EXPECT_EQ(json("info w.tscape")["edits"], 1);
}

TEST_F(Worlds, AdoptKeepsTheEditsOnANewerRecipe) {
  folder.write("newer.toml", level + "{ name = 'adobe', colour = '#cc9966' }]");
  ASSERT_TRUE(succeeds("apply level.toml dig.jsonl -o w.tscape"));
  expect_refusal("adopt w.tscape newer.toml", "the edits use \"brick\"");
  expect_refusal("adopt w.tscape newer.toml --rename brik=adobe", "did you mean \"brick\"");
  expect_refusal("adopt w.tscape level.toml --voxel 2", "voxels of 1 m");
  expect_refusal("adopt newer.toml w.tscape", "give the .tscape first");
  EXPECT_EQ(json("adopt --rename brick=adobe w.tscape newer.toml")["edits"], 3);
  folder.write("take.jsonl", R"({"op": "dig", "min": [2, 0, 2], "max": [4, 1, 5]}
    {"op": "dig", "cell": [9, 4, 9]})");
  EXPECT_EQ(json("apply w.tscape take.jsonl")["yield"], (Json{{"adobe", 1}}));
}

}  // namespace
}  // namespace tilescape::test
