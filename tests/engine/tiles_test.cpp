#include <set>
#include <tuple>

#include "meshing.hpp"

namespace tilescape::test {
namespace {

struct Ground {
  const char* name;
  Recipe (*scene)(std::uint64_t seed);
  bool smooth;
  bool rough;
};

void PrintTo(const Ground& ground, std::ostream* out) {
  *out << ground.name;
}

class TileShape : public testing::TestWithParam<Ground> {};

TEST_P(TileShape, MeetsItsFigures) {
  const Ground& ground = GetParam();
  InlineExecutor executor;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const Recipe recipe = ground.scene(seed);
    const TileFigures tiles = measure_tiles(surfaces_of(recipe), recipe.density, {}, executor);
    EXPECT_GT(tiles.tiles, 10000U);
    EXPECT_LE(tiles.worst_side_ratio, 2.5);
    EXPECT_GE(tiles.square_share, ground.rough ? 0.92 : 0.95);
    EXPECT_LE(tiles.area_ratio, ground.rough ? 2.5 : 2.25);
    EXPECT_LE(tiles.distance_p99, ground.rough ? 0.3 : 0.25);
    EXPECT_TRUE(!ground.smooth || tiles.neighbour_angle_p99 <= 8.0) << tiles.neighbour_angle_p99;
    EXPECT_EQ(tiles.folded_tiles.count, 0U);
  }
}

INSTANTIATE_TEST_SUITE_P(Grounds, TileShape,
                         testing::Values(Ground{"sphere", scenes::sphere, true, false},
                                         Ground{"gentle_hills", scenes::gentle_hills, true, false},
                                         Ground{"cliffs", scenes::cliffs, false, false},
                                         Ground{"caves", scenes::caves, false, false},
                                         Ground{"rough", scenes::rough_ground, false, true}));

TEST(Tiles, ThereIsOneQuadForEachFaceBetweenSolidAndAir) {
  const Recipe recipe{.density = scenes::white_noise(1, 4), .region = {Cell(-5), Cell(6)}};
  using Key = std::tuple<int, int, int, Side>;
  std::multiset<Key> expected;
  Sampler sampler;
  for (int i = 0; i < 11 * 11 * 11 * 6; ++i) {
    const Cell cell = Cell(i % 11, i / 11 % 11, i / 121 % 11) - 5;
    const auto side = static_cast<Side>(i / 1331);
    if (sampler.sample(recipe.density, cell) > 0 &&
        sampler.sample(recipe.density, recipe.grid.neighbour(cell, side)) <= 0) {
      expected.emplace(cell.x, cell.y, cell.z, side);
    }
  }
  std::multiset<Key> found;
  for (const Surface& surface : surfaces_of(recipe)) {
    for (const Face& face : surface.faces) {
      const Cell owner = surface.owner(face);
      EXPECT_EQ(face.corners, 4);
      EXPECT_EQ(chunk_of(owner), chunk_of(surface.origin));
      found.emplace(owner.x, owner.y, owner.z, face.side);
    }
  }
  EXPECT_EQ(found, expected);
}

TEST(Tiles, RoundnessZeroGivesCubes) {
  const Recipe recipe{.density = only({{0, 0, 0}, {1, 0, 0}, {1, 1, 0}}),
                      .region = {Cell(-3), Cell(4)},
                      .mesher = tiles_mesher({.roundness = 0})};
  const TopologyAudit audit = expect_sound(recipe);
  EXPECT_EQ(audit.faces, 14U);
  EXPECT_DOUBLE_EQ(audit.volume, 3.0);
  for (const Surface& surface : surfaces_of(recipe)) {
    for (const Face& face : surface.faces) {
      EXPECT_EQ(face_normal(surface, face), vec3(recipe.grid.neighbour(Cell(0), face.side)));
    }
  }
}

TEST(Tiles, AnyRoundnessAboveZeroIsManifoldAfterWelding) {
  for (const float roundness : {1e-9F, 0.01F, 0.5F}) {
    expect_sound({.density = scenes::white_noise(2, 4),
                  .region = {Cell(-10), Cell(10)},
                  .mesher = tiles_mesher({.roundness = roundness})});
  }
}

TEST(Tiles, WhiteNoiseFoldsNoTile) {
  const Recipe recipe{.density = scenes::white_noise(3, 100000), .region = {Cell(-16), Cell(16)}};
  InlineExecutor executor;
  EXPECT_EQ(measure_tiles(surfaces_of(recipe), recipe.density, {}, executor).folded_tiles.count,
            0U);
}

TEST(Meshers, AWrongNameOrOptionIsExplained) {
  EXPECT_EQ(make_mesher("surface_net").error().message,
            R"(there is no mesher "surface_net"; did you mean "surface-nets"?)");
  EXPECT_EQ(make_mesher("tiles", {.roundness = 1.5F}).error().message,
            "roundness must be from 0 to 1, not 1.5");
}

}  // namespace
}  // namespace tilescape::test
