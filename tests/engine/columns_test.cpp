#include <functional>
#include <map>

#include "meshing.hpp"

namespace tilescape::test {
namespace {

using Height = std::function<double(double x, double z)>;

Recipe columns_on(Height height, const MesherOptions& options = {},
                  Region region = {{-3, -40, -3}, {4, 40, 4}}) {
  struct HeightField final : Field {
    explicit HeightField(Height function) : height(std::move(function)) {}
    void sample_points(const Points& points, std::span<float> out,
                       Sampler& /*sampler*/) const override {
      for (std::size_t i = 0; i < out.size(); ++i) {
        out[i] = static_cast<float>(height(points.x[i], points.z[i]));
      }
    }
    bool is_planar() const override { return true; }
    Height height;
  };
  return {.density = fields::ground(std::make_shared<HeightField>(std::move(height))),
          .region = region,
          .mesher = columns_mesher(options)};
}

/// Calls `visit(owner, face, its corners in metres)`.
template <class Visit>
void for_each_face(const Recipe& recipe, const Visit& visit) {
  for (const Surface& surface : surfaces_of(recipe)) {
    for (const Face& face : surface.faces) {
      std::vector<dvec3> corners;
      corners.reserve(face.corners);
      for (unsigned i = 0; i < face.corners; ++i) {
        corners.push_back(
            recipe.grid.to_metres(surface.origin, surface.positions[surface.vertex(face, i)]));
      }
      EXPECT_EQ(chunk_of(surface.owner(face)), chunk_of(surface.origin));
      visit(surface.owner(face), face, corners);
    }
  }
}

/// Expects every corner of the tile at x = 1, z = 1 to lie on a plane.
void expect_plane(const Recipe& recipe, double height, dvec2 slope) {
  int fragments = 0;
  const dvec3 centre = recipe.grid.to_metres({1, 0, 1});
  for_each_face(recipe, [&](Cell owner, const Face& face, const std::vector<dvec3>& corners) {
    if (owner.x != 1 || owner.z != 1 || face.role != Role::surface) return;
    ++fragments;
    for (const dvec3 at : corners) {
      EXPECT_NEAR(at.y, height + slope.x * (at.x - centre.x) + slope.y * (at.z - centre.z), 0.006);
    }
  });
  EXPECT_GT(fragments, 0);
}

// For x^3 on the cell from 0.5 to 1.5, the corner heights are 0.125 and 3.375.
TEST(Columns, EachFitOfACubic) {
  const Height cubic = [](double x, double z) { return x * x * x - 2 * z; };
  expect_plane(columns_on(cubic, {.fit = Fit::centre}), -1, {3, -2});
  expect_plane(columns_on(cubic, {.fit = Fit::corners}), -0.25, {3.25, -2});
  expect_plane(columns_on(cubic, {.fit = Fit::hermite}), -1, {3, -2});
}

// A quartic shows that the patch is built from the corners: heights 1/16 and 81/16, slopes 1/2 and
// 27/2. The middle is 41/16 - 13/8, and its slope 3/2 x 5 - 7/2.
TEST(Columns, HermiteIsTheDefaultAndSeesOnlyTheCorners) {
  expect_plane(columns_on([](double x, double /*z*/) { return x * x * x * x / 4; }), 15.0 / 64,
               {1, 0});
}

// For x z^2 the slopes along z, 2xz, bring the middle of each side along z to x. So the rise across
// the cell is 1, and with slopes along x of 1.25 on average, the middle's is 3/2 - 1.25 / 2.
TEST(Columns, HermiteCarriesEachAxisIntoTheOthersSlope) {
  expect_plane(columns_on([](double x, double z) { return x * z * z; }), 1, {0.875, 2});
  expect_plane(columns_on([](double x, double z) { return z * x * x; }), 1, {2, 0.875});
}

TEST(Columns, HeightsAndSlopesAreInMetres) {
  Recipe recipe = columns_on([](double x, double z) { return x * x + z; }, {.fit = Fit::centre});
  recipe.grid = Grid::square(0.5).value();
  expect_plane(recipe, 0.75, {1, 1});
}

TEST(Columns, APlaneNeedsNoSkirts) {
  for_each_face(columns_on([](double x, double z) { return 0.75 * x - 2.5 * z + 0.125; }),
                [](Cell, const Face& face, const auto&) { EXPECT_EQ(face.role, Role::surface); });
}

TEST(Columns, ASteepTileIsSharedAmongItsVoxelsAcrossChunks) {
  // Over the one cell it rises from 29.5 to 34.5, so five voxels each hold a fifth of it.
  std::map<int, double> area_of_layer;
  const Recipe recipe =
      columns_on([](double x, double /*z*/) { return 32 + 5 * x; }, {}, {{0, 0, 0}, {1, 64, 1}});
  for_each_face(recipe, [&](Cell owner, const Face&, const std::vector<dvec3>& corners) {
    for (std::size_t i = 2; i < corners.size(); ++i) {
      area_of_layer[owner.y] +=
          glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]).y / 2;
    }
  });
  EXPECT_EQ(area_of_layer.size(), 5U);
  for (int layer = 30; layer <= 34; ++layer) EXPECT_NEAR(area_of_layer[layer], 0.2, 1e-4);
  EXPECT_EQ(surfaces_of(recipe).size(), 2U);
}

TEST(Columns, WhereEdgesCrossEachTileHangsItsOwnSkirt) {
  // At x = 0 the tile rises southward by 0.4, and at x = 1 it falls as much.
  const Height twisted = [](double x, double z) { return (x < 0.5 ? 0.4 : -0.4) * z; };
  std::map<Side, std::vector<dvec3>> skirts;
  for_each_face(columns_on(twisted, {.fit = Fit::centre}, {{0, -2, 0}, {2, 2, 1}}),
                [&](Cell owner, const Face& face, const std::vector<dvec3>& corners) {
                  if (face.role == Role::surface) return;
                  EXPECT_EQ(owner, Cell(face.side == Side::east ? 0 : 1, 0, 0));
                  skirts[face.side] = corners;
                });
  ASSERT_EQ(skirts.size(), 2U);
  for (const auto& [side, corners] : skirts) {
    ASSERT_EQ(corners.size(), 3U);
    const dvec3 middle = (corners[0] + corners[1] + corners[2]) / 3.0;
    EXPECT_LT(glm::distance(middle, {0.5, 0, side == Side::east ? 1.0 / 3 : -1.0 / 3}), 1e-3);
  }
}

TEST(Columns, StepsAreLevelAtMultiplesOfTheStep) {
  const Height slope = [](double x, double z) { return 0.37 * x + 0.61 * z; };
  for_each_face(columns_on(slope, {.step = 0.5}),
                [&](Cell owner, const Face& face, const std::vector<dvec3>& corners) {
                  if (face.role != Role::surface) return;
                  const double level = std::round(2 * slope(owner.x, owner.z)) / 2;
                  EXPECT_EQ(owner.y, std::ceil(level - 0.5));
                  EXPECT_EQ(corners.size(), 4U);
                  for (const dvec3 at : corners) EXPECT_EQ(at.y, level);
                });
}

TEST(Columns, EveryFitAndStepSealsAnyGround) {
  std::uint64_t seed = 0;
  for (const Fit fit : {Fit::hermite, Fit::centre, Fit::corners}) {
    for (const double step : {0.0, 0.5, 0.3}) {
      const FieldPtr spikes = scenes::noise({.seed = ++seed, .wavelength = 3, .amplitude = 150});
      for (const FieldPtr& ground : {scenes::jagged_ground(seed, 8),
                                     scenes::jagged_ground(seed, 999), fields::ground(spikes)}) {
        SCOPED_TRACE(seed);
        expect_sound({.density = ground,
                      .region = {{-7, -3, -7}, {7, 36, 7}},
                      .mesher = columns_mesher({.fit = fit, .step = step}),
                      .wall = true});
      }
    }
  }
}

TEST(Columns, CavesAreRefusedWithTheRemedy) {
  Recipe recipe = scenes::caves(1);
  recipe.mesher = columns_mesher();
  const std::string message = validate(recipe).error().message;
  EXPECT_NE(message.find("needs a height field"), std::string::npos);
  EXPECT_NE(message.find("\"tiles\""), std::string::npos);
  recipe.density = fields::ground(scenes::noise({.dimensions = 3}));
  EXPECT_FALSE(validate(recipe));
}

}  // namespace
}  // namespace tilescape::test
