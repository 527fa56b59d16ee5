#include <map>

#include "edits/editing.hpp"
#include "tilescape/finish/water.hpp"

namespace tilescape::test {
namespace {

class Water : public MesherTest {};
class WaterInCaves : public MesherTest {};

std::vector<Surface> water_of(const Snapshot& world) {
  std::vector<Surface> surfaces = baked(world);
  std::erase_if(surfaces, [](const Surface& surface) { return surface.part != Part::water; });
  return surfaces;
}

/// In square cells, for the faces on one side.
double area_of(std::span<const Surface> surfaces, Side side) {
  double area = 0.0;
  for (const Surface& surface : surfaces) {
    for (const Face& face : surface.faces) {
      EXPECT_EQ(face.role, Role::water);
      const auto at = [&](unsigned k) { return dvec3(surface.positions[surface.vertex(face, k)]); };
      for (unsigned k = 2; face.side == side && k < face.corners; ++k) {
        area += glm::dot(glm::cross(at(k - 1) - at(0), at(k) - at(0)),
                         dvec3(Grid{}.neighbour(Cell(0), side))) /
                2;
      }
    }
  }
  return area;
}

/// By the (x, z) of each vertex that faces up, in cells. Chunks that share one must agree on it.
std::map<std::pair<double, double>, float> depths_of(std::span<const Surface> surfaces) {
  std::map<std::pair<double, double>, float> depths;
  for (const Surface& surface : surfaces) {
    for (std::size_t i = 0; i < surface.positions.size(); ++i) {
      if (surface.normals[i].y != 1.0F) continue;
      const dvec3 at = Grid{}.to_metres(surface.origin, surface.positions[i]);
      EXPECT_EQ(depths.emplace(std::pair(at.x, at.z), surface.depths[i]).first->second,
                surface.depths[i]);
    }
  }
  return depths;
}

/// Land 10 m high where x > 0, and a bed 5 m deep elsewhere.
FieldPtr coast() {
  return fields::ground(fields::curve(fields::coordinate(0), {{-1, -5}, {1, 10}}).value());
}

TEST_P(Water, CoversADrownedMapExactlyAndIsClosedByItsWall) {
  for (const int far : {0, 1 << 29}) {
    Recipe recipe = recipe_of(fields::ground(fields::constant(-1.75F)),
                              {{far - 20, -9, -7}, {far + 25, 9, 30}});
    recipe.grid = Grid::square(0.5).value();
    recipe.sea = Sea{.level = 0.125};
    const std::vector<Surface> water = water_of(recipe);
    EXPECT_EQ(area_of(water, Side::up), 45 * 37);
    EXPECT_EQ(area_of(water, Side::west), 0);
    for (const auto& [place, depth] : depths_of(water)) ASSERT_EQ(depth, 1.875F);
    for (const vec3 position : water[0].positions) ASSERT_EQ(position.y, 0.25F);

    recipe.wall = mesher_->traits().seals;
    if (!recipe.wall) continue;
    expect_sound(recipe);
    // It is 3.75 cells deep, and runs 0.75 further behind the wall.
    const std::vector<Surface> walled = water_of(recipe);
    for (const Side side : {Side::west, Side::east})
      EXPECT_NEAR(area_of(walled, side), 37 * 4.5, 0.2);
    for (const Side side : {Side::north, Side::south})
      EXPECT_NEAR(area_of(walled, side), 45 * 4.5, 0.2);
  }
}

TEST_P(Water, CoversAllTheGroundThatIsDrawnBelowIt) {
  Recipe recipe = with_mesher(scenes::gentle_hills(2));
  recipe.region = {{-40, -20, -40}, {40, 20, 40}};
  recipe.sea = Sea{.level = 0.3};
  const auto depths = depths_of(water_of(recipe));
  const World world = loaded(recipe);
  std::array<int, 2> counts{};
  for_each_cell({{-39, 0, -39}, {39, 1, 39}}, [&](Cell cell) {
    const double ground = world.ground().under({cell.x, 50, cell.z}).value().point.y;
    const auto found = depths.find({cell.x, cell.z});
    if (ground < 0.3) {
      ASSERT_NE(found, depths.end());
      ASSERT_NEAR(found->second, 0.3 - ground, 0.3);
    }
    ASSERT_TRUE(ground < 1.6 || found == depths.end());
    ++counts[ground < 0.3 ? 1 : 0];
  });
  EXPECT_GT(std::min(counts[0], counts[1]), 500);
}

TEST_P(WaterInCaves, FillsASeaCaveButNotOneBehindAThinWall) {
  const auto with_cave = [&](double from) {
    const FieldPtr cave = fields::box({from + 45, 0, 0}, {90, 7, 5}, 0);
    Recipe recipe = recipe_of(fields::subtract(coast(), cave), {{-8, -8, -8}, {100, 16, 8}});
    recipe.sea = Sea{.level = 0.2};
    return depths_of(water_of(recipe));
  };
  // The cell at x = 0 is the only rock between the two.
  const auto sealed = with_cave(0.5);
  EXPECT_TRUE(sealed.contains({-3, 0}));
  EXPECT_EQ(sealed.rbegin()->first.first, 0);

  const auto open = with_cave(-2);
  EXPECT_NEAR(open.at({20, 0}), 3.7, 0.01);
  EXPECT_TRUE(open.contains({flood_reach, 0}));
  EXPECT_FALSE(open.contains({flood_reach + 1, 0}));
}

TEST(Seas, StayOutOfACavernOfAnyHeight) {
  const FieldPtr mountain = fields::ground(fields::constant(1200));
  Recipe recipe{.density = fields::subtract(mountain, fields::box({0, 490, 0}, {9, 1000, 9})),
                .region = {Cell(-16), Cell(16)},
                .sea = Sea{0.0}};
  EXPECT_TRUE(water_of(recipe).empty());
  recipe.density = fields::subtract(mountain, fields::box({0, 990, 0}, {9, 2000, 9}));
  EXPECT_FALSE(water_of(recipe).empty());
}

TEST_P(Water, StaysOutOfAPitUntilAChannelIsDugAndFollowsEveryEdit) {
  Recipe recipe = painted(recipe_of(coast(), {{-8, -8, -8}, {40, 16, 8}}));
  recipe.sea = Sea{.level = 0.2};
  World world = loaded(recipe);
  std::map<ivec3, Surface, LayerOrder> host;
  const auto depths = [&] {
    for (const auto& [chunk, part, surface] : world.take_changes()) {
      if (part != Part::water) continue;
      host.erase(chunk);
      if (surface) host[chunk] = *surface;
    }
    std::vector<Surface> water;
    water.reserve(host.size());
    for (const auto& entry : host) water.push_back(entry.second);
    EXPECT_EQ(hashes_of(water), hashes_of(water_of(world.snapshot())));
    return depths_of(water);
  };
  edit(world, Dig{Region{{33, -3, -2}, {38, 12, 3}}});
  edit(world, Dig{Region{{2, 0, 0}, {33, 2, 1}}});
  EXPECT_FALSE(depths().contains({35, 0}));
  edit(world, Dig{Region{{-1, 0, 0}, {2, 2, 1}}});
  EXPECT_NEAR(depths().at({35, 0}), 3.7, 0.01);
  EXPECT_GT(world.ground().under({35, 5, 0}).value().distance, 8) << "water is not solid";
  edit(world, Dig{Cell(35, -4, 0)});
  EXPECT_NEAR(depths().at({35, 0}), 4.7, 0.01);
  edit(world, Place{Cell(10, 0, 0), brick});
  EXPECT_FALSE(depths().contains({35, 0}));
  world.undo();
  EXPECT_TRUE(depths().contains({35, 0}));

  std::mt19937 random(1);
  for (int i = 0; i < 25; ++i) {
    edit(world, random_edit(random, Cell{random() % 40, random() % 7, random() % 7} - 4));
    depths();
  }
  world.unload();
  EXPECT_EQ(std::ranges::count(world.take_changes(), Part::water, &ChunkChange::part), host.size());
}

INSTANTIATE_TEST_SUITE_P(Meshers, Water, testing::ValuesIn(mesher_names()), MesherTest::label);
INSTANTIATE_TEST_SUITE_P(Meshers, WaterInCaves,
                         MesherTest::all_where([](const MesherTraits& traits) {
                           return traits.solid_owners;
                         }),
                         MesherTest::label);

}  // namespace
}  // namespace tilescape::test
