// Seeded walks and paths over real terrain, on each mesher that seals.

#include <cstdlib>

#include "worlds.hpp"

namespace tilescape::test {
namespace {

/// Set TILESCAPE_WALKING_SEEDS for a longer search than the usual.
std::uint64_t seed_count() {
  const char* const given = std::getenv("TILESCAPE_WALKING_SEEDS");
  return given != nullptr ? std::strtoull(given, nullptr, 10) : 3;
}

/// By the triangles straight above and below, with no ray cast: the nearest must face the point.
bool is_in_the_air(const Ground& ground, dvec3 point) {
  double nearest = endless;
  bool faces_it = true;
  const dvec3 far(0, 1000, 0);
  ground.visit_triangles({point - far, point + far}, [&](const FaceView&, std::array<dvec3, 3> t) {
    for (dvec3& corner : t) corner -= point;
    const dvec3 weights(glm::cross(t[1], t[2]).y, glm::cross(t[2], t[0]).y,
                        glm::cross(t[0], t[1]).y);
    const double area = weights.x + weights.y + weights.z;
    if (area == 0 || glm::any(glm::lessThan(weights / area, dvec3(0)))) return;
    const double height = glm::dot(weights / area, dvec3(t[0].y, t[1].y, t[2].y));
    if (std::abs(height) < nearest) {
      nearest = std::abs(height);
      faces_it = height * area < 0;
    }
  });
  return faces_it;
}

/// Left alone it must come to stand, and then be able to get 0.2 m away by walking or jumping.
bool is_stuck(Character character, const Ground& ground) {
  for (int i = 0; i < 100 && character.state() != Character::State::standing; ++i) {
    character.move(ground, {}, 0.2);
  }
  if (character.state() != Character::State::standing) return true;
  bool stuck = true;
  for_each_cell({{-1, 0, -1}, {2, 2, 2}}, [&](ivec3 way) {
    if (!stuck) return;
    Character trial = character;
    if (way.y == 1) trial.jump();
    trial.move(ground, dvec2(way.x, way.z) * 2.0, 0.25);
    stuck = glm::distance(trial.feet(), character.feet()) < 0.2;
  });
  return stuck;
}

/// Most often under its feet.
Edit digging_near(const World& world, dvec3 feet, Dice& dice) {
  dvec3 aim = feet;
  if (dice.below(2) == 0) {
    for (int axis = 0; axis < 3; ++axis) aim[axis] += dice.between(-1.5, 1.5);
  }
  if (dice.below(6) == 0) return Dig{Sphere{aim, dice.between(1, 2.5)}};
  const Found floor = world.ground().under(aim + dvec3(0, 0.3, 0));
  return Dig{floor ? floor->owner : world.ground().grid().cell_at(aim)};
}

void roam(World& world, Dice& dice, bool builds) {
  const Ground& ground = world.ground();
  Character character = Character::create(tile_at(ground, dice.standable(world))->centre).value();
  const Region inland{ground.region().min + 1, ground.region().max - 1};
  for (int spell = 0; spell < 40; ++spell) {
    const dvec2 velocity{dice.between(-6, 6), dice.between(-6, 6)};
    const double tick = dice.between(0.008, 0.04);
    if (dice.below(2) == 0) edit(world, digging_near(world, character.feet(), dice));
    if (builds && dice.below(3) == 0) {
      edit(world, Place{ground.grid().cell_at(character.feet() + dvec3(0, dice.between(0, 2), 0))});
    }
    const dvec3 at_edit = character.feet();
    character.move(ground, {}, 0);
    ASSERT_LT(glm::distance(character.feet(), at_edit), builds ? endless : 2.0);
    if (dice.below(3) == 0) character.jump();

    for (int i = 0; i < 20; ++i) {
      const Character before = character;
      character.move(ground, velocity, tick);
      const dvec3 feet = character.feet();
      SCOPED_TRACE(fmt::format("spell {}.{} at {} {} {}", spell, i, feet.x, feet.y, feet.z));
      ASSERT_NE(character.state(), Character::State::waiting);
      ASSERT_TRUE(is_in_the_air(ground, character.capsule().a));
      // Nor is it kept out of the rock by being moved out again. The mesh's rim has no sides.
      const Found deepest = ground.nearest(character.capsule());
      ASSERT_GT(deepest && inland.contains(deepest->owner) ? deepest->distance : 0, -0.01);
      const double pace = glm::length(velocity) + std::abs(before.vertical_speed());
      const dvec3 moved = feet - before.feet();
      ASSERT_LT(glm::length(dvec2(moved.x, moved.z)), 2 * pace * tick + std::abs(moved.y) + 0.1);
    }
    // What is built may well wall it in.
    ASSERT_FALSE(!builds && is_stuck(character, ground)) << "spell " << spell;
  }
}

class Roaming : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Walking, Roaming, every_mesher);

TEST_P(Roaming, ACharacterNeverFallsThroughOrSticksWhileTheGroundIsEdited) {
  for (std::uint64_t seed = 0; seed < seed_count(); ++seed) {
    World world = loaded(landscape(seed, GetParam()));
    Dice dice(seed);
    for (int walk = 0; walk < 4; ++walk) {
      SCOPED_TRACE(fmt::format("seed {}, walk {}", seed, walk));
      roam(world, dice, walk == 3);
    }
  }
}

TEST_P(Roaming, NorAmongSpikesAndPitsThatHaveNoGentleGround) {
  for (std::uint64_t seed = 0; seed < seed_count(); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    World world = loaded(
        {.density = scenes::jagged_ground(seed, 64), .region = {{-12, -32, -12}, {12, 16, 12}}},
        GetParam());
    Dice dice(seed);
    roam(world, dice, false);
  }
}

/// Follows paths between tiles that are joined, and gives the steps taken.
std::size_t follow_paths(const World& world, Cell start, Dice& dice, int count, const Body& body) {
  const PathOptions options{.body = body, .diagonals = dice.below(4) != 0};
  const Reach reach = reachable(world.ground(), start, 25, options).value();
  std::size_t steps = 0;
  for (int i = 0; i < count; ++i) {
    const Cell from = reach.tiles[dice.below(reach.tiles.size())].cell;
    const Cell to = reach.tiles[dice.below(reach.tiles.size())].cell;
    const auto path = find_path(world.ground(), from, to, options);
    EXPECT_TRUE(path) << path.error().message;
    if (!path) continue;
    const double tick = dice.between(1.0 / 144, 1.0 / 20);
    const double speed = dice.between(1.5, 8);
    EXPECT_TRUE(is_followed(world, *path, body, tick, speed)) << tick << " s at " << speed;
    steps += path->cells.size() - 1;
  }
  return steps;
}

TEST_P(Roaming, ACharacterFollowsEveryPath) {
  std::size_t steps = 0;
  for (std::uint64_t seed = 0; seed < seed_count(); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    World world = loaded(landscape(seed, GetParam()));
    Dice dice(seed);
    for (int round = 0; round < 3; ++round) {
      steps += follow_paths(world, dice.standable(world), dice, 5, {});
      // The later rounds are through pits, blocks and trenches.
      for (int i = 0; i < 40; ++i) {
        const Cell cell = dice.standable(world);
        const Cell size(1 + dice.below(2) * 4, 2, 1);
        edit(world,
             i % 3 == 0 ? Edit(Place{cell + Cell(0, 1, 0)}) : Dig{Region{cell, cell + size}});
      }
    }
  }
  EXPECT_GT(steps, 100 * seed_count());
}

TEST_P(Roaming, SoDoOtherBodiesOnOtherVoxels) {
  const std::array bodies{Body{}, Body{.height = 1, .radius = 0.45, .step = 0.4, .slope = 40},
                          Body{.height = 0.7, .radius = 0.15, .step = 0.6, .slope = 60}};
  std::size_t steps = 0;
  for (std::uint64_t seed = 0; seed < seed_count(); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    Recipe recipe = scenes::rough_ground(seed);
    recipe.grid = Grid::square(std::array{0.25, 2.5, 1.0}[seed % 3]).value();
    recipe.region = {{-16, -64, -16}, {16, 64, 16}};
    const World world = loaded(recipe, GetParam());
    Dice dice(seed);
    for (const Body& body : bodies) {
      steps += follow_paths(world, dice.standable(world, body), dice, 3, body);
    }
  }
  EXPECT_GT(steps, 30 * seed_count());
}

TEST(Walking, APathGoesThroughAMineOfTunnelsAndStairs) {
  for (std::uint64_t seed = 0; seed < 4 * seed_count(); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    Recipe recipe = scenes::gentle_hills(seed);
    recipe.region = {{-6, -48, -6}, {40, 16, 40}};
    World world = loaded(recipe, seed % 4 == 3 ? "columns" : "tiles");
    Dice dice(seed);
    // From a pit, since a first step down from untouched ground may be more than a voxel.
    const Cell start = tile(world, 0, 0) - Cell(0, 2, 0);
    edit(world, Dig{Region{start + Cell(0, 1, 0), start + Cell(1, 5, 1)}});
    Cell floor = start;
    for (int i = 0; i < 36; ++i) {
      floor += dice.below(2) == 0 ? Cell(1, 0, 0) : Cell(0, 0, 1);
      // A stair needs a third voxel of headroom.
      const bool stair = i < 8 || dice.below(3) == 0;
      floor.y -= stair ? 1 : 0;
      edit(world, Dig{Region{floor + Cell(0, 1, 0), floor + Cell(1, stair ? 4 : 3, 1)}});
    }
    for (const auto& [from, to] : {std::pair(start, floor), std::pair(floor, start)}) {
      const auto path = find_path(world.ground(), from, to);
      ASSERT_TRUE(path) << path.error().message;
      EXPECT_TRUE(is_followed(world, *path, {}, dice.between(1.0 / 144, 1.0 / 20)));
    }
  }
}

}  // namespace
}  // namespace tilescape::test
