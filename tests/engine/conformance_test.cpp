// What every mesher must do. A mesher that `mesher_names` lists is tested here.

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <random>

#include "meshing.hpp"
#include "tilescape/world/thread_pool.hpp"

namespace tilescape::test {
namespace {

class Conformance : public MesherTest {};
/// For meshers that take any density.
class DensityConformance : public MesherTest {};
/// For meshers that also seal it.
class SolidConformance : public MesherTest {};

/// Each face as its owner, side and corners in the world, in an order that ignores chunks.
std::vector<std::vector<double>> faces_of(std::span<const Surface> surfaces, Cell shift = Cell(0)) {
  std::vector<std::vector<double>> faces;
  for (const Surface& surface : surfaces) {
    for (const Face& face : surface.faces) {
      const dvec3 owner = surface.owner(face) - shift;
      auto& numbers = faces.emplace_back(
          std::vector{owner.x, owner.y, owner.z, static_cast<double>(face.side)});
      for (unsigned corner = 0; corner < face.corners; ++corner) {
        const std::uint32_t vertex = surface.vertex(face, corner);
        const dvec3 at = Grid{}.to_metres(surface.origin - shift, surface.positions[vertex]);
        const dvec3 normal = surface.normals[vertex];
        numbers.insert(numbers.end(), {at.x, at.y, at.z, normal.x, normal.y, normal.z});
      }
    }
  }
  std::ranges::sort(faces);
  return faces;
}

std::int64_t euler_number(const TopologyAudit& audit) {
  return static_cast<std::int64_t>(audit.vertices - audit.edges + audit.triangles);
}

TEST_P(Conformance, ChunkedEqualsUnchunked) {
  const std::array recipes{recipe_of(hills(1), {{-20, 20, -30}, {30, 76, 25}}),
                           recipe_of(scenes::rough_ground(2).density, {Cell(-25), Cell(25)}),
                           recipe_of(jumble(3, 1000), {Cell(-9), Cell(9)}),
                           recipe_of(jumble(4, 4), {Cell(-9), Cell(9)})};
  for (const Recipe& recipe : recipes) {
    Sampler sampler;
    Block block;
    block.gather(recipe.density, recipe.grid, recipe.region, mesher_->traits().sampling, sampler);
    Surface whole;
    mesher_->mesh(block, whole, sampler.scratch());
    const std::vector<Surface> chunks = surfaces_of(recipe);
    EXPECT_GE(chunks.size(), 4U);
    EXPECT_TRUE(faces_of(chunks) == faces_of({&whole, 1}));
  }
}

TEST_P(Conformance, TwoRegionsAddUpToTheirUnion) {
  const FieldPtr density = hills(5);
  std::vector<Surface> halves = surfaces_of(recipe_of(density, {{0, 0, 0}, {17, 90, 40}}));
  for (Surface& surface : surfaces_of(recipe_of(density, {{17, 0, 0}, {40, 90, 40}}))) {
    halves.push_back(std::move(surface));
  }
  EXPECT_TRUE(faces_of(halves) ==
              faces_of(surfaces_of(recipe_of(density, {{0, 0, 0}, {40, 90, 40}}))));
}

TEST_P(Conformance, ALargerHaloChangesNothing) {
  const Region cells{Cell(0), Cell(12)};
  Sampler sampler;
  Block block;
  std::array<Surface, 2> surfaces;
  Sampling sampling = mesher_->traits().sampling;
  for (int i = 0; i < 2; ++i, sampling.halo = {6, 7}) {
    block.gather(jumble(6, 4), {}, cells, sampling, sampler);
    mesher_->mesh(block, surfaces[i], sampler.scratch());
  }
  EXPECT_TRUE(surfaces[0] == surfaces[1]);
}

TEST_P(Conformance, TerrainIsSound) {
  for (const Recipe& recipe : {with_mesher(scenes::cliffs(7)), with_mesher(scenes::rough_ground(7)),
                               recipe_of(hills(7), {Cell(0), Cell(96)})}) {
    EXPECT_GT(expect_sound(recipe).rim_edges, 0U);
  }
}

TEST_P(Conformance, LevelGroundIsOneLevelSheetAtAnyHeight) {
  for (const float height : {4.0F, 4.5F, -0.0F, -0.5F, 31.5F, 32.0F, 0.3F}) {
    SCOPED_TRACE(height);
    const Recipe recipe =
        recipe_of(fields::ground(fields::constant(height)), {{-8, -8, -8}, {8, 40, 8}});
    EXPECT_EQ(expect_sound(recipe).triangles, 2U * 16 * 16);
    for (const Surface& surface : surfaces_of(recipe)) {
      for (const vec3 position : surface.positions) {
        ASSERT_NEAR(recipe.grid.to_metres(surface.origin, position).y, height, 0.002);
      }
    }
  }
}

TEST_P(SolidConformance, ASphereClosesWithItsVolumeAndOutwardNormals) {
  const Recipe recipe = with_mesher(scenes::sphere(0));
  const TopologyAudit audit = expect_sound(recipe);
  EXPECT_EQ(audit.rim_edges, 0U);
  EXPECT_EQ(euler_number(audit), 2);
  EXPECT_NEAR(audit.volume, 60104.6, 400.0);  // 4/3 pi 24.3^3
  for (const Surface& surface : surfaces_of(recipe)) {
    for (std::size_t i = 0; i < surface.positions.size(); ++i) {
      const vec3 at = recipe.grid.to_metres(surface.origin, surface.positions[i]);
      ASSERT_NEAR(glm::length(at), 24.3F, 0.2F);
      ASSERT_GT(glm::dot(surface.normals[i], glm::normalize(at)), 0.998F);
    }
  }
}

TEST_P(SolidConformance, SamplesOnTheSurfaceMakeOneSheet) {
  const Region region{{-8, -8, -8}, {8, 8, 8}};
  const FieldPtr negative_zero = fields::from_function(
      [](dvec3 point) { return point.y == 4.0 ? -0.0F : static_cast<float>(4.0 - point.y); });
  for (const FieldPtr& level : {fields::ground(fields::constant(4)), negative_zero}) {
    EXPECT_EQ(expect_sound(recipe_of(level, region)).triangles, 2U * 16 * 16);
    for (const Surface& surface : surfaces_of(recipe_of(level, region))) {
      for (const vec3 position : surface.positions) ASSERT_NEAR(position.y, 4.0F, 0.002F);
      for (const vec3 normal : surface.normals) ASSERT_NEAR(normal.y, 1.0F, 1e-6F);
      for (const Face& face : surface.faces) ASSERT_EQ(surface.owner(face).y, 3);
    }
  }
  EXPECT_EQ(euler_number(expect_sound(recipe_of(fields::sphere(dvec3(0), 5), region))), 2);
}

/// All 4,096 sign patterns of two cubes that share a face, set apart in air or in rock. The two
/// cubes of every eighth pattern on each axis lie across a chunk border.
FieldPtr two_cube_patterns(int axis, float outside, bool tied) {
  return fields::from_function([=](dvec3 point) {
    const ivec3 shifted = ivec3(point) + 1;
    const ivec3 slot = shifted >> 2;
    const ivec3 at = shifted & 3;
    const ivec3 corner(at[axis], at[(axis + 1) % 3], at[(axis + 2) % 3]);
    if (!Region{Cell(0), Cell(16)}.contains(slot) || !Region{Cell(0), {3, 2, 2}}.contains(corner)) {
      return outside;
    }
    const int pattern = slot.x + 16 * slot.y + 256 * slot.z;
    const int bit = corner.x + 3 * corner.y + 6 * corner.z;
    const float magnitude = tied ? 1.0F : static_cast<float>(1 + (pattern * 7 + bit * 13) % 23);
    return (pattern >> bit & 1) != 0 ? magnitude : -magnitude;
  });
}

TEST_P(SolidConformance, EveryPatternOfTwoCubesCloses) {
  for (int axis = 0; axis < 3; ++axis) {
    for (const float outside : {-1.0F, 1.0F}) {
      const FieldPtr patterns = two_cube_patterns(axis, outside, (axis == 1) == (outside > 0));
      EXPECT_EQ(expect_sound(recipe_of(patterns, {Cell(-4), Cell(66)})).rim_edges, 0U);
    }
  }
}

TEST_P(SolidConformance, VoxelsThatOnlyTouchStayApart) {
  for (const Cell other : {Cell(1, 1, 0), Cell(1, 1, 1), Cell(-1, -1, 0), Cell(-1, -1, -1)}) {
    const Recipe recipe = recipe_of(only({Cell(0), other}), {Cell(-4), Cell(4)});
    EXPECT_EQ(euler_number(expect_sound(recipe)), 4);
  }
}

TEST_P(Conformance, WhiteNoiseIsSound) {
  for (const int levels : {2, 3, 4, 9, 16, 100000}) {
    SCOPED_TRACE(levels);
    expect_sound(recipe_of(jumble(levels, levels), {Cell(-14), Cell(14)}));
  }
}

TEST_P(Conformance, ExtremeSamplesLeaveTheMeshSound) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const std::array values{std::numeric_limits<float>::quiet_NaN(),
                          infinity,
                          -infinity,
                          3e38F,
                          -3e38F,
                          1e-40F,
                          -1e-40F,
                          1.0F};
  const FieldPtr choice = scenes::white_noise(8, 8);
  const auto extreme = [=](dvec3 point) {
    return values[static_cast<int>(Sampler{}.sample(choice, point)) + 3];
  };
  struct Planar final : Field {
    explicit Planar(FieldPtr field) : inner(std::move(field)) {}
    void sample_points(const Points& points, std::span<float> out,
                       Sampler& sampler) const override {
      sampler.sample(inner, Points{points.x, points.x, points.z}, out);
    }
    bool is_planar() const override { return true; }
    FieldPtr inner;
  };
  const FieldPtr density = fields::from_function(extreme);
  expect_sound(recipe_of(
      takes_caves(mesher_->traits()) ? density : fields::ground(std::make_shared<Planar>(density)),
      {Cell(-6), Cell(6)}));
}

TEST_P(Conformance, FarFromTheOriginGivesTheSameLocalMesh) {
  const auto faces_at = [&](int distance) {
    const Cell centre(distance, 0, -distance);
    const FieldPtr pit = fields::distance_from(dvec2(centre.x, centre.z) + 0.25);
    const FieldPtr height = fields::intersect(fields::remap(pit, 1.3F, -5), fields::constant(1.3F));
    Recipe recipe = recipe_of(fields::ground(height), {centre - 8, centre + 8});
    recipe.wall = mesher_->traits().seals;
    return faces_of(surfaces_of(recipe), centre);
  };
  for (const int distance : {1'000'000, 1 << 24, cell_limit - 8}) {
    EXPECT_TRUE(faces_at(distance) == faces_at(0)) << distance;
  }
}

TEST_P(Conformance, NeitherOrderNorThreadsShow) {
  const Recipe recipe = recipe_of(hills(9), {{-32, 0, -32}, {64, 96, 64}});
  const std::vector<Surface> expected = surfaces_of(recipe);
  EXPECT_TRUE(bake(recipe, *make_thread_pool(4)).value() == expected);

  std::vector<Surface> shuffled = expected;
  std::ranges::shuffle(shuffled, std::mt19937(1));
  ChunkBuilder builder;
  Surface reused;
  for (const Surface& surface : shuffled) {
    builder.build(recipe, chunk_of(surface.origin), reused);
    EXPECT_TRUE(reused == surface);
  }
}

TEST_P(DensityConformance, SkippingByBoundsLosesNothing) {
  Recipe recipe = with_mesher(scenes::cliffs(10));
  recipe.region = {{-32, -70, -32}, {32, 70, 32}};
  recipe.density = fields::unite(recipe.density, fields::capsule({0, 0, 0}, {9, 33, 3}, 4), 3);

  class Unbounded final : public Field {
   public:
    explicit Unbounded(FieldPtr field) : field_(std::move(field)) {}
    void sample_points(const Points& points, std::span<float> out,
                       Sampler& sampler) const override {
      sampler.sample(field_, points, out);
    }

   private:
    FieldPtr field_;
  };
  const BakeReport skipping = report_of(recipe);
  recipe.density = std::make_shared<Unbounded>(recipe.density);
  const BakeReport sampling = report_of(recipe);
  EXPECT_EQ(skipping.hash, sampling.hash);
  EXPECT_EQ(sampling.sampled_chunks, 24U);
  EXPECT_LE(skipping.sampled_chunks, 12U);
}

INSTANTIATE_TEST_SUITE_P(Meshers, Conformance,
                         MesherTest::all_where([](const MesherTraits&) { return true; }),
                         MesherTest::label);
INSTANTIATE_TEST_SUITE_P(Meshers, DensityConformance, MesherTest::all_where(takes_caves),
                         MesherTest::label);
INSTANTIATE_TEST_SUITE_P(Meshers, SolidConformance,
                         MesherTest::all_where([](const MesherTraits& traits) {
                           return takes_caves(traits) && seals(traits);
                         }),
                         MesherTest::label);

}  // namespace
}  // namespace tilescape::test
