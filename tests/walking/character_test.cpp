#include <cmath>
#include <numbers>

#include "support/says.hpp"
#include "worlds.hpp"

namespace tilescape::test {
namespace {

using State = Character::State;

Recipe plain() {
  return profile({{-20, 0.5F}, {20, 0.5F}});
}

/// Level until x = 0, and then rising.
Recipe ramp(double degrees) {
  const auto gradient = static_cast<float>(std::tan(degrees * std::numbers::pi / 180));
  return profile({{0, 0.3F}, {12, 0.3F + 12 * gradient}});
}

TEST(Character, FallsAndJumpsByTheLawsOfMotion) {
  const World world = loaded(board({"000", "000", "000"}));
  Character character = Character::create({1, 6, 1}).value();
  EXPECT_FALSE(character.jump());
  run(character, world, {}, 1);
  EXPECT_NEAR(character.feet().y, 6 - 9.81 / 2, 1e-9);
  EXPECT_NEAR(character.vertical_speed(), -9.81, 1e-9);
  run(character, world, {}, 0.2);
  EXPECT_NEAR(character.feet().y, 0, 0.002);

  ASSERT_TRUE(character.jump());
  run(character, world, {}, 0.5);
  EXPECT_NEAR(character.feet().y, 1.25, 0.003);
  run(character, world, {}, 0.55);
  EXPECT_EQ(character.state(), State::standing);
}

TEST(Character, SlidesAlongAWallIntoACorner) {
  const World world = loaded(board({"00#", "00#", "00#", "00#", "###"}));
  Character character = standing_at(world, 1, 0);
  run(character, world, {2, 2}, 1);
  EXPECT_NEAR(character.feet().x, 1.2, 0.002);
  EXPECT_NEAR(character.feet().z, 2, 1e-6);
  run(character, world, {2, 2}, 1);
  EXPECT_LT(glm::distance(character.feet(), {1.2, 0, 3.2}), 0.003);
}

TEST(Character, ClimbsAStepAndNoMoreAtAnyPace) {
  const World world = loaded(board({"00224477777"}));
  for (const double tick : {1.0 / 240, frame, 0.25}) {
    for (const double speed : {0.5, 4.0, 40.0}) {
      Character character = standing_at(world, 0, 0, {.body = {.step = 0.5}});
      run(character, world, {speed, 0}, 0.25 + 6 / speed, tick);
      EXPECT_LT(glm::distance(character.feet(), {5.2, 1, 0}), 0.003) << tick << " " << speed;
    }
  }
}

TEST(Character, JumpsOntoALedgeThatItCannotStepOnto) {
  const World world = loaded(board({"005555"}));
  Character character = standing_at(world, 0, 0);
  run(character, world, {3, 0}, 1);
  EXPECT_NEAR(character.feet().y, 0, 0.002);
  character.jump();
  run(character, world, {3, 0}, 1);
  EXPECT_NEAR(character.feet().y, 1.25, 0.002);
}

class Slopes : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Character, Slopes, every_mesher);

TEST_P(Slopes, GentleOnesAreWalkedUpAndDownAndStoodOn) {
  const World world = loaded(ramp(40), GetParam());
  Character character = standing_at(world, -2, 0);
  run(character, world, {4, 0.5}, 2.5);
  EXPECT_NEAR(character.feet().x, 8, 0.02);
  EXPECT_NEAR(character.feet().z, 1.25, 0.02);

  const dvec3 rest = character.feet();
  run(character, world, {}, 3);
  EXPECT_EQ(character.feet(), rest);

  for (int i = 0; i < 75; ++i) {
    character.move(world.ground(), {-8, 0}, frame);
    ASSERT_EQ(character.state(), State::standing) << i;
  }
  EXPECT_NEAR(character.feet().y, 0.3, 0.05);
}

TEST_P(Slopes, SteepOnesAreNotClimbedEvenByJumpingAndAreSlidOff) {
  const World world = loaded(ramp(62), GetParam());
  Character character = standing_at(world, -2, -4);
  for (int i = 0; i < 400; ++i) {
    if (i > 100) character.jump();
    character.move(world.ground(), {4, 1}, frame);
    ASSERT_LT(character.feet().y, i > 100 ? 2.6 : 1.3) << i;
  }
  character.teleport(top_at(world, 6, 0).point + dvec3(0, 1, 0));
  run(character, world, {}, 4);
  EXPECT_EQ(character.state(), State::standing);
  EXPECT_LT(character.feet().x, 0.6);
}

TEST(Character, StandsInASteepGrooveAndCanJumpFromIt) {
  const World world = loaded(profile({{-5, 15}, {0, 0}, {5, 15}}), "columns");
  const World smooth = loaded(profile({{-5, 15}, {0, 0}, {5, 15}}), "marching-cubes");
  for (const World* groove : {&world, &smooth}) {
    Character character = Character::create({2, 9, 0}).value();
    run(character, *groove, {}, 3);
    const dvec3 rest = character.feet();
    run(character, *groove, {}, 2);
    EXPECT_EQ(character.feet(), rest);
    run(character, *groove, {0, 3}, 1);
    EXPECT_NEAR(character.feet().z, 3, 0.1);
    EXPECT_TRUE(character.jump());
  }
}

TEST(Character, WalksFromAHillsideThroughATunnelOneWideAndTwoHigh) {
  Dice dice(1);
  for (const float hill : {0.6F, 0.8F, 1.0F, 1.4F, 2.0F, 8.0F}) {
    for (const double aside : {0.0, 0.2, -0.35}) {
      const vec2 foot{dice.between(0, 1), dice.between(0.05, 0.95)};
      World world = loaded(profile({foot, foot + vec2(7 / hill, 7)}));
      edit(world, Dig{Region{{-1, 1, 0}, {15, 3, 1}}});
      const auto path = find_path(world.ground(), {-3, 0, 0}, {14, 0, 0});
      EXPECT_TRUE(path && is_followed(world, *path)) << hill << " " << aside;

      Character character = standing_at(world, -3, 0);
      run(character, world, {4, 0}, 1);
      run(character, world, {4, aside}, 4);
      EXPECT_GT(character.feet().x, 14) << hill << " " << aside;
      EXPECT_NEAR(character.feet().y, 0.5, 0.15) << hill << " " << aside;
      run(character, world, {-4, aside}, 4.5);
      EXPECT_LT(character.feet().x, -3) << hill << " " << aside;
    }
  }
}

TEST(Character, FallsWhenTheGroundIsDugAndRidesAVoxelThatIsPlacedAtItsFeet) {
  World world = loaded(plain());
  Character character = standing_at(world, 0, 0);
  edit(world, Dig{Region{{0, -1, 0}, {1, 1, 1}}});
  run(character, world, {}, frame);
  EXPECT_EQ(character.state(), State::airborne);
  run(character, world, {}, 1);
  EXPECT_NEAR(character.feet().y, -1.5, 0.15);

  edit(world, Place{Cell(0, -1, 0)});
  run(character, world, {}, 0.5);
  EXPECT_LT(glm::distance(character.feet(), {0, -0.5, 0}), 0.25);
  EXPECT_EQ(character.state(), State::standing);
}

TEST(Character, StepsAsideFromAVoxelPlacedInATunnel) {
  for (const int layer : {-5, -4}) {
    World world = loaded(plain());
    edit(world, Dig{Region{{-4, -5, 0}, {5, -3, 1}}});
    Character character = Character::create({0.1, -5.4, 0}).value();
    run(character, world, {}, 0.5);
    edit(world, Place{Cell(0, layer, 0)});
    run(character, world, {}, frame);
    EXPECT_LT(glm::distance(character.feet(), {0.9, -5.45, 0}), 0.3) << layer;
  }
}

TEST(Character, ComesUpToTheSurfaceWhenItIsBuried) {
  World world = loaded(plain());
  edit(world, Dig{Sphere{{0, -20, 0}, 3}});
  Character character = Character::create({0, -21, 0}).value();
  run(character, world, {}, 1);
  EXPECT_LT(character.feet().y, -22);
  ASSERT_TRUE(world.undo());
  run(character, world, {}, frame);
  EXPECT_NEAR(character.feet().y, 0.5, 0.01);
}

TEST(Character, KeepsWithinTheData) {
  World world = loaded(plain());
  Character character = standing_at(world, 15, 0);
  run(character, world, {5, 1}, 3);
  EXPECT_NEAR(character.feet().x, 19.4, 0.15);
  EXPECT_NEAR(character.feet().z, 3, 0.01);
  EXPECT_EQ(character.state(), State::standing);

  world.unload({{-20, -32, -6}, {0, 32, 6}});
  run(character, world, {-10, 0}, 3);
  EXPECT_NEAR(character.feet().x, 0.5, 0.5);

  character.teleport({-9, 5, 0});
  run(character, world, {1, 0}, 1);
  EXPECT_EQ(character.state(), State::waiting);
  EXPECT_EQ(character.feet(), dvec3(-9, 5, 0));
  ASSERT_TRUE(world.load());
  run(character, world, {}, 2);
  EXPECT_NEAR(character.feet().y, 0.5, 0.01);

  edit(world, Dig{Region{{-10, -32, -1}, {-7, 1, 2}}});
  run(character, world, {}, 5);
  EXPECT_NEAR(character.feet().y, -32, 0.5);
  EXPECT_EQ(character.state(), State::standing);

  character.teleport({5, 60, 0});
  run(character, world, {}, 5);
  EXPECT_NEAR(character.feet().y, 0.5, 0.01);
}

TEST(Character, GoesTheSameWayAtAnyScaleAndFarFromTheOrigin) {
  const auto walk = [](int from, double scale) {
    const Cell corner(from, 0, -from);
    const World world = loaded(board({"0024#", "0#44#", "01662", "#####"}, corner, scale));
    const dvec3 origin = world.ground().grid().to_metres(corner);
    const Body body{1.8 * scale, 0.3 * scale, 1.1 * scale};
    Character character = standing_at(world, origin.x, origin.z, {body, 9.81 * scale});
    run(character, world, dvec2(3, 0.6) * scale, 4);
    return (character.feet() - origin) / scale;
  };
  const dvec3 usual = walk(0, 1);
  EXPECT_NEAR(usual.y, 0.5, 0.01);
  EXPECT_LT(glm::distance(walk(1 << 24, 1), usual), 1e-3);
  EXPECT_LT(glm::distance(walk(-(1 << 24), 0.01), usual), 1e-3);
  EXPECT_LT(glm::distance(walk(0, 500), usual), 1e-3);
}

TEST(Character, RefusesWhatMakesNoSense) {
  const auto error = [](const CharacterOptions& options) {
    return Character::create({}, options).error().message;
  };
  EXPECT_TRUE(says(error({.body = {.height = 0.5}}), "height must be from 0.6"));
  EXPECT_TRUE(says(error({.body = {.slope = 90}}), "slope"));
  EXPECT_TRUE(says(error({.gravity = -9.81}), "gravity"));
  EXPECT_FALSE(Character::create({0, std::nan(""), 0}));

  const World world = loaded(board({"0"}));
  Character character = Character::create({0, 2, 0}).value();
  EXPECT_FALSE(character.move(world.ground(), {std::nan(""), 0}, frame));
  EXPECT_FALSE(character.move(world.ground(), {1e30, 0}, frame));
  EXPECT_FALSE(character.move(world.ground(), {}, -frame));
  EXPECT_FALSE(character.move(world.ground(), {}, 1e9));
  EXPECT_EQ(character.feet(), dvec3(0, 2, 0));
}

}  // namespace
}  // namespace tilescape::test
