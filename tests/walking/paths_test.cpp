#include <cmath>
#include <numbers>

#include "support/says.hpp"
#include "worlds.hpp"

namespace tilescape::test {
namespace {

using Reason = NoPath::Reason;
constexpr double root2 = std::numbers::sqrt2;

tl::expected<Path, NoPath> path_on(const World& world, ivec2 from, ivec2 to,
                                   const PathOptions& options = {}) {
  return find_path(world.ground(), tile(world, from.x, from.y), tile(world, to.x, to.y), options);
}

Recipe with_materials(Recipe recipe) {
  recipe.look.materials = {stone(), {.name = "mud"}, {.name = "road"}};
  return recipe;
}

TEST(Paths, GoRoundATowerWithoutCuttingItsCorners) {
  const World world = loaded(board({"0000", "0#00", "0000", "0000"}));
  EXPECT_DOUBLE_EQ(path_on(world, {0, 0}, {2, 2})->cost, 4);
  EXPECT_DOUBLE_EQ(path_on(world, {0, 0}, {3, 3})->cost, 4 + root2);
  EXPECT_DOUBLE_EQ(path_on(world, {0, 0}, {3, 3}, {.diagonals = false})->cost, 6);

  const Path path = path_on(world, {0, 3}, {3, 3}).value();
  EXPECT_EQ(path.cells, (std::vector<Cell>{{0, 0, 3}, {1, 0, 3}, {2, 0, 3}, {3, 0, 3}}));
  EXPECT_LT(glm::distance(path.points[1], {1, 0, 3}), 0.002);
  EXPECT_EQ(path_on(world, {2, 2}, {2, 2})->cells.size(), 1U);
}

TEST(Paths, KeepToTheStepUpAndDown) {
  const World world = loaded(board({"04", "12", "11"}));
  for (const auto& [from, to] : {std::pair(ivec2(0), ivec2(1, 0)), {{1, 0}, {0, 0}}}) {
    EXPECT_DOUBLE_EQ(path_on(world, from, to, {.body = {.step = 1}})->cost, 1);
    EXPECT_DOUBLE_EQ(path_on(world, from, to, {.body = {.step = 0.99}})->cost, 3);
    EXPECT_DOUBLE_EQ(path_on(world, from, to, {.body = {.step = 0.5}})->cost, 3);
    EXPECT_EQ(path_on(world, from, to, {.body = {.step = 0.49}}).error().reason,
              Reason::unreachable);
  }
}

class Ramps : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Paths, Ramps, every_mesher);

TEST_P(Ramps, KeepToTheSlopeAndTakeOneStepForEachColumn) {
  // 35 degrees. On columns, most of its tiles are sliced between two voxels.
  const World world = loaded(profile({{-5, 0.2F}, {5, 7.2F}}), GetParam());
  const auto path = path_on(world, {-8, 0}, {8, 0}, {.body = {.step = 0.2, .slope = 45}});
  ASSERT_TRUE(path) << path.error().message;
  EXPECT_NEAR(path->cost, 16, 1e-9);
  EXPECT_EQ(path->cells.size(), 17U);
  EXPECT_EQ(path_on(world, {-8, 0}, {8, 0}, {.body = {.slope = 25}}).error().reason,
            Reason::unreachable);
}

TEST_P(Ramps, AreCrossedInAStraightLineWhicheverVoxelsOwnTheirFaces) {
  Recipe recipe = scenes::from_height(
      scenes::noise({.seed = 4, .wavelength = 18, .octaves = 2, .amplitude = 4}));
  recipe.region = {Cell(-12), Cell(12)};
  const World world = loaded(recipe, GetParam());
  for (int z = -10; z <= 10; ++z) {
    const Cell from = tile(world, -10, z);
    const Cell to = tile(world, 10, z);
    const ivec3 way = glm::abs(to - from);
    EXPECT_DOUBLE_EQ(find_path(world.ground(), from, to, {.diagonals = false})->cost,
                     way.x + way.z);
  }
}

TEST(Paths, EveryFragmentOfASlicedTileNamesIt) {
  // The tile at x = 0 runs from 0.25 to 0.95, so its centre is in the upper voxel.
  const World world = loaded(profile({{-5, -2.9F}, {5, 4.1F}}), "columns");
  for (const int layer : {0, 1}) {
    const Tile found = tile_at(world.ground(), {0, layer, 0}).value();
    EXPECT_EQ(found.cell, Cell(0, 1, 0));
    EXPECT_LT(glm::distance(found.centre, {0, 0.6, 0}), 1e-3);
    EXPECT_EQ(find_path(world.ground(), {0, layer, 0}, {0, 1 - layer, 0})->cost, 0);
  }
  EXPECT_FALSE(tile_at(world.ground(), {0, 2, 0}));
  EXPECT_FALSE(tile_at(world.ground(), {0, 1, 0}, 30));
}

TEST(Paths, NeedHeadroomAndSeeEachEditAtOnce) {
  World world = loaded(profile({{-3, 0.3F}, {-2.5F, 9}, {2.5F, 9}, {3, 0.3F}}));
  const auto across = [&](const Body& body = {}) {
    return path_on(world, {-6, 0}, {6, 0}, {body});
  };
  EXPECT_EQ(across().error().reason, Reason::unreachable);

  edit(world, Dig{Region{{-3, 1, 0}, {4, 2, 1}}});
  EXPECT_EQ(across().error().reason, Reason::unreachable);
  EXPECT_DOUBLE_EQ(across({.height = 0.7})->cost, 12);
  EXPECT_EQ(find_path(world.ground(), {-6, 0, 0}, {0, 0, 0}).error().reason,
            Reason::goal_not_standable);

  edit(world, Dig{Region{{-3, 2, 0}, {4, 3, 1}}});
  const Path path = across().value();
  EXPECT_DOUBLE_EQ(path.cost, 12);
  EXPECT_TRUE(is_followed(world, path));
  EXPECT_FALSE(across({.height = 2.1}));
  EXPECT_FALSE(across({.radius = 0.55}));

  edit(world, Place{Cell(0, 2, 0)});
  EXPECT_EQ(across().error().reason, Reason::unreachable);
  Character character = Character::create(path.points.front()).value();
  PathFollower follower(path);
  EXPECT_EQ(follower.advance(character, world.ground(), 4, 1), PathFollower::Progress::walking);
  EXPECT_EQ(follower.advance(character, world.ground(), 4, 2), PathFollower::Progress::blocked);
  EXPECT_EQ(path.cells[follower.next()], Cell(0, 0, 0));
  ASSERT_TRUE(world.undo());
  EXPECT_EQ(follower.advance(character, world.ground(), 4, 2), PathFollower::Progress::arrived);
}

TEST(Paths, TakeCostsFromMaterials) {
  World world = loaded(with_materials(board({"00000", "00000", "00000"})));
  edit(world, Paint{Region{{2, 0, 0}, {3, 1, 2}}, 1});
  const auto cost = [&](std::vector<double> costs) {
    return path_on(world, {0, 0}, {4, 0}, {.material_costs = std::move(costs)})->cost;
  };
  EXPECT_DOUBLE_EQ(cost({}), 4);
  EXPECT_DOUBLE_EQ(cost({1, 2}), 5);
  // Round the mud, and then also clear of its corners.
  EXPECT_DOUBLE_EQ(cost({1, 9}), 4 * root2);
  EXPECT_DOUBLE_EQ(cost({1, impassable}), 4 + 2 * root2);
}

TEST(Paths, TakeCostsFromTheCallerWhoSeesBothTiles) {
  const World world = loaded(board({"040", "000"}));
  const auto climbing = [&](const Step& step) {
    for (const Tile* end : {&step.from, &step.to}) {
      EXPECT_EQ(world.ground().face(end->face)->owner(), end->cell);
    }
    return step.cost + 5 * std::max(0.0, step.to.centre.y - step.from.centre.y);
  };
  EXPECT_DOUBLE_EQ(path_on(world, {0, 0}, {2, 0}, {.step_cost = climbing})->cost, 2 * root2);
  EXPECT_DOUBLE_EQ(path_on(world, {0, 0}, {1, 0}, {.step_cost = climbing})->cost, 6);
  EXPECT_DOUBLE_EQ(path_on(world, {1, 0}, {0, 0}, {.step_cost = climbing})->cost, 1);

  // A fence on one edge also closes the diagonals that pass its end.
  const auto fenced = [](const Step& step) {
    const bool crosses = step.from.cell.z == 1 && step.to.cell.z == 1 && step.to.cell.x == 1;
    return crosses ? impassable : step.cost;
  };
  EXPECT_DOUBLE_EQ(path_on(world, {0, 0}, {1, 1}, {.step_cost = fenced})->cost, 2);
}

TEST(Paths, SayWhyThereIsNone) {
  World world = loaded(profile({{0, 0}, {3, 20}}));
  const Ground& ground = world.ground();
  const Cell low = tile(world, -9, 0);
  const auto reason = [&](Cell from, Cell to, const PathOptions& options = {}) {
    return find_path(ground, from, to, options).error().reason;
  };
  EXPECT_EQ(reason(low + Cell(0, 3, 0), low), Reason::start_not_standable);
  EXPECT_EQ(reason(low, {2, 10, 0}), Reason::goal_not_standable);
  EXPECT_EQ(reason(low, tile(world, 9, 0)), Reason::unreachable);
  EXPECT_EQ(reason(low, tile(world, 9, 0), {.max_tiles = 50}), Reason::search_limit);
  EXPECT_EQ(reason(low, {500, 0, 0}), Reason::no_data);
  EXPECT_EQ(reason(Cell(std::numeric_limits<int>::max()), low), Reason::no_data);
  EXPECT_TRUE(says(find_path(ground, low, {2, 10, 0}).error().message, "goal (2, 10, 0)"));

  const Cell near = tile(world, -5, 0);
  EXPECT_EQ(reason(low, near, {.body = {.radius = 0}}), Reason::bad_options);
  EXPECT_EQ(reason(low, near, {.body = {.step = 2000}}), Reason::bad_options);
  EXPECT_EQ(reason(low, near, {.material_costs = {-1}}), Reason::bad_options);
  for (const double cost : {-1.0, std::nan(""), 0.5}) {
    EXPECT_EQ(
        reason(low, near, {.step_cost = [&](const Step&) { return cost; }, .least_step_cost = 1}),
        Reason::bad_options);
  }
  world.unload({low, low + 1});
  EXPECT_EQ(reason(low, near), Reason::no_data);
}

TEST(Paths, AreTheSameAtAnyScaleAndFarFromTheOrigin) {
  for (const auto& [from, scale] : {std::pair(-2, 1.0), {(1 << 24) - 2, 0.01}, {-(1 << 24), 500}}) {
    const World world = loaded(board({"02#04", "#4#44", "08660"}, {from, 0, from}, scale));
    const Body body{1.8 * scale, 0.3 * scale, 1.1 * scale};
    const auto path = path_on(world, ivec2(from), {from + 4, from}, {body});
    ASSERT_TRUE(path) << path.error().message;
    EXPECT_NEAR(path->cost / scale, 6 + root2, 1e-9);
    EXPECT_TRUE(is_followed(world, *path, body, frame, 4 * scale));
  }
}

/// With nothing but the board's digits: the least cost of each tile, relaxed until none changes.
std::vector<double> costs_by_hand(const std::vector<std::string>& rows, ivec2 start,
                                  const std::vector<double>& entering, bool diagonals) {
  const int side = static_cast<int>(rows.size());
  const auto open = [&](ivec2 a, ivec2 b) {
    return std::abs(rows[a.y][a.x] - rows[b.y][b.x]) <= 4 && entering[b.y * side + b.x] < endless;
  };
  std::vector<double> costs(entering.size(), endless);
  costs[start.y * side + start.x] = 0;
  for (std::vector<double> before; before != costs;) {
    before = costs;
    for (int i = 0; i < side * side * 9; ++i) {
      const ivec2 a(i / 9 % side, i / 9 / side);
      const ivec2 b = glm::clamp(a + ivec2(i % 3, i / 3 % 3) - 1, 0, side - 1);
      const bool round =
          open(a, {a.x, b.y}) && open({a.x, b.y}, b) && open(a, {b.x, a.y}) && open({b.x, a.y}, b);
      if (a.x != b.x && a.y != b.y ? !(diagonals && round) : !open(a, b)) continue;
      double& cost = costs[b.y * side + b.x];
      cost = std::min(
          cost, costs[a.y * side + a.x] + glm::length(dvec2(b - a)) * entering[b.y * side + b.x]);
    }
  }
  return costs;
}

TEST(Paths, OnRandomBoardsCostWhatTheirDigitsSay) {
  constexpr int side = 10;
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Dice dice(seed);
    std::vector<std::string> rows(side, std::string(side, '0'));
    for (int i = 0; i < side * side; ++i) rows[i / side][i % side] = "001234#"[dice.below(7)];
    rows[4][4] = '0';
    World world = loaded(with_materials(board(rows, {-5, 0, -5})));
    const PathOptions options{.diagonals = seed % 2 == 0, .material_costs = {1, 4, 0.3}};
    std::vector<double> entering;
    for_each_cell({{-5, 0, -5}, {5, 1, 5}}, [&](Cell cell) {
      const auto material = static_cast<MaterialId>(dice.below(3));
      edit(world, Paint{tile(world, cell.x, cell.z), material});
      entering.push_back(options.material_costs[material]);
    });

    const std::vector<double> costs = costs_by_hand(rows, {4, 4}, entering, options.diagonals);
    for (int i = 0; i < side * side; ++i) {
      const auto path = path_on(world, {-1, -1}, {i % side - 5, i / side - 5}, options);
      EXPECT_NEAR(path ? path->cost : -1, costs[i] < endless ? costs[i] : -1, 1e-9) << seed;
    }
  }
}

TEST(Paths, ThroughCavesCostWhatDijkstraFinds) {
  const World world = loaded(landscape(1, "tiles"));
  const PathOptions options{.step_cost =
                                [](const Step& step) {
                                  return step.length *
                                         (1 + (step.to.cell.x ^ step.from.cell.z) % 3);
                                },
                            .least_step_cost = 1};
  Dice dice(1);
  std::size_t under_a_roof = 0;
  const auto is_roofed = [&](dvec3 point) { return world.ground().cast({point, {0, 1, 0}}); };
  for (int round = 0; round < 4; ++round) {
    Cell start = dice.standable(world);
    while (round % 2 == 0 && !is_roofed(tile_at(world.ground(), start)->centre)) {
      start = dice.standable(world);
    }
    const Reach reach = reachable(world.ground(), start, 30, options).value();
    for (int i = 0; i < 6; ++i) {
      const Reach::Entry& goal = reach.tiles[dice.below(reach.tiles.size())];
      EXPECT_NEAR(find_path(world.ground(), start, goal.cell, options)->cost, goal.cost, 1e-8);
      under_a_roof += is_roofed(goal.point) ? 1 : 0;
    }
  }
  EXPECT_GT(under_a_roof, 5U);
}

}  // namespace
}  // namespace tilescape::test
