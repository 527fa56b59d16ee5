#include <gtest/gtest.h>

#include "meshes/scenes.hpp"

namespace tilescape::test {
namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

Names names_in(const TempFolder& folder) {
  Names names;
  for (const auto& entry : fs::directory_iterator(folder.path())) {
    names.insert(entry.path().filename().string());
  }
  return names;
}

template <class T>
bool fails_with(const Result<T>& result, std::string_view file, std::string_view cause) {
  return !result && result.error().message.find(file) != std::string::npos &&
         result.error().message.find(cause) != std::string::npos;
}

class Formats : public testing::TestWithParam<std::string> {
 protected:
  TempFolder folder;
  std::string name = "my map." + GetParam();
  InlineExecutor executor;
};
INSTANTIATE_TEST_SUITE_P(All, Formats, testing::Values("glb", "obj", "STL"));

TEST_P(Formats, BytesDoNotDependOnThreadsOrBatches) {
  std::vector<Surface> surfaces(1);
  for (int i = 0; i < 5; ++i) {
    const auto more =
        block(i % 2 == 0 ? Shading::tiled : Shading::smooth, {(1 << 20) + 64 * i, 0, 0});
    surfaces.insert(surfaces.end(), more.begin(), more.end());
    surfaces.emplace_back();
  }
  const std::string expected = contents(written(folder / name, surfaces));
  BackwardsExecutor threads;
  for (const std::size_t batch : {1, 7, 100}) {
    fs::remove(folder / name);
    const auto writer = *open_mesh_writer(folder / name, {}, three_materials());
    for (std::size_t first = 0; first < surfaces.size(); first += batch) {
      const std::size_t count = std::min(batch, surfaces.size() - first);
      ASSERT_TRUE(writer->add({&surfaces[first], count}, threads));
    }
    ASSERT_TRUE(writer->finish());
    EXPECT_TRUE(contents(folder / name) == expected) << "batches of " << batch;
  }
}

TEST_P(Formats, FinishingLeavesOnlyTheOutput) {
  written(folder / name, block(Shading::tiled));
  EXPECT_EQ(names_in(folder), GetParam() == "obj" ? (Names{name, "my map.mtl"}) : Names{name});
}

TEST_P(Formats, AnAbandonedWriterLeavesAnOlderFileAlone) {
  folder.write(name, "older");
  {
    const auto writer = *open_mesh_writer(folder / name, {}, three_materials());
    ASSERT_TRUE(writer->add(block(Shading::tiled), executor));
  }
  EXPECT_EQ(names_in(folder), Names{name});
  EXPECT_EQ(contents(folder / name), "older");
}

TEST_P(Formats, AnUnwritablePathFailsAtOnce) {
  fs::create_directory(folder / name);
  EXPECT_TRUE(fails_with(open_mesh_writer(folder / name, {}, {}), name, "cannot be written"));
}

TEST(Writer, AnUnknownFormatListsTheKnownOnes) {
  const TempFolder folder;
  EXPECT_TRUE(
      fails_with(open_mesh_writer(folder / "new/map.fbx", {}, {}), "map.fbx", ".glb, .obj"));
  EXPECT_EQ(names_in(folder), Names{});
}

TEST(Writer, AMaterialThatTheLookLacksIsRefused) {
  const TempFolder folder;
  InlineExecutor executor;
  for (const char* name : {"map.glb", "map.obj"}) {
    EXPECT_TRUE(fails_with(write_mesh(folder / name, block(Shading::tiled), {}, {}, executor), name,
                           "material 1"));
  }
  EXPECT_EQ(names_in(folder), Names{});
}

TEST(Writer, AnObjAndItsMtlAppearTogetherOrNotAtAll) {
  for (const char* blocked : {"map.obj", "map.mtl"}) {
    const TempFolder folder;
    {
      const auto writer = *open_mesh_writer(folder / "map.obj", {}, {});
      fs::create_directory(folder / blocked);
      EXPECT_TRUE(fails_with(writer->finish(), blocked, "cannot be written"));
    }
    EXPECT_EQ(names_in(folder), Names{blocked});
  }
}

TEST(Writer, TheGlbLimitIsExactAndIsMetEarly) {
  const TempFolder folder;
  InlineExecutor executor;
  const auto surfaces = block(Shading::tiled);
  const std::string whole = contents(written(folder / "map.glb", surfaces));
  const auto limited = [&](std::uint64_t limit) {
    return *open_mesh_writer(folder / "map.glb", {}, three_materials(), {.glb_limit = limit});
  };
  const auto write = [&](std::uint64_t limit) {
    const auto writer = limited(limit);
    return writer->add(surfaces, executor).and_then([&] { return writer->finish(); });
  };
  EXPECT_TRUE(write(whole.size()));
  EXPECT_TRUE(fails_with(write(whole.size() - 1), "map.glb", "smaller region"));
  EXPECT_TRUE(fails_with(limited(whole.size() / 2)->add(surfaces, executor), "map.glb", "larger"));
  EXPECT_EQ(names_in(folder), Names{"map.glb"});
  EXPECT_TRUE(contents(folder / "map.glb") == whole);
}

}  // namespace
}  // namespace tilescape::test
