#include "brute_force.hpp"
#include "bullet_mesh.hpp"
#include "dice.hpp"
#include "terrains.hpp"

namespace tilescape {
namespace {

using RaysOn = EachMesher;
INSTANTIATE_TEST_SUITE_P(, RaysOn, EachMesher::all(), EachMesher::name);
using RaysOnSealed = EachMesher;
INSTANTIATE_TEST_SUITE_P(, RaysOnSealed, EachMesher::sealing(), EachMesher::name);

TEST(Rays, GiveTheValuesWorkedOutByHand) {
  const Ground ground = ground_of(floor_and_block());
  const Hit floor = ground.cast({{-5.25, 4.5, 1.25}, {3.0, -4.0, 0.0}}).value();
  EXPECT_TRUE(close(floor.point, {-2.25, 0.5, 1.25}));
  EXPECT_EQ(floor.normal, up);
  EXPECT_DOUBLE_EQ(floor.distance, 5.0);
  EXPECT_EQ(floor.owner, Cell(-2, 0, 1));
  EXPECT_EQ(floor.place, Cell(-2, 1, 1));
  EXPECT_EQ(floor.face.chunk, ivec3(-1, 0, 0));
  EXPECT_EQ(floor.role, Role::surface);
  EXPECT_EQ(ground.face(floor.face)->owner(), floor.owner);

  const Hit side = ground.cast({{-100.0, 2.0, -1.0}, east}).value();
  EXPECT_EQ(side.point, dvec3(3.5, 2.0, -1.0));
  EXPECT_EQ(side.normal, -east);
  EXPECT_EQ(side.owner, Cell(4, 2, -1));
  EXPECT_EQ(side.place, Cell(3, 2, -1));
  EXPECT_TRUE(ground.cast({{0.0, 2.0, -1.0}, east, 3.5}));
  EXPECT_EQ(ground.cast({{0.0, 2.0, -1.0}, east, 3.499}), missed(Miss::clear));
}

TEST(Rays, PassThroughBacksUnlessAsked) {
  const Ground ground = ground_of(floor_and_block());
  EXPECT_EQ(ground.cast({{0.0, -3.0, 0.0}, up}), missed(Miss::clear));
  const Hit back = ground.cast({{0.0, -3.0, 0.0}, up, endless, true}).value();
  EXPECT_EQ(back.distance, 3.5);
  EXPECT_EQ(back.normal, up);
  EXPECT_EQ(ground.cast({{0.0, 0.5, 0.0}, up, endless, true}), missed(Miss::clear));
}

TEST(Rays, FindTheFloorOfACaveAndTheLandAboveIt) {
  const Ground ground =
      ground_of({.density = fields::subtract(fields::ground(fields::constant(10.5F)),
                                             fields::box({0.0, -4.0, 0.0}, vec3(7.0F))),
                 .region = {Cell(-16), Cell(16)},
                 .mesher = tiles_mesher({.roundness = 0.0F})});
  EXPECT_EQ(ground.under({0.3, 1e9 + 0.1, 0.7})->point, dvec3(0.3, 10.5, 0.7));
  EXPECT_EQ(ground.under({0.3, -2.0, 0.7})->point.y, -7.5);
  EXPECT_EQ(ground.under({0.3, 5.0, 0.7})->point.y, -7.5);
  EXPECT_EQ(ground.under({0.3, -2.0, 0.7}, 5.0), missed(Miss::clear));
}

TEST(Rays, RefuseNonsenseAndTakeExtremes) {
  const Ground ground = ground_of(floor_and_block());
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const dvec3 from(0.0, 3.0, 0.0);
  for (const Ray& ray : {Ray{from, dvec3(0.0)}, Ray{from, {nan, -1.0, 0.0}},
                         Ray{from, {0.0, -endless, 0.0}}, Ray{{0.0, 3.0, nan}, -up},
                         Ray{{0.0, 1e300, 0.0}, -up}, Ray{from, -up, nan}, Ray{from, -up, -1.0}}) {
    EXPECT_EQ(ground.cast(ray), missed(Miss::bad_query));
  }
  for (const dvec3 direction : {-up * 1e-320, -up * 1e308, dvec3(1e-300, -1.0, -0.0)}) {
    EXPECT_EQ(ground.cast({from, direction}).value().distance, 2.5);
  }
  EXPECT_EQ(ground.cast({from, -up, 0.0}), missed(Miss::clear));
}

TEST_P(RaysOn, AgreeWithBruteForce) {
  for (const double voxel : {1.0, 0.1}) {
    const Ground ground = walled_if_it_seals(voxel);
    const BruteForce judge(ground);
    Dice dice(1);
    int hits = 0;
    for (int i = 0; i < 600; ++i) {
      Ray ray{dice.point(dvec3(-24.0), dvec3(24.0)) * voxel, dice.direction(),
              i % 3 == 0 ? 9.0 * voxel : endless, i % 2 == 0};
      if (i % 5 == 0)
        ray.direction = dvec3(Grid{}.neighbour(Cell(0), static_cast<Side>(i / 5 % 6)));
      const Found found = ground.cast(ray);
      const std::optional<double> expected = judge.cast(ray);
      ASSERT_EQ(found.has_value(), expected.has_value()) << i;
      if (!found) continue;
      ++hits;
      ASSERT_NEAR(found->distance, *expected, 1e-9) << i;
      ASSERT_TRUE(close(found->point, ray.origin + ray.direction * *expected));
      ASSERT_TRUE(ray.hits_backs || glm::dot(found->normal, ray.direction) < 0.0);
    }
    EXPECT_GT(hits, 60);
  }
}

TEST_P(RaysOn, AgreeWithBullet) {
  const Ground ground = walled_if_it_seals();
  BulletMesh judge(ground.grid(), ground.surfaces());
  Dice dice(2);
  int hits = 0;
  for (int i = 0; i < 1000; ++i) {
    const Ray ray{dice.point({-16.0, -4.0, -16.0}, {16.0, 8.0, 16.0}), dice.direction(), 40.0};
    const Found found = ground.cast(ray);
    ASSERT_NEAR(found ? found->distance : -1.0, judge.cast(ray).value_or(-1.0), 0.01) << i;
    hits += found ? 1 : 0;
  }
  EXPECT_GT(hits, 200);
}

/// Calls `visit` with each corner of the ground, and the middle of each edge.
template <class Visit>
void visit_seams(const Ground& ground, const Visit& visit) {
  for (const auto& surface : ground.surfaces()) {
    for (const vec3 position : surface->positions) {
      visit(ground.grid().to_metres(surface->origin, position));
    }
    for (std::size_t i = 0; i < surface->indices.size(); ++i) {
      const vec3 a = surface->positions[surface->indices[i]];
      const vec3 b = surface->positions[surface->indices[i % 3 == 2 ? i - 2 : i + 1]];
      visit(ground.grid().to_metres(surface->origin, 0.5F * (a + b)));
    }
  }
}

TEST_P(RaysOn, HitEveryCornerEdgeAndSeamFromAbove) {
  for (const double voxel : {1.0, 0.1}) {
    Recipe recipe = rough(GetParam(), voxel);
    recipe.density = fields::ground(scenes::noise(
        {.seed = 3, .wavelength = 40 * voxel, .amplitude = static_cast<float>(8 * voxel)}));
    const Ground ground = ground_of(recipe);
    int rays = 0;
    int faults = 0;
    visit_seams(ground, [&](dvec3 point) {
      const Found found = ground.under({point.x, 100.0, point.z});
      ++rays;
      faults += found && found->point.y >= point.y - 1e-9 ? 0 : 1;
    });
    EXPECT_GT(rays, 5000);
    EXPECT_EQ(faults, 0) << "at " << voxel;
  }
}

TEST_P(RaysOnSealed, NeverSlipIntoTheRock) {
  const Ground ground = walled_if_it_seals(0.3);
  Dice dice(3);
  int inward = 0;
  int count = 0;
  visit_seams(ground, [&](dvec3 point) {
    if (++count % 4 != 0) return;
    // A ray through the point that starts in the air and ends in the rock went in somewhere.
    const dvec3 direction = dice.direction();
    const Found exit = ground.cast({point + direction * 0.01, direction, endless, true});
    if (!exit || glm::dot(exit->normal, direction) < 0.0) return;
    const Found before = ground.cast({point - direction * 0.01, -direction, endless, true});
    if (before && glm::dot(before->normal, direction) < 0.0) return;
    ++inward;
    ASSERT_TRUE(ground.cast({point - direction * 0.01, direction, 0.02}));
  });
  EXPECT_GT(inward, 1000);
}

TEST_P(RaysOn, FindTheFloorFromAPointThatIsOnIt) {
  const Ground ground = walled_if_it_seals(0.1);
  Dice dice(4);
  int hits = 0;
  for (int i = 0; i < 1000; ++i) {
    const Found floor = ground.under(dice.point({-1.2, 0.0, -1.2}, dvec3(1.2)));
    if (!floor) continue;
    ++hits;
    ASSERT_NEAR(ground.under(floor->point).value().distance, 0.0, 1e-12);
  }
  EXPECT_GT(hits, 500);
}

TEST(Rays, HitAFloorFarFromTheChunkThatOwnsIt) {
  const Recipe recipe{.density = fields::ground(fields::constant(3.2F)),
                      .region = {{0, 0, 0}, {300, 8, 260}},
                      .wall = true};
  Ground ground = ground_of(recipe);
  Dice dice(5);
  std::optional<FaceRef> far;
  dvec3 below_far(0.0);
  for (int i = 0; i < 500; ++i) {
    const dvec3 below = dice.point({0.0, -50.0, 0.0}, {299.0, -5.0, 259.0});
    const Hit hit = ground.cast({below, up}).value();
    ASSERT_EQ(hit.point.y, -0.5);
    ASSERT_EQ(hit.role, Role::wall);
    ASSERT_NEAR(ground.sweep(ball(below, 1.0), up).value().distance, -1.5 - below.y, 1e-9);
    const ivec3 apart = glm::abs(chunk_of(ground.grid().cell_at(below)) - hit.face.chunk);
    if (std::max(apart.x, apart.z) < 2) continue;
    far = hit.face;
    below_far = below;
  }
  ASSERT_TRUE(far);
  ground.erase(far->chunk, Part::wall);
  EXPECT_EQ(ground.cast({below_far, up}), missed(Miss::clear));
}

}  // namespace
}  // namespace tilescape
