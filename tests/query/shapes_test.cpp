#include <numbers>

#include "brute_force.hpp"
#include "bullet_mesh.hpp"
#include "dice.hpp"
#include "terrains.hpp"

namespace tilescape {
namespace {

using ShapesOn = EachMesher;
INSTANTIATE_TEST_SUITE_P(, ShapesOn, EachMesher::all(), EachMesher::name);
using ShapesOnSealed = EachMesher;
INSTANTIATE_TEST_SUITE_P(, ShapesOnSealed, EachMesher::sealing(), EachMesher::name);

Capsule standing(dvec3 feet) {
  return {feet + 0.4 * up, feet + 1.4 * up, 0.4};
}

/// Every third is a sphere.
Capsule any_shape(Dice& dice, int number, double voxel) {
  const dvec3 start = dice.point({-16.0, -6.0, -12.0}, {12.0, 9.0, 16.0});
  const dvec3 axis = dice.direction() * (number % 3 == 0 ? 0.0 : dice.between(0.0, 2.5));
  return {start * voxel, (start + axis) * voxel, dice.between(0.05, 1.0) * voxel};
}

TEST(Sweeps, GiveTheValuesWorkedOutByHand) {
  const Ground ground = ground_of(floor_and_block());
  const Hit face = ground.sweep(standing({-2.2, 4.5, 1.1}), -up).value();
  EXPECT_NEAR(face.distance, 4.0, 1e-12);
  EXPECT_TRUE(close(face.point, {-2.2, 0.5, 1.1}));
  EXPECT_EQ(face.normal, up);
  EXPECT_EQ(face.owner, Cell(-2, 0, 1));

  // 0.3 above the block's edge, a ball of radius 0.5 stops 0.4 short of it.
  const Hit edge = ground.sweep(ball({0.0, 2.8, 0.2}, 0.5), east).value();
  EXPECT_NEAR(edge.distance, 3.1, 1e-9);
  EXPECT_TRUE(close(edge.point, {3.5, 2.5, 0.2}));
  EXPECT_TRUE(close(edge.normal, {-0.8, 0.6, 0.0}, 1e-8));

  // 0.2, 0.3 and 0.6 are the sides of a box whose diagonal is 0.7.
  const Hit corner = ground.sweep(ball({0.0, 2.7, 2.8}, 0.7), east).value();
  EXPECT_NEAR(corner.distance, 2.9, 1e-9);
  EXPECT_TRUE(close(corner.point, {3.5, 2.5, 2.5}));

  // The middle of a leaning capsule comes down on the edge.
  const Hit flank = ground.sweep({{2.5, 6.0, 0.2}, {4.5, 8.0, 0.2}, 0.25}, -up).value();
  EXPECT_NEAR(flank.distance, 4.5 - 0.25 * std::numbers::sqrt2, 1e-9);
  EXPECT_TRUE(close(flank.normal, glm::normalize(up - east)));

  EXPECT_EQ(ground.sweep(standing({0.0, 1.0, 0.0}), east, 3.09), missed(Miss::clear));
  EXPECT_EQ(ground.sweep(standing({50.0, 1.0, 0.0}), -up), missed(Miss::no_data));
}

TEST(Sweeps, FromTouchingOrOverlappingStopOnlyGoingDeeper) {
  const Ground ground = ground_of(floor_and_block());
  Dice dice(1);
  for (const double depth : {0.0, 1e-12, 0.01, 0.3, 0.9}) {
    for (int i = 0; i < 50; ++i) {
      const Capsule shape =
          standing(dice.point({-8.0, 0.5 - depth, -6.0}, {-3.0, 0.5 - depth, 6.0}));
      const dvec3 level = dice.direction(0.0);
      ASSERT_EQ(ground.sweep(shape, level, 3.0), missed(Miss::clear));
      ASSERT_EQ(ground.sweep(shape, level + 0.01 * up, 3.0), missed(Miss::clear));
      const Hit deeper = ground.sweep(shape, level - 0.01 * up, 3.0).value();
      ASSERT_NEAR(deeper.distance, 0.0, 1e-12);
    }
  }
}

TEST(Sweeps, SlideOverAnEdgeThatTheyOnlyGraze) {
  const Ground ground = ground_of(floor_and_block());
  EXPECT_EQ(ground.sweep(standing({0.0, 2.5, 0.3}), east, 10.0), missed(Miss::clear));
  EXPECT_EQ(ground.sweep(standing({0.0, 0.5, 2.9}), east, 10.0), missed(Miss::clear));
  EXPECT_TRUE(ground.sweep(standing({0.0, 2.4999, 0.3}), east, 10.0));
}

TEST(Shapes, RefuseNonsenseAndTakeExtremes) {
  const Ground ground = ground_of(floor_and_block());
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const dvec3 from(0.0, 3.0, 0.0);
  for (const Capsule& shape : {ball(from, nan), ball(from, -1.0), ball(from, endless),
                               Capsule{from, dvec3(nan), 1.0}, Capsule{dvec3(1e300), from, 1.0}}) {
    EXPECT_EQ(ground.sweep(shape, -up), missed(Miss::bad_query));
    EXPECT_EQ(ground.nearest(shape), missed(Miss::bad_query));
  }
  EXPECT_EQ(ground.sweep(ball(from, 1.0), dvec3(0.0)), missed(Miss::bad_query));
  EXPECT_EQ(ground.sweep(ball(from, 1.0), -up, nan), missed(Miss::bad_query));
  EXPECT_EQ(ground.nearest(ball(from, 1.0), nan), missed(Miss::bad_query));

  EXPECT_NEAR(ground.sweep(ball(from, 0.0), -up).value().distance, 2.5, 1e-4);
  EXPECT_NEAR(ground.sweep(ball({6.0, 3e9, 0.0}, 1e9), -up).value().distance, 2e9 - 2.5, 1e-3);
  EXPECT_NEAR(ground.nearest(ball({6.0, 1e9, 0.0}, 1.0), endless).value().distance, 1e9 - 3.5,
              1e-3);
  EXPECT_EQ(Ground(Grid{}).nearest(ball(from, 1.0), endless), missed(Miss::no_data));
}

TEST(Nearest, GivesTheGapAndTheWayOut) {
  const Ground ground = ground_of(floor_and_block());
  EXPECT_EQ(ground.nearest(standing({-3.0, 0.6, 0.2})), missed(Miss::clear));
  // Clear of the floor, sunk in it, with the axis through it, and with the axis under it.
  for (const double feet : {0.6, 0.4, -0.5, -1.2}) {
    for (const double x : {-3.2, -3.5}) {
      const Hit hit = ground.nearest(standing({x, feet, 0.2}), 0.2).value();
      EXPECT_NEAR(hit.distance, feet - 0.5, 1e-12);
      EXPECT_TRUE(close(hit.normal, up));
    }
  }
  const Hit edge = ground.nearest(ball({3.2, 2.9, 0.1}, 1.0)).value();
  EXPECT_NEAR(edge.distance, -0.5, 1e-12);
  EXPECT_TRUE(close(edge.normal, {-0.6, 0.8, 0.0}));
  // In the rock, under the crease where the block meets the floor.
  const Hit crease = ground.nearest(ball({3.8, 0.1, 0.1}, 1.0)).value();
  EXPECT_NEAR(crease.distance, -1.5, 1e-12);
  EXPECT_TRUE(close(crease.normal, {-0.6, 0.8, 0.0}));
}

TEST_P(ShapesOn, SweepAsBruteForceDoes) {
  const double voxel = 0.25;
  const Ground ground = walled_if_it_seals(voxel);
  const BruteForce judge(ground);
  Dice dice(2);
  int hits = 0;
  for (int i = 0; i < 200; ++i) {
    const Capsule shape = any_shape(dice, i, voxel);
    const dvec3 direction = dice.direction();
    const Found first = ground.cast({shape.a, up, endless, true});
    const bool in_rock = seals() && first && first->normal.y > 0.0;
    if (in_rock || judge.gap(shape, 0.01) <= 0.0) continue;

    const double length = 6.0 * voxel;
    const Found found = ground.sweep(shape, direction, length);
    const double end = found ? found->distance : length;
    // On a sealed surface, leaving out the faces that look away must change nothing.
    const auto against = seals() ? std::nullopt : std::optional(direction);
    for (double gone = 0.0; gone < end;) {
      const double gap = judge.gap(moved(shape, direction * gone), voxel, against);
      ASSERT_GT(gap, -1e-6) << i;
      gone += std::max(gap, 0.1 * voxel);
    }
    const Capsule stopped = moved(shape, direction * end);
    const double gap = judge.gap(stopped, voxel, against);
    ASSERT_GT(gap, -1e-6) << i;
    if (!found) continue;
    ++hits;
    ASSERT_NEAR(gap, 0.0, 1e-8) << i;
    ASSERT_NEAR(judge.gap(ball(found->point, 0.0), voxel), 0.0, 1e-8) << i;
    ASSERT_NEAR(judge.gap(moved(stopped, found->normal * 1e-6), voxel, against), 1e-6, 1e-8) << i;
  }
  EXPECT_GT(hits, 15);
}

// Bullet also stops at the backs of faces, which only an open surface shows.
TEST_P(ShapesOnSealed, SweepAsBulletDoes) {
  const Ground ground = walled_if_it_seals();
  BulletMesh judge(ground.grid(), ground.surfaces());
  const btCapsuleShape capsule(0.4F, 1.0F);
  Dice dice(3);
  for (int i = 0; i < 100; ++i) {
    const dvec3 feet = dice.point({-8.0, 13.0, -4.0}, {4.0, 14.0, 8.0});
    const dvec3 direction = glm::normalize(dice.direction() - 4.0 * up);
    const Hit hit = ground.sweep(standing(feet), direction, 40.0).value();
    const double theirs = judge.sweep(capsule, {feet + 0.9 * up, direction, 40.0}).value();
    // Bullet stops within a millimetre of the surface, measured across it.
    ASSERT_NEAR((hit.distance - theirs) * glm::dot(hit.normal, direction), 0.0, 0.003) << i;
  }
}

TEST_P(ShapesOn, AreFreeToLeaveOrSlideFromWhereTheyStop) {
  const Ground ground = walled_if_it_seals();
  Dice dice(4);
  int stuck = 0;
  for (int i = 0; i < 1000; ++i) {
    const Capsule start = standing(dice.point({-15.0, 13.0, -11.0}, {11.0, 14.0, 15.0}));
    const Found hit = ground.sweep(start, -up);
    if (!hit) continue;
    const Capsule resting = moved(start, -up * hit->distance);
    ASSERT_NEAR(ground.sweep(resting, -up).value().distance, 0.0, 1e-8);
    for (const dvec3 way : {hit->normal, glm::cross(hit->normal, dice.direction())}) {
      const Found next = ground.sweep(resting, way, 1.0);
      stuck += next && next->distance < 1e-7 ? 1 : 0;
    }
    ASSERT_FALSE(seals() && ground.sweep(resting, up));
  }
  EXPECT_EQ(stuck, 0);
}

TEST_P(ShapesOn, FindTheNearestFaceAsBruteForceDoes) {
  const Ground ground = walled_if_it_seals(3.0);
  const BruteForce judge(ground);
  Dice dice(5);
  int overlaps = 0;
  for (int i = 0; i < 500; ++i) {
    const Capsule shape = any_shape(dice, i, 3.0);
    const double gap = judge.gap(shape, 4.0);
    const Found found = ground.nearest(shape, 4.0);
    ASSERT_EQ(found.has_value(), gap < 4.0 - 1e-9) << i;
    if (!found) continue;
    const Found first = ground.cast({shape.a, up, endless, true});
    const bool in_rock = first && first->normal.y > 0.0;
    if (found->distance > -shape.radius) {
      ASSERT_NEAR(found->distance, gap, 1e-8) << i;
      overlaps += gap < 0.0 ? 1 : 0;
    } else if (seals()) {
      ASSERT_TRUE(in_rock || gap < 1e-8 - shape.radius) << i;
    }
  }
  EXPECT_GT(overlaps, 5);
}

TEST_P(ShapesOnSealed, KnowRockFromAirAtSharpEdgesAndSaddles) {
  const Ground ground = ground_of(
      {.density = GetParam() == "columns" ? scenes::jagged_ground(1, 8) : scenes::white_noise(3, 5),
       .region = {Cell(-5), Cell(5)},
       .mesher = make_mesher(GetParam()).value(),
       .wall = true});
  Dice dice(7);
  for (int i = 0; i < 2000; ++i) {
    const dvec3 point = dice.point(dvec3(-5.0), dvec3(5.0));
    const Found roof = ground.cast({point, up, endless, true});
    ASSERT_EQ(ground.nearest(ball(point, 0.1), endless).value().distance < -0.1,
              roof && roof->normal.y > 0.0)
        << i;
  }
}

TEST_P(ShapesOnSealed, ArePushedOutOfTheGround) {
  const Ground ground = walled_if_it_seals();
  Dice dice(6);
  for (int i = 0; i < 500; ++i) {
    const Capsule start = standing(dice.point({-15.0, 13.0, -11.0}, {11.0, 14.0, 15.0}));
    const double depth = ground.sweep(start, -up).value().distance + dice.between(0.01, 0.3);
    Capsule body = moved(start, -up * depth);
    int pushes = 0;
    for (Found hit = ground.nearest(body); hit; hit = ground.nearest(body)) {
      ASSERT_LT(pushes++, 64) << i;
      body = moved(body, (0.01 - hit->distance) * hit->normal);
    }
    const Found roof = ground.cast({body.a, up, endless, true});
    ASSERT_FALSE(roof && roof->normal.y > 0.0) << i;
  }
}

}  // namespace
}  // namespace tilescape
