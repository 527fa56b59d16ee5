#include <nlohmann/json.hpp>
#include <set>

#include "reading.hpp"
#include "tilescape/field/sampler.hpp"

namespace tilescape::test {
namespace {

namespace fs = std::filesystem;

fs::path heightmap(std::string_view name) {
  return data_file("heightmaps") / name;
}

bool can_be_read(const fs::path& path) {
  return TILESCAPE_GDAL != 0 || path.extension() != ".tif";
}

void expect_facts(const fs::path& path, nlohmann::json facts) {
  if (facts.contains("if_minus32768_is_void")) {
    facts.update(nlohmann::json(facts["if_minus32768_is_void"]));
  }
  const HeightmapFile file = must_read(path);
  ASSERT_EQ(file.map.size, ivec2(facts["width"].get<int>(), facts["height"].get<int>()));
  EXPECT_FLOAT_EQ(file.range.min, facts["min"].get<float>());
  EXPECT_FLOAT_EQ(file.range.max, facts["max"].get<float>());
  EXPECT_EQ(file.voids, facts.value("nodata_count", 0U));

  // Heights with no unit are scaled, so ask for the file's own range back.
  const Heightmap map =
      has_note(file, "no unit") ? must_read(path, {.height_range = file.range}).map : file.map;
  double sum = 0.0;
  for (const float height : map.heights) sum += std::isnan(height) ? 0.0 : height;
  const double mean = facts["mean"];
  EXPECT_NEAR(sum / static_cast<double>(map.heights.size() - file.voids), mean, mean * 1e-6);

  const auto expect_at = [&](int column, int row, float expected) {
    const float height = map.heights[row * map.size.x + column];
    const bool is_void = expected == -32768.0F || facts["nodata_value"] == expected;
    EXPECT_TRUE(is_void ? std::isnan(height) : height == expected)
        << height << " at " << column << ", " << row;
  };
  const ivec2 last = map.size - 1;
  for (int i = 0; i < 4; ++i) {
    expect_at(i % 2 * last.x, i / 2 * last.y, facts["corners_tl_tr_bl_br"][i]);
  }
  if (const auto probe = facts["probe_col_row_value"]; !probe.is_null()) {
    expect_at(probe[0], probe[1], probe[2]);
  }
}

std::vector<fs::path> all_heightmaps() {
  std::vector<fs::path> paths;
  for (const auto& entry : fs::recursive_directory_iterator(data_file("heightmaps"))) {
    if (entry.is_regular_file() && can_be_read(entry)) paths.push_back(entry);
  }
  return paths;
}

TEST(RealFiles, AgreeWithIndependentReaders) {
  REQUIRE_TEST_DATA();
  std::ifstream table(data_file("facts.tsv"));
  std::size_t checked = 0;
  for (std::string line; std::getline(table, line);) {
    const fs::path path = data_file(line.substr(0, line.find('\t')));
    if (!line.starts_with("heightmaps/") || !can_be_read(path)) continue;
    SCOPED_TRACE(path);
    EXPECT_TRUE(is_heightmap_path(path));
    expect_facts(path, nlohmann::json::parse(line.substr(line.rfind('\t') + 1)));
    ++checked;
  }
  EXPECT_EQ(checked, all_heightmaps().size());
}

TEST(RealFiles, HaveTheProportionsOfTerrainWithNoOptions) {
  REQUIRE_TEST_DATA();
  for (const fs::path& path : all_heightmaps()) {
    const HeightmapFile file = must_read(path);
    const dvec3 sides = file.map.extent().max - file.map.extent().min;
    const double steepness = sides.y / std::max(sides.x, sides.z);
    EXPECT_GT(steepness, 0.005) << path;
    EXPECT_LT(steepness, 0.21) << path;
    if (has_note(file, "a fifth")) {
      EXPECT_NEAR(steepness, 0.2, 1e-6) << path;
    }
  }
}

TEST(RealFiles, CutOffAnywhereAreRefused) {
  REQUIRE_TEST_DATA();
  const TempFolder folder;
  for (const fs::path& path : all_heightmaps()) {
    const std::string bytes = contents(path);
    for (const std::size_t length : {std::size_t{0}, std::size_t{7}, std::size_t{101},
                                     bytes.size() / 3 + 1, bytes.size() - 41}) {
      const auto cut = folder.write(path.filename().string(), bytes.substr(0, length));
      const bool only_names = path.extension() == ".csv" && length <= 101;
      const char* cause = only_names ? "no numbers" : "cut off";
      EXPECT_TRUE(refuses(cut, length == 0 ? "empty" : cause)) << length << " bytes";
    }
  }
}

TEST(RealFiles, DegreesBecomeGroundMetres) {
  REQUIRE_TEST_DATA();
  const dvec2 tile = must_read(heightmap("N42E001.hgt")).map.spacing;
  EXPECT_NEAR(tile.x, 68.5, 0.05);
  EXPECT_NEAR(tile.y, 92.6, 0.05);

  const HeightmapFile unnamed = must_read(heightmap("srtm_colorado_degrees.asc"));
  EXPECT_NEAR(unnamed.map.spacing.x, 71.0, 0.05);
  EXPECT_NEAR(unnamed.map.spacing.y, 92.5, 0.05);
  EXPECT_TRUE(has_note(unnamed, "taken as degrees"));
  EXPECT_EQ(must_read(heightmap("west_bijou_gully.asc")).map.spacing, dvec2(3.0));
}

TEST(RealFiles, ATileKeepsItsLatitudeWhileItsNameShowsIt) {
  REQUIRE_TEST_DATA();
  const TempFolder folder;
  const std::string bytes = contents(heightmap("N42E001.hgt"));
  const auto path = folder.path() / from_utf8("Pyrénées n42e001 (1).HGT");
  ASSERT_TRUE(write_file(path, bytes));
  EXPECT_NEAR(must_read(path).map.spacing.x, 68.5, 0.05);
  EXPECT_NEAR(must_read(folder.write("S43W072.hgt", bytes)).map.spacing.x, 68.5, 0.05);

  const HeightmapFile renamed = must_read(folder.write("mountains.hgt", bytes));
  EXPECT_NEAR(renamed.map.spacing.x, 92.8, 0.05);
  EXPECT_TRUE(has_note(renamed, "--spacing"));
}

TEST(RealFiles, EverySixteenBitLevelSurvives) {
  REQUIRE_TEST_DATA();
  const auto path = heightmap("derived/landscape_gray16.png");
  const auto levels = [](const Heights& all) { return std::set(all.begin(), all.end()).size(); };
  const std::size_t stored = levels(heights_of(must_read(path, {.height_range = {{19, 65496}}})));
  EXPECT_GT(stored, 5000U);
  EXPECT_EQ(levels(heights_of(must_read(path))), stored);
}

TEST(RealFiles, RawFilesGiveUpTheirByteOrderAndSampleType) {
  REQUIRE_TEST_DATA();
  const TempFolder folder;
  const Heights expected = heights_of(must_read(heightmap("gameplay_256x256.r16")));
  const std::string swapped = contents(heightmap("derived/gameplay_256x256_be.r16"));
  const HeightmapFile square = must_read(folder.write("terrain.RAW", swapped));
  EXPECT_EQ(heights_of(square), expected);
  EXPECT_TRUE(has_note(square, "big-endian"));
  EXPECT_TRUE(has_note(square, "--size"));
  EXPECT_NE(heights_of(must_read(folder / "terrain.RAW", {.byte_order = ByteOrder::little})),
            expected);
  EXPECT_TRUE(refuses(folder.write("short.r16", swapped.substr(1)), "--size"));
  EXPECT_TRUE(refuses(folder / "short.r16", "--size", {.size = ivec2(256)}));

  std::string floats = contents(heightmap("derived/landscape_200x125_le.r32"));
  const auto path = folder.write("landscape.raw", floats);
  EXPECT_TRUE(refuses(path, "--size"));
  const HeightmapFile sized = must_read(path, {.size = ivec2(200, 125)});
  EXPECT_FLOAT_EQ(sized.map.heights[199], 43.6867752F);
  EXPECT_FALSE(has_note(sized, "--size"));
  EXPECT_TRUE(has_note(must_read(path, {.size = ivec2(125, 200)}), "--size 200x125"));
  for (auto i = floats.begin(); i != floats.end(); i += 4) std::reverse(i, i + 4);
  EXPECT_EQ(heights_of(must_read(folder.write("big_200x125.r32", floats))), heights_of(sized));
}

TEST(RealFiles, ColourTexturesAreNotTakenForPackedHeights) {
  REQUIRE_TEST_DATA();
  for (const char* name : {"kenney_dirt.png", "kenney_sand.png", "kenney_stone.png"}) {
    EXPECT_TRUE(refuses(data_file("textures") / name, "--encoding"));
  }
}

TEST(RealFiles, FilledVoidsHoldNoPitOrPeak) {
  REQUIRE_TEST_DATA();
  for (const char* name : {"N42E001.hgt", "west_bijou_gully.asc", "dem_unfinished.tif"}) {
    if (!can_be_read(name)) continue;
    const HeightmapFile file = must_read(heightmap(name));
    Heightmap filled = file.map;
    ASSERT_TRUE(fill_voids(filled));
    EXPECT_EQ(filled.range(), file.range) << name;
    const std::size_t width = filled.size.x;
    const Heights& h = filled.heights;
    for (std::size_t i = width; i + width < h.size(); ++i) {
      if (!std::isnan(file.map.heights[i])) {
        ASSERT_EQ(h[i], file.map.heights[i]);
      } else if (i % width != 0 && i % width != width - 1) {
        const auto [low, high] = std::minmax({h[i - 1], h[i + 1], h[i - width], h[i + width]});
        ASSERT_TRUE(h[i] > low - 0.1F && h[i] < high + 0.1F) << name << " sample " << i;
      }
    }
  }
}

TEST(RealFiles, TheSeaStaysExactlyZeroBetweenSamples) {
  REQUIRE_TEST_DATA();
  const HeightmapFile file = must_read(heightmap("N43E007.hgt"));
  const FieldPtr field = *fields::heightmap(file.map);
  const Lattice sea{{900, 0, 1200}, {34, 1, 34}, file.map.spacing.x};
  Heights heights(sea.count(), 1.0F);
  Sampler().sample(field, sea, heights);
  EXPECT_EQ(heights, Heights(sea.count(), 0.0F));
  EXPECT_EQ(field->bounds(sea.box()), (Interval{0.0F, 0.0F}));
}

}  // namespace
}  // namespace tilescape::test
