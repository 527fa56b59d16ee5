#include <hwy/targets.h>

#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <random>
#include <set>

#include "meshing.hpp"

namespace tilescape::test {
namespace {

using Polygon = std::vector<dvec3>;

constexpr double step = position_step;

std::vector<Surface> planes_of(FieldPtr density, Region region) {
  return surfaces_of({.density = std::move(density), .region = region, .mesher = planes_mesher()});
}

Polygon corners_of(const Surface& surface, const Face& face) {
  Polygon corners;
  for (unsigned k = 0; k < face.corners; ++k) {
    corners.push_back(dvec3(surface.origin) + dvec3(surface.positions[surface.vertex(face, k)]));
  }
  return corners;
}

/// The surface of voxel (0, 0, 0), given the samples at its corners, numbered x + 2y + 4z.
Surface voxel_with(const std::array<float, 8>& samples) {
  const MesherPtr mesher = planes_mesher();
  Block block;
  block.reset({Cell(0), Cell(1)}, mesher->traits().sampling.halo);
  std::ranges::fill(block.density(), 0.0F);
  for (int i = 0; i < 8; ++i) {
    block.density()[block.index_of({i & 1, i >> 1 & 1, i >> 2})] = samples[i];
  }
  Surface surface;
  Scratch scratch;
  mesher->mesh(block, surface, scratch);
  return surface;
}

/// The polygon may start at any of its corners.
void expect_one_polygon(const Surface& surface, Polygon expected, vec3 normal) {
  ASSERT_EQ(surface.faces.size(), 1U);
  const Polygon found = corners_of(surface, surface.faces[0]);
  ASSERT_EQ(found.size(), expected.size());
  const auto from_first = [&](dvec3 corner) { return glm::distance(corner, found[0]); };
  std::ranges::rotate(expected, std::ranges::min_element(expected, {}, from_first));
  for (std::size_t k = 0; k < found.size(); ++k) {
    EXPECT_LE(glm::distance(found[k], expected[k]), step) << "corner " << k;
    EXPECT_LT(glm::distance(surface.normals[k], glm::normalize(normal)), 1e-6F);
  }
}

TEST(Planes, OneSolidCornerGivesATriangle) {
  expect_one_polygon(voxel_with({1, -3, -3, -3, -3, -3, -3, -3}),
                     {{-0.25, -0.5, -0.5}, {-0.5, -0.25, -0.5}, {-0.5, -0.5, -0.25}}, {1, 1, 1});
}

TEST(Planes, TheMiddleOfTheLongDiagonalGivesARegularHexagon) {
  expect_one_polygon(voxel_with({3, 1, 1, -1, 1, -1, -1, -3}),
                     {{0.5, 0, -0.5},
                      {0, 0.5, -0.5},
                      {-0.5, 0.5, 0},
                      {-0.5, 0, 0.5},
                      {0, -0.5, 0.5},
                      {0.5, -0.5, 0}},
                     {1, 1, 1});
}

TEST(Planes, TwistedGroundGivesTheTangentPlaneAtItsMeanHeight) {
  // Heights of 1/4, 1/4, 1/4 and 3/4 have a mean of 3/8, and slopes of 1/4 at the middle.
  expect_one_polygon(
      voxel_with({0.25F, 0.25F, -0.75F, -0.75F, 0.25F, 0.75F, -0.75F, -0.25F}),
      {{-0.5, -0.375, -0.5}, {-0.5, -0.125, 0.5}, {0.5, 0.125, 0.5}, {0.5, -0.125, -0.5}},
      {-1, 4, -1});
}

TEST(Planes, APlaneThroughThreeCornersKeepsEachOnce) {
  expect_one_polygon(voxel_with({1, 0, 0, -1, 0, -1, -1, -2}),
                     {{0.5, -0.5, -0.5}, {-0.5, 0.5, -0.5}, {-0.5, -0.5, 0.5}}, {1, 1, 1});
}

TEST(Planes, APlaneThatOnlyTouchesTheCubeGivesNothing) {
  EXPECT_TRUE(voxel_with({3, 2, 2, 1, 2, 1, 1, 0}).positions.empty());
  EXPECT_TRUE(voxel_with({2, 1, 1, 0, 2, 1, 1, 0}).positions.empty());
}

TEST(Planes, APlaneAlongAFaceStaysAStepInside) {
  const auto square_at = [](double y) {
    return Polygon{{-0.5, y, -0.5}, {-0.5, y, 0.5}, {0.5, y, 0.5}, {0.5, y, -0.5}};
  };
  const Surface top = voxel_with({1, 1, 0, 0, 1, 1, 0, 0});
  expect_one_polygon(top, square_at(0.5 - step), {0, 1, 0});
  EXPECT_EQ(top.positions[0].y, 0.5 - step);
  constexpr float trace = 1e-20F;
  const Surface floor = voxel_with({trace, trace, -1, -1, trace, trace, -1, -1});
  expect_one_polygon(floor, square_at(step - 0.5), {0, 1, 0});
  EXPECT_EQ(floor.positions[0].y, step - 0.5);
}

/// Twice the area of a triangle as seen along `axis`. Whole steps make it exact.
double turn(dvec3 a, dvec3 b, dvec3 c, int axis) {
  return glm::cross(b - a, c - a)[axis];
}

void assert_clean(const Surface& surface, const Face& face) {
  ASSERT_TRUE(face.corners >= 3 && face.corners <= 6);
  ASSERT_EQ(face.side, Side::none);
  const dvec3 normal = surface.normals[surface.vertex(face, 0)];
  ASSERT_NEAR(glm::length(normal), 1.0, 1e-6);
  const auto axis = std::ranges::max({0, 1, 2}, {}, [&](int i) { return std::abs(normal[i]); });
  const Polygon corners = corners_of(surface, face);
  const std::size_t count = corners.size();
  std::vector<double> heights;
  for (unsigned k = 0; k < count; ++k) {
    ASSERT_EQ(surface.vertex(face, k), surface.vertex(face, 0) + k);
    ASSERT_EQ(dvec3(surface.normals[surface.vertex(face, k)]), normal);
    ASSERT_EQ(glm::round(corners[k] / step) * step, corners[k]);
    const dvec3 reach = glm::abs(corners[k] - dvec3(surface.owner(face)));
    ASSERT_EQ(std::max({reach.x, reach.y, reach.z}), 0.5);
    // Every other corner is strictly to the left of each side.
    for (std::size_t other = k + 2; other < k + count; ++other) {
      const double area = turn(corners[k], corners[(k + 1) % count], corners[other % count], axis);
      ASSERT_GT(area * normal[axis], 0.0);
    }
    heights.push_back(glm::dot(corners[k] - corners[0], normal));
  }
  const auto [least, most] = std::ranges::minmax(heights);
  ASSERT_LE((most - least) / 2, 1.5 * step);
}

/// Returns how many polygons have each number of corners.
std::map<int, int> expect_clean(const std::vector<Surface>& surfaces) {
  std::map<int, int> shapes;
  for (const Surface& surface : surfaces) {
    EXPECT_EQ(surface.shading, Shading::tiled);
    std::size_t vertices = 0;
    std::size_t indices = 0;
    std::set<std::array<int, 3>> owners;
    for (const Face& face : surface.faces) {
      EXPECT_EQ(face.first_index, indices);
      EXPECT_EQ(surface.vertex(face, 0), vertices);
      assert_clean(surface, face);
      if (testing::Test::HasFailure()) return shapes;
      vertices += face.corners;
      indices += std::size_t{3} * (face.corners - 2);
      owners.insert({face.owner.x, face.owner.y, face.owner.z});
      ++shapes[face.corners];
    }
    EXPECT_EQ(owners.size(), surface.faces.size());
    EXPECT_EQ(surface.positions.size(), vertices);
    EXPECT_EQ(surface.indices.size(), indices);
  }
  return shapes;
}

/// White noise that takes each of `values`.
FieldPtr any_of(std::uint64_t seed, const std::vector<float>& values) {
  const int levels = static_cast<int>(values.size());
  return fields::from_function([=, choice = scenes::white_noise(seed, levels)](dvec3 point) {
    return values[static_cast<int>(Sampler{}.sample(choice, point + 0.5)) + (levels - 1) / 2];
  });
}

/// Ties, planes within a few steps of corners, and samples that are not finite.
std::vector<FieldPtr> awkward_fields(std::uint64_t seed) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  return {scenes::white_noise(seed, 100000),
          any_of(seed, {0, 1}),
          any_of(seed, {-1, 0, 1}),
          any_of(seed, {-2, -1, 0, 1, 2}),
          any_of(seed, {1, 1, 0, 1e-5F, -1e-5F, 4e-5F, -4e-5F}),
          any_of(seed, {std::numeric_limits<float>::quiet_NaN(), infinity, -infinity, 3e38F, -3e38F,
                        1e-40F, -1e-40F, 1})};
}

TEST(Planes, TerrainHasCleanPolygonsOfEveryShape) {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    const Region region{{-20, 0, -20}, {20, 110, 20}};
    EXPECT_EQ(expect_clean(planes_of(scenes::hills(seed).density, region)).size(), 4U);
  }
}

TEST(Planes, AwkwardSamplesStillGiveCleanPolygons) {
  for (const FieldPtr& density : awkward_fields(1)) {
    EXPECT_EQ(expect_clean(planes_of(density, {Cell(-10), Cell(10)})).size(), 4U);
  }
}

TEST(Planes, EveryInstructionSetGivesTheSameBits) {
  for (const FieldPtr& density : awkward_fields(2)) {
    const Region region{Cell(0), Cell(9)};
    const std::uint64_t expected = hash(planes_of(density, region).at(0));
    for (std::int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
      hwy::SetSupportedTargetsForTest(targets);
      hwy::GetChosenTarget().Update(targets);
      EXPECT_EQ(hash(planes_of(density, region).at(0)), expected);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

struct Column {
  int polygons = 0;
  double plan_area = 0.0;
};

/// Expects the polygons of the ground y = `height` + `slope` . (x, z) to lie on it and to cover
/// each column of cells once. Returns the most polygons in a column.
int expect_tiling(double height, dvec2 slope, double scale) {
  SCOPED_TRACE(fmt::format("y = {} + {} x + {} z", height, slope.x, slope.y));
  const auto depth = [=](dvec3 at) { return height + slope.x * at.x + slope.y * at.z - at.y; };
  const std::vector<Surface> surfaces = planes_of(
      fields::from_function([=](dvec3 at) { return static_cast<float>(scale * depth(at)); }),
      {{-4, -40, -4}, {4, 40, 4}});
  expect_clean(surfaces);
  const double gradient = glm::length(dvec3(slope, 1.0));
  std::map<std::pair<int, int>, Column> columns;
  for (const Surface& surface : surfaces) {
    for (const Face& face : surface.faces) {
      const Polygon corners = corners_of(surface, face);
      Column& column = columns[{surface.owner(face).x, surface.owner(face).z}];
      ++column.polygons;
      for (const dvec3 corner : corners) EXPECT_LE(std::abs(depth(corner)) / gradient, 1.1 * step);
      for (std::size_t k = 2; k < corners.size(); ++k) {
        column.plan_area += turn(corners[0], corners[k - 1], corners[k], 1) / 2;
      }
    }
  }
  EXPECT_EQ(columns.size(), 64U);
  int most = 0;
  for (const auto& [place, column] : columns) {
    EXPECT_NEAR(column.plan_area, 1.0, 2 * step);
    most = std::max(most, column.polygons);
  }
  return most;
}

TEST(Planes, LevelGroundGivesOneSquareForEachColumnAtAnyHeight) {
  for (const double height : {0.0, 3.3, -0.5, 31.5}) {
    for (const double nudge : {0.0, 1e-9, -1e-9, 1e-5, -1e-5, 5e-4, -5e-4}) {
      for (const double scale : {1.0, 0.3}) {
        EXPECT_EQ(expect_tiling(height + nudge, {0, 0}, scale), 1);
      }
    }
  }
}

TEST(Planes, ASlopeThroughTheCubesEdgesLeavesNoSlivers) {
  for (const dvec2 slope : {dvec2(1, 0), dvec2(-1, 0), dvec2(0, 1), dvec2(0, -1)}) {
    for (const double nudge : {0.0, 1e-6, -1e-6}) EXPECT_EQ(expect_tiling(nudge, slope, 0.7), 1);
  }
  EXPECT_EQ(expect_tiling(0.25, {0.5, 0}, 1), 1);
  EXPECT_EQ(expect_tiling(0.5, {1, 1}, 1), 2);
}

TEST(Planes, ALinearFieldIsTiledExactly) {
  std::mt19937 random(1);
  const auto within = [&](double most) {
    return most * (static_cast<double>(random()) * 0x1p-31 - 1.0);
  };
  for (int trial = 0; trial < 100; ++trial) {
    const double steepest = trial % 2 == 0 ? 4.0 : 0.3;
    const double height = within(2.0);
    expect_tiling(height, dvec2{within(steepest), within(steepest)}, 0.1 + trial);
  }
}

TEST(Planes, ASphereIsCoveredButNotSealed) {
  Recipe recipe = scenes::sphere(0);
  recipe.mesher = planes_mesher();
  const std::vector<Surface> surfaces = surfaces_of(recipe);
  double area = 0.0;
  for (const Surface& surface : surfaces) {
    for (const Face& face : surface.faces) {
      const Polygon corners = corners_of(surface, face);
      const dvec3 normal = surface.normals[surface.vertex(face, 0)];
      ASSERT_NEAR(glm::length(corners[0]), 24.3, 0.03);
      ASSERT_GT(glm::dot(normal, glm::normalize(corners[0])), 0.998);
      for (std::size_t k = 2; k < corners.size(); ++k) {
        area += glm::length(glm::cross(corners[k - 1] - corners[0], corners[k] - corners[0])) / 2;
      }
    }
  }
  EXPECT_NEAR(area, 7420.3, 74.0);  // 4 pi 24.3^2
  InlineExecutor executor;
  EXPECT_GT(audit_topology(surfaces, recipe.region, executor).hole_edges.count, 0U);
  EXPECT_FALSE(recipe.mesher->traits().seals);
}

}  // namespace
}  // namespace tilescape::test
