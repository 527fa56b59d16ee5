#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "audit/shapes.hpp"
#include "tilescape/surface/audit.hpp"

namespace tilescape::test {
namespace {

FieldPtr field(const std::function<double(dvec3)>& density) {
  return fields::from_function([density](dvec3 p) { return static_cast<float>(density(p)); });
}

FieldPtr level_ground() {
  return field([](dvec3 p) { return -p.y; });
}

TileFigures measure(const std::vector<Surface>& surfaces, const FieldPtr& density = level_ground(),
                    const Grid& grid = {}) {
  InlineExecutor executor;
  return measure_tiles(surfaces, density, grid, executor);
}

/// One polygon on the plane y = 0, from its corners' x and z.
std::vector<Surface> flat(const std::vector<vec2>& outline) {
  std::vector<vec3> corners;
  corners.reserve(outline.size());
  for (const vec2 corner : outline) corners.emplace_back(corner.x, 0.0F, corner.y);
  std::vector<Surface> surfaces(1);
  add_face(surfaces[0], corners);
  return surfaces;
}

/// From a level tile centred on the origin.
double distance_to(const std::function<double(dvec3)>& density, double voxel = 1.0) {
  const auto tile = flat({{-0.5, -0.5}, {-0.5, 0.5}, {0.5, 0.5}, {0.5, -0.5}});
  return measure(tile, field(density), *Grid::square(voxel)).distance_p99;
}

TEST(Owners, EachFaultIsFound) {
  const Grid grid = *Grid::square(0.1);
  // Cells up to layer -40 are solid, and layer -39 is exactly 0.
  const FieldPtr density = field([](dvec3 p) { return -39 * 0.1 - p.y; });
  std::vector<Surface> surfaces(1, {.origin = {32, -64, 0}});
  const auto add = [&](vec3 cube, Cell owner, Side side, Role role = Role::surface) {
    add_face(surfaces[0], cube_face(cube, Side::up), {.owner = owner, .role = role, .side = side});
  };
  BackwardsExecutor executor;
  add({0, 24, 0}, {0, 24, 0}, Side::up);
  add({1, 23, 0}, {1, 23, 0}, Side::none);
  add({2, 30, 0}, {2, 30, 0}, Side::up, Role::water);
  EXPECT_TRUE(audit_owners(surfaces, density, grid, executor).faults().empty());

  add({3, 24, 0}, {3, 25, 0}, Side::up);
  add({4, 24, 0}, {4, 24, 0}, Side::east);
  add({5, 24, 0}, {6, 24, 0}, Side::up);
  const OwnerAudit found = audit_owners(surfaces, density, grid, executor);
  EXPECT_EQ(found.air_owners, (Finding{1, {35, -39.5, 0}}));
  EXPECT_EQ(found.buried_faces, (Finding{1, {36, -39.5, 0}}));
  EXPECT_EQ(found.distant_owners, (Finding{1, {37, -39.5, 0}}));
  EXPECT_EQ(found.faults().size(), 3);
}

TEST(Tiles, SquarenessHasALimitOnSidesAndOnAngles) {
  const TileFigures at_limit = measure(flat({{0, 0}, {0, 1}, {2, 1}, {2, 0}}));
  EXPECT_EQ(at_limit.worst_side_ratio, 2.0);
  EXPECT_EQ(at_limit.square_share, 1.0);
  const TileFigures too_long = measure(flat({{0, 0}, {0, 1}, {2.25, 1}, {2.25, 0}}));
  EXPECT_EQ(too_long.worst_side_ratio, 2.25);
  EXPECT_EQ(too_long.square_share, 0.0);
  // Parallelograms that lean by 45 degrees, and by 41.6.
  EXPECT_EQ(measure(flat({{0, 0}, {1, 1}, {2, 1}, {1, 0}})).square_share, 1.0);
  EXPECT_EQ(measure(flat({{0, 0}, {1.125, 1}, {2.125, 1}, {1, 0}})).square_share, 0.0);
}

TEST(Tiles, FoldsAreCounted) {
  EXPECT_EQ(measure(flat({{0, 0}, {0, 1}, {1, 1}, {1, 0}})).folded_tiles.count, 0);
  EXPECT_EQ(measure(flat({{0, 0}, {1, 1}, {0, 1}, {1, 0}})).folded_tiles,
            (Finding{1, {0.5, 0, 0.5}}));
}

TEST(Tiles, PercentilesAreByNearestRank) {
  // Tile n of 200 is n/64 wide and lies n/1024 above the ground: ranks 2 and 198 are wanted.
  std::vector<Surface> surfaces(200);
  for (int n = 1; n <= 200; ++n) {
    const float x = static_cast<float>(n) / 64;
    const float y = static_cast<float>(n) / 1024;
    surfaces[n - 1].origin.z = 32 * n;
    add_face(surfaces[n - 1], {{0, y, 0}, {0, y, 1}, {x, y, 1}, {x, y, 0}});
  }
  const TileFigures figures = measure(surfaces);
  EXPECT_EQ(figures.tiles, 200);
  EXPECT_EQ(figures.area_ratio, 99.0);
  EXPECT_NEAR(figures.distance_p99, 198.0 / 1024, 1e-5);
  EXPECT_EQ(figures.worst_side_ratio, 64.0);
  EXPECT_EQ(figures.square_share, 97.0 / 200);  // n from 32 to 128

  BackwardsExecutor threads;
  EXPECT_EQ(measure_tiles(surfaces, level_ground(), {}, threads), figures);
}

TEST(Tiles, NeighboursMeetAcrossChunks) {
  std::vector<Surface> surfaces{{}, {.origin = {32, 0, 0}}};
  add_face(surfaces[0], {{31, 0, 0}, {31, 0, 1}, {32, 0, 1}, {32, 0, 0}});
  add_face(surfaces[1], {{0, 0, 0}, {0, 0, 1}, {1, 0.75, 1}, {1, 0.75, 0}});
  EXPECT_NEAR(measure(surfaces).neighbour_angle_p99, 36.8699, 1e-3);  // a 3-4-5 triangle

  surfaces[1].faces[0].role = Role::skirt;
  EXPECT_EQ(measure(surfaces).neighbour_angle_p99, 0.0);
  EXPECT_EQ(measure(surfaces).tiles, 1);
}

TEST(Tiles, NothingToMeasureIsZero) {
  EXPECT_EQ(measure({}), TileFigures{});
  EXPECT_EQ(measure(flat({{0, 0}, {0, 1}, {1, 0}})), TileFigures{});
}

TEST(Distance, IsInVoxelsWhateverTheDensitysScale) {
  // The plane 3x + 4y = 1 is a fifth of a metre from the origin.
  const auto plane = [](dvec3 p) { return 1.0 - 3.0 * p.x - 4.0 * p.y; };
  EXPECT_NEAR(distance_to(plane), 0.2, 1e-3);
  EXPECT_NEAR(distance_to(plane, 0.125), 1.6, 1e-3);
  EXPECT_NEAR(distance_to([&](dvec3 p) { return -1e-6 * plane(p); }), 0.2, 1e-3);
  EXPECT_NEAR(distance_to([&](dvec3 p) { return std::expm1(5.0 * plane(p)); }), 0.2, 2e-3);
}

TEST(Distance, FollowsACurvedField) {
  const auto ball = [](dvec3 p) {
    return 2.7 * 2.7 - glm::dot(p - dvec3(1, -2, 2), p - dvec3(1, -2, 2));
  };
  EXPECT_NEAR(distance_to(ball), 0.3, 1e-3);
}

TEST(Distance, FindsACrease) {
  // Above a ridge its crest is nearest, and in a valley one of its sides.
  EXPECT_NEAR(distance_to([](dvec3 p) { return -0.3 - std::abs(p.x) - p.y; }), 0.3, 0.01);
  EXPECT_NEAR(distance_to([](dvec3 p) { return -0.3 + std::abs(p.x) - p.y; }),
              0.3 / std::numbers::sqrt2, 0.01);
}

TEST(Distance, NeedsNoGradient) {
  EXPECT_NEAR(distance_to([](dvec3 p) { return p.y < 0.3 ? 1.0 : -1.0; }), 0.3, 0.01);
  EXPECT_NEAR(distance_to([](dvec3 p) { return p.y < -1.2 ? 1.0 : std::nan(""); }), 1.2, 0.01);
  EXPECT_EQ(distance_to([](dvec3 /*p*/) { return -1.0; }), TileFigures::farthest);
}

TEST(Owners, ThatNeedNotBeSolidMustHoldTheirFacesAndTheWallIsFree) {
  std::vector<Surface> surfaces{{}, {.part = Part::wall}};
  add_face(surfaces[0], cube_face({1, 5, 0}, Side::up), {.owner = {1, 5, 0}, .side = Side::up});
  add_face(surfaces[0], cube_face({2, 5.25, 0}, Side::up), {.owner = {2, 5, 0}, .side = Side::up});
  add_face(surfaces[1], cube_face({9, -5, 0}, Side::up), {.owner = {0, -5, 0}, .side = Side::up});
  InlineExecutor executor;
  EXPECT_EQ(audit_owners(surfaces, level_ground(), {}, executor, false),
            (OwnerAudit{.distant_owners = {1, {2, 5.75, 0}}}));
}

TEST(Tiles, SlicedOnesAreMeasuredWhole) {
  // A tile that rises by 4/3, cut in two at a chunk's border, and a level one beside it.
  std::vector<Surface> surfaces{{.origin = {0, -32, 0}, .shading = Shading::sliced},
                                {.shading = Shading::sliced}};
  add_face(surfaces[0],
           {{-0.5, 31, -0.5}, {-0.5, 31, 0.5}, {-0.125, 31.5, 0.5}, {-0.125, 31.5, -0.5}},
           {.owner = {0, 31, 0}});
  add_face(surfaces[1],
           {{-0.125, -0.5, -0.5}, {-0.125, -0.5, 0.5}, {0.5, 1 / 3.0, 0.5}, {0.5, 1 / 3.0, -0.5}});
  for (Surface& surface : surfaces) std::ranges::fill(surface.normals, vec3(-0.8, 0.6, 0));
  add_face(surfaces[1], cube_face({1, -0.5, 0}, Side::up), {.owner = {1, 0, 0}});
  const TileFigures figures = measure(surfaces);
  EXPECT_EQ(figures.tiles, 2);
  EXPECT_NEAR(figures.worst_side_ratio, 5.0 / 3.0, 1e-6);
  EXPECT_NEAR(figures.area_ratio, 5.0 / 3.0, 1e-6);
  EXPECT_NEAR(figures.distance_p99, 1.0 / 3.0, 1e-3);
  EXPECT_NEAR(figures.neighbour_angle_p99, 53.13, 0.01);
}

}  // namespace
}  // namespace tilescape::test
