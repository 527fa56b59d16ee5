#include <algorithm>

#include "worlds.hpp"

namespace tilescape::test {
namespace {

/// As seen from above, with north up: positive if it runs counter-clockwise.
double area_within(const Loop& loop) {
  double area = 0;
  for (std::size_t i = 2; i < loop.size(); ++i) {
    area += glm::cross(loop[i - 1] - loop[0], loop[i] - loop[0]).y / 2;
  }
  return area;
}

double length_of(const Loop& loop) {
  double length = glm::distance(loop.back(), loop.front());
  for (std::size_t i = 1; i < loop.size(); ++i) length += glm::distance(loop[i - 1], loop[i]);
  return length;
}

/// The outline of the tiles marked 'x', largest loop first.
std::vector<Loop> outline_of(const World& world, const std::vector<std::string>& marks,
                             ivec2 corner = ivec2(0)) {
  std::vector<Cell> cells;
  for_each_cell({Cell(0), Cell(marks[0].size(), 1, marks.size())}, [&](Cell at) {
    if (marks[at.z][at.x] == 'x') cells.push_back(tile(world, corner.x + at.x, corner.y + at.z));
  });
  std::vector<Loop> loops = outline(world.ground(), cells);
  std::ranges::sort(loops, std::greater(), area_within);
  return loops;
}

TEST(Reach, HoldsTheTilesWithinABudgetAndTheWayToEach) {
  const World world = loaded(board({"00000", "00#00", "00000", "00000", "00000"}, Cell(0), 0.7));
  const PathOptions options{.diagonals = false};
  const Reach reach = reachable(world.ground(), {2, 0, 2}, 2.1, options).value();
  // Within three steps are all but the corners; less the tower, and the tile behind it.
  EXPECT_EQ(reach.tiles.size(), 25U - 4 - 2);
  EXPECT_TRUE(std::ranges::is_sorted(reach.tiles, {}, &Reach::Entry::cost));
  EXPECT_FALSE(reach.path_to({2, 0, 0}));

  const Path path = reach.path_to({1, 0, 0}).value();
  EXPECT_EQ(path.cells, (std::vector<Cell>{{2, 0, 2}, {1, 0, 2}, {1, 0, 1}, {1, 0, 0}}));
  EXPECT_NEAR(path.cost, 2.1, 1e-12);
  EXPECT_EQ(reachable(world.ground(), {2, 0, 2}, 0)->cells(), std::vector{Cell(2, 0, 2)});
  EXPECT_EQ(reachable(world.ground(), {2, 0, 2}, -1).error().reason, NoPath::Reason::bad_options);
}

TEST(Sight, PassesOverALowWallAndNotAHighOne) {
  World world = loaded(board({"00400", "00800"}));
  const Ground& ground = world.ground();
  EXPECT_TRUE(tiles_in_sight(ground, {0, 0, 0}, {4, 0, 0}));
  EXPECT_FALSE(tiles_in_sight(ground, {0, 0, 0}, {4, 0, 0}, 0.9));
  EXPECT_FALSE(tiles_in_sight(ground, {0, 0, 1}, {4, 0, 1}));
  EXPECT_TRUE(tiles_in_sight(ground, {0, 0, 1}, {4, 0, 1}, 50));
  EXPECT_TRUE(tiles_in_sight(ground, {0, 0, 1}, {0, 0, 1}));
  EXPECT_FALSE(tiles_in_sight(ground, {0, 0, 0}, {0, 3, 0}));
  // A point on the surface is seen; one in the rock, or where there is no data, is not.
  EXPECT_TRUE(in_sight(ground, {0, 1, 1}, {1.5, 1, 1}));
  EXPECT_FALSE(in_sight(ground, {0, 1, 1}, {2, 1, 1}));
  EXPECT_FALSE(in_sight(ground, {50, 1, 1}, {60, 1, 1}));

  edit(world, Dig{Cell(2, 2, 1)});
  EXPECT_TRUE(tiles_in_sight(ground, {0, 0, 1}, {4, 0, 1}));
}

TEST(Sight, IsSymmetricEvenWhereItGrazesCorners) {
  Dice dice(5);
  std::vector<std::string> rows(9, std::string(9, '0'));
  for (int i = 0; i < 81; ++i) rows[i / 9][i % 9] = "0000048#"[dice.below(8)];
  const World world = loaded(board(rows, Cell(0), 0.1));
  int seen = 0;
  for (int i = 0; i < 81 * 81; ++i) {
    const Cell a = tile(world, i % 9, i / 9 % 9);
    const Cell b = tile(world, i / 81 % 9, i / 729);
    const bool sees = tiles_in_sight(world.ground(), a, b, 0.1);
    ASSERT_EQ(sees, tiles_in_sight(world.ground(), b, a, 0.1));
    seen += sees ? 1 : 0;
  }
  EXPECT_GT(seen, 1000);
  EXPECT_LT(seen, 5500);
}

TEST(Outline, RunsRoundARingAndItsHoleAcrossFourChunks) {
  const World world = loaded(board({"0000", "0000", "0000", "0000"}, {-2, 0, -2}));
  const std::vector<Loop> loops = outline_of(world, {"xxx.", "x.x.", "xxx.", "...x"}, {-2, -2});
  ASSERT_EQ(loops.size(), 3U);
  EXPECT_EQ(area_within(loops[0]), 9);
  EXPECT_EQ(length_of(loops[0]), 12);
  EXPECT_EQ(area_within(loops[1]), 1);
  EXPECT_EQ(area_within(loops[2]), -1);
  EXPECT_TRUE(outline(world.ground(), std::vector{Cell(0, 5, 0)}).empty());
}

TEST(Outline, GoesUpAndDownTheStepsBetweenItsTiles) {
  const World world = loaded(board({"00000", "02#10", "00000"}));
  const std::vector<Loop> loops = outline_of(world, {".....", ".xxx.", "....."});
  ASSERT_EQ(loops.size(), 1U);
  EXPECT_EQ(area_within(loops[0]), 3);
  EXPECT_EQ(length_of(loops[0]), 8 + 2 * 3.5 + 2 * 3.75);
  EXPECT_EQ(length_of(outline_of(world, {"...", "..x"})[0]), 4);
}

TEST(Outline, KeepsATunnelApartFromTheHillAboveIt) {
  World world = loaded(profile({{0, 0.5F}, {0.5F, 6.5F}}));
  edit(world, Dig{Region{{0, 1, 0}, {5, 3, 1}}});
  const std::vector<Cell> cells{{-1, 0, 0}, {0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {1, 6, 0}, {2, 6, 0}};
  EXPECT_EQ(outline(world.ground(), cells).size(), 2U);
}

class Outlines : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Outline, Outlines, every_mesher);

TEST_P(Outlines, OfADiscOnRoughGroundAreOneLoopOnTheSurface) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Recipe recipe = scenes::from_height(
        scenes::noise({.seed = seed, .wavelength = 16, .octaves = 2, .amplitude = 4}));
    recipe.region = {Cell(-12), Cell(12)};
    const World world = loaded(recipe, GetParam());
    std::vector<Cell> cells;
    int columns = 0;
    for_each_cell(recipe.region, [&](Cell cell) {
      if (cell.x * cell.x + cell.z * cell.z > 64) return;
      if (tile_at(world.ground(), cell, 80)) cells.push_back(cell);
      columns += cell.y == 0 ? 1 : 0;
    });

    std::vector<Loop> loops = outline(world.ground(), cells, 80);
    // A voxel's triangles need not share edges, so one at the rim may be an island.
    if (world.recipe().mesher->traits().reach > 0) {
      std::erase_if(loops,
                    [](const Loop& loop) { return loop.size() == 3 && area_within(loop) > 0; });
    }
    ASSERT_EQ(loops.size(), 1U) << seed;
    EXPECT_NEAR(area_within(loops[0]), columns, 0.08 * columns);
    dvec3 last = loops[0].back();
    for (const dvec3 point : loops[0]) {
      const dvec3 middle = (last + point) / 2.0;
      EXPECT_TRUE(world.ground().nearest({middle, middle, 1e-4}));
      last = point;
    }
  }
}

}  // namespace
}  // namespace tilescape::test
