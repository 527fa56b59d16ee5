#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "program.hpp"

namespace tilescape::test {
namespace {

using Json = nlohmann::json;
using Point = std::array<double, 3>;

/// The least and the greatest coordinates of an OBJ file's vertices.
std::pair<Point, Point> extent_of_obj(const std::filesystem::path& path) {
  constexpr double far = std::numeric_limits<double>::infinity();
  Point low{far, far, far};
  Point high{-far, -far, -far};
  std::ifstream file(path);
  for (std::string word; file >> word;) {
    for (int axis = 0; word == "v" && axis < 3; ++axis) {
      double value = 0.0;
      file >> value;
      low[axis] = std::min(low[axis], value);
      high[axis] = std::max(high[axis], value);
    }
  }
  return {low, high};
}

std::pair<int, int> size_of_png(const std::string& png) {
  const auto at = [&png](int offset) {
    return static_cast<unsigned char>(png.at(offset)) * 256 +
           static_cast<unsigned char>(png.at(offset + 1));
  };
  return {at(18), at(22)};
}

/// A volume of 4 x 4 x 4, solid at (1, 1, 1) and (2, 2, 1): two voxels that touch along an edge.
std::string diagonal_voxels() {
  std::string bytes;
  for (int i = 0; i < 64; ++i) {
    const auto bits = std::bit_cast<std::uint32_t>(i == 21 || i == 26 ? 1.0F : -1.0F);
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(bits >> shift);
  }
  return bytes;
}

TEST_F(Program, GivesHelpAndItsVersion) {
  const Outcome version = run("--version");
  EXPECT_EQ(version.status, 0);
  EXPECT_EQ(version.out.substr(0, version.out.find_first_of("\r\n")),
            "tilescape " TILESCAPE_VERSION);
  EXPECT_TRUE(says(run("--help").out, "tilescape new island"));
}

TEST_F(Program, TheManualHasEveryFlagThatHelpShows) {
  const std::string manual = contents(TILESCAPE_SOURCE "/docs/commands.md");
  int flags = 0;
  for (const std::string command : {"new", "render", "bake", "check", "info"}) {
    std::istringstream help(run(command + " --help").out);
    for (std::string word; help >> word;) {
      if (!word.starts_with("--")) continue;
      EXPECT_NE(manual.find(word), std::string::npos) << word;
      ++flags;
    }
  }
  EXPECT_GT(flags, 50);
}

TEST_F(Program, NewWritesARecipeAndKeepsAnExistingFile) {
  ASSERT_TRUE(succeeds("new hills -o a.toml"));
  const std::string hills = contents(folder / "a.toml");
  EXPECT_TRUE(says(hills, "wavelength = 160"));
  EXPECT_TRUE(says(run("new hills").out, "wavelength = 160"));

  expect_refusal("new caves -o a.toml", "--force");
  EXPECT_EQ(contents(folder / "a.toml"), hills);
  EXPECT_TRUE(succeeds("new caves -o a.toml --force"));
  EXPECT_EQ(json("info a.toml")["materials"][1]["properties"]["hardness"], 3);
}

TEST_F(Program, HillsIsTheBenchmarksWorkload) {
  ASSERT_TRUE(succeeds("new hills -o hills.toml"));
  const Json report = json("bake hills.toml -o hills.stl --mesher surface-nets");
  EXPECT_EQ(report["chunks"], 8 * 8 * 6);
  EXPECT_NEAR(report["surface_chunks"].get<double>(), 190, 25);
  EXPECT_NEAR(report["triangles"].get<double>() / report["surface_chunks"].get<double>(), 2500,
              400);
}

TEST_F(Program, InfoDescribesEachKindOfInput) {
  const Json recipe = json("info small.toml --seed -3 --voxel 2 --mesher surface-nets");
  EXPECT_EQ(recipe["kind"], "recipe");
  EXPECT_EQ(recipe["seed"], -3);
  EXPECT_EQ(recipe["mesher"], "surface-nets");
  EXPECT_EQ(recipe["region"], (Json{{"from", {0, -8, 0}}, {"to", {20, 8, 20}}}));

  const Json map = json("info map.csv --spacing 4,2.5 --height-range -10:50");
  EXPECT_EQ(map["width"], 3);
  EXPECT_EQ(map["height"], 2);
  EXPECT_EQ(map["min"], 1.5);
  EXPECT_EQ(map["max"], 6.5);
  EXPECT_EQ(map["voids"], 0);
  EXPECT_EQ(map["spacing"], (Json{4, 2.5}));
  EXPECT_EQ(map["height_range"], (Json{-10, 50}));
  EXPECT_EQ(map["voxel"], 2.5);
  EXPECT_EQ(json("info --height-range=-10:50 --spacing=4,2.5 map.csv"), map);
  EXPECT_TRUE(says(run("info map.csv").out, "3 x 2"));

  folder.write("two.bin", diagonal_voxels());
  const Json volume = json("info two.bin --size 4x4x4");
  EXPECT_EQ(volume["size"], (Json{4, 4, 4}));
  EXPECT_EQ(volume["min"], -1);

  folder.write("two.r16", std::string("\1\2\1\3", 4));
  EXPECT_EQ(json("info two.r16 --size 2x1 --byte-order big")["max"], 0x0103);
  EXPECT_EQ(json("info two.r16 --size 1x2 --byte-order little")["max"], 0x0301);
}

TEST_F(Program, BakeReportsWhatItWrote) {
  const Outcome outcome = run("bake small.toml -o made/here/a.stl --json");
  EXPECT_EQ(outcome.err, "");
  const Json report = Json::parse(outcome.out);
  EXPECT_EQ(report["chunks"], 8);
  EXPECT_GE(report["surface_chunks"], 4);
  EXPECT_EQ(std::filesystem::file_size(folder / "made/here/a.stl"),
            84 + 50 * report["triangles"].get<std::size_t>());
  const std::string hash = report["hash"];
  EXPECT_EQ(hash.size(), 16U);
  EXPECT_EQ(hash.find_first_not_of("0123456789abcdef"), std::string::npos);
  for (const char* stage : {"sample", "mesh", "finish", "write"}) {
    EXPECT_TRUE(report["seconds"].at(stage).is_number_float()) << stage;
  }
}

TEST_F(Program, BakeGivesTheSameBytesOnAnyNumberOfThreads) {
  for (const std::string name : {"a.glb", "a.obj", "a.stl"}) {
    const std::string bake = "bake small.toml --region -70,-16,-70:70,16,10 -o " + name;
    const Json one = json(bake + " --threads 1");
    const std::string bytes = contents(folder / name);
    EXPECT_EQ(json(bake + " --threads 4")["hash"], one["hash"]);
    EXPECT_TRUE(contents(folder / name) == bytes) << name;
  }
}

TEST_F(Program, EachTerrainFlagChangesTheMesh) {
  std::set<std::string> meshes;
  const auto flags = {
      "",          "--seed 1",        "--mesher surface-nets", "--mesher marching-cubes",
      "--voxel 2", "--roundness 0.5", "--no-outline"};
  for (const char* flag : flags) {
    EXPECT_EQ(run(fmt::format("bake small.toml -o a.glb {}", flag)).status, 0) << flag;
    meshes.insert(contents(folder / "a.glb"));
  }
  EXPECT_EQ(meshes.size(), flags.size());
}

TEST_F(Program, ARegionTakesNegativeNumbers) {
  const std::string bake = "bake small.toml -o a.obj --mesher marching-cubes --voxel 0.5 --region";
  EXPECT_EQ(json(bake + " -32,-20,-8:-2,20,6")["hash"], json(bake + "=-32,-20,-8:-2,20,6")["hash"]);
  const auto [low, high] = extent_of_obj(folder / "a.obj");
  EXPECT_EQ((std::array{low[0], low[2], high[0], high[2]}), (std::array{-16.0, -4.0, -1.0, 3.0}));
}

TEST_F(Program, AnEmptyRegionIsAValidFileAndANote) {
  const Outcome outcome = run("bake small.toml -o a.stl --region 0,100,0:8,108,8 --json");
  EXPECT_EQ(Json::parse(outcome.out)["triangles"], 0);
  EXPECT_TRUE(says(outcome.err, "no surface"));
  EXPECT_EQ(contents(folder / "a.stl").size(), 84U);
}

TEST_F(Program, ARecipeFindsItsFilesBesideItself) {
  std::filesystem::create_directory(folder / "game");
  folder.write("game/a.toml", R"(mesher = "marching-cubes"
    terrain.height = { type = "heightmap", file = "../map.csv", spacing = 10, scale = 10 })");
  ASSERT_TRUE(succeeds("bake game/a.toml -o a.obj"));
  const auto [low, high] = extent_of_obj(folder / "a.obj");
  EXPECT_EQ(low, (Point{0, 15, 0}));
  EXPECT_EQ(high, (Point{20, 65, 10}));

  folder.write("game/two.bin", diagonal_voxels());
  folder.write("game/b.toml",
               "terrain.add = { type = 'volume', file = 'two.bin', size = [4, 4, 4] }");
  EXPECT_EQ(json("bake game/b.toml -o a.obj")["triangles"], 24);
}

TEST_F(Program, CheckPassesSoundMeshesAndFailsOthers) {
  for (const std::string mesher : {"tiles", "surface-nets", "marching-cubes"}) {
    const Json report = json("check small.toml --mesher " + mesher);
    EXPECT_EQ(report["ok"], true) << report;
    EXPECT_GT(report["faces"], 1500);
  }
  const Json tiles = json("check small.toml");
  EXPECT_GT(tiles["square_share"], 0.9);
  EXPECT_LT(tiles["worst_side_ratio"], 2.5);
  EXPECT_TRUE(says(run("check small.toml").out, "square tiles"));

  folder.write("two.bin", diagonal_voxels());
  EXPECT_EQ(json("check two.bin --size 4x4x4")["faults"], Json::object());
  const std::string cubes = "check two.bin --size 4x4x4 --roundness 0";
  EXPECT_EQ(json(cubes, 1)["faults"]["touching_edges"]["count"], 1);
  EXPECT_TRUE(says(run(cubes).out, "Fault: touching edges: 1"));
}

TEST_F(Program, RenderTakesItsSizeFromFlagsOrTheRecipe) {
  const Json top = json("render small.toml -o a.png --view top --tile-pixels 2");
  EXPECT_EQ(size_of_png(contents(folder / "a.png")), std::pair(80, 80));
  EXPECT_EQ(top["width"], 80);

  folder.write("b.toml", contents(folder / "small.toml") + "\n[picture]\nwidth = 48\nheight = 20");
  ASSERT_TRUE(succeeds("render b.toml -o a.png --height 30"));
  EXPECT_EQ(size_of_png(contents(folder / "a.png")), std::pair(48, 30));
}

TEST_F(Program, PictureFlagsAndKeysAgree) {
  const std::string size = " --width 64 --height 48";
  ASSERT_TRUE(succeeds("render small.toml -o plain.png" + size));
  ASSERT_TRUE(
      succeeds("render small.toml -o flags.png --azimuth -20 --elevation 50 --field-of-view 70 "
               "--zoom 1.5 --target -1,2,30 --sun-azimuth 10 --sun-elevation 15" +
               size));
  folder.write("b.toml", contents(folder / "small.toml") + R"(
    [picture]
    azimuth = -20
    elevation = 50
    field_of_view = 70
    zoom = 1.5
    target = [-1, 2, 30]
    sun_azimuth = 10
    sun_elevation = 15)");
  ASSERT_TRUE(succeeds("render b.toml -o keys.png" + size));
  EXPECT_TRUE(contents(folder / "flags.png") == contents(folder / "keys.png"));
  EXPECT_FALSE(contents(folder / "flags.png") == contents(folder / "plain.png"));
}

TEST_F(Program, EveryRealHeightmapIsSaneTerrainWithNoFlags) {
  REQUIRE_TEST_DATA();
  int maps = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(data_file("heightmaps"))) {
    if (!entry.is_regular_file()) continue;
    SCOPED_TRACE(entry.path().string());
    const std::string input = '"' + entry.path().string() + '"';
    const Json info = json("info " + input);
    const Json& from = info["region"]["from"];
    const Json& to = info["region"]["to"];
    // Neither flattened nor a field of spikes.
    const double relief =
        info["height_range"][1].get<double>() - info["height_range"][0].get<double>();
    const double voxel = info["voxel"];
    const double side = std::max(to[0].get<int>(), to[2].get<int>()) * voxel;
    EXPECT_GT(relief, side / 200.0);
    EXPECT_LT(relief, side * 2.0);

    const std::string corner = fmt::format("0,{},0:24,{},24", from[1].dump(), to[1].dump());
    ASSERT_EQ(run(fmt::format("bake {} -o a.obj --region {}", input, corner)).status, 0);
    const auto [low, high] = extent_of_obj(folder / "a.obj");
    EXPECT_NEAR(high[0] - low[0], 24 * voxel, voxel);
    EXPECT_GE(low[1], info["height_range"][0].get<double>() - voxel);
    EXPECT_LE(high[1], info["height_range"][1].get<double>() + voxel);
    ++maps;
  }
  EXPECT_GE(maps, 17);
}

TEST_F(Program, TilesKeepTheirShapeOnRealHeightmaps) {
  REQUIRE_TEST_DATA();
  for (const char* name : {"dem_landscape.tif", "dem_unfinished.tif", "gameplay_256x256.r16",
                           "derived/landscape_gray16.png", "derived/landscape_200x125_le.r32"}) {
    const Json verdict =
        json(fmt::format(R"(check "{}")", (data_file("heightmaps") / name).string()));
    EXPECT_LE(verdict["worst_side_ratio"].get<double>(), 2.5) << name;
    EXPECT_EQ(verdict["folded_tiles"], 0) << name;
  }
}

TEST_F(Program, ATableWithNoSpacingIsInMetresUnlessThatIsAbsurd) {
  folder.write("ramp.csv", "5,5.5,6\n5,5.5,6\n");
  EXPECT_EQ(json("info ramp.csv")["spacing"], Json({1.0, 1.0}));
  folder.write("spike.csv", "5,45,5\n5,25,5");
  EXPECT_EQ(json("info spike.csv")["spacing"], Json({100.0, 100.0}));
  EXPECT_TRUE(says(run("info spike.csv").err, "cut off"));
}

TEST_F(Program, AnEncodingDecidesHowColoursAreRead) {
  REQUIRE_TEST_DATA();
  const std::string info =
      fmt::format(R"(info "{}" --encoding )",
                  data_file("heightmaps/derived/landscape_terrain_rgb.png").string());
  EXPECT_NEAR(json(info + "terrain-rgb")["max"].get<double>(), 921.4, 0.01);
  EXPECT_LT(json(info + "terrarium")["max"], -30000);
}

}  // namespace
}  // namespace tilescape::test
