// The wall, under every mesher that seals.

#include <random>
#include <set>

#include "meshing.hpp"
#include "tilescape/world/thread_pool.hpp"

namespace tilescape::test {
namespace {

class Walls : public MesherTest {
 protected:
  Recipe walled(FieldPtr density, Region region) const {
    Recipe recipe = recipe_of(std::move(density), region);
    recipe.wall = true;
    return recipe;
  }

  /// The box's corner is this far from the centre of its first cell.
  double inset() const { return 0.5 * mesher_->traits().reach - 0.5; }
};

class CaveWalls : public Walls {};

FieldPtr level(float height) {
  return fields::ground(fields::constant(height));
}

Region random_region(std::mt19937& random, Cell around, int longest) {
  const auto pick = [&](int count) { return static_cast<int>(random() % count); };
  const Cell size =
      1 + Cell{pick(longest), pick(longest), pick(longest)} / Cell{1 + pick(9) / 8 * 20, 1, 1};
  const Cell first = around - Cell{pick(size.x + 1), pick(size.y + 1), pick(size.z + 1)};
  return {first, first + size};
}

std::size_t wall_faces(const std::vector<Surface>& surfaces) {
  std::size_t faces = 0;
  for (const Surface& surface : surfaces)
    faces += surface.part == Part::wall ? surface.faces.size() : 0;
  return faces;
}

TEST_P(Walls, LevelGroundMakesABlockOfItsVolume) {
  for (const Cell size : {Cell(1, 9, 1), Cell(1, 9, 7), Cell(33, 9, 17), Cell(170, 9, 150)}) {
    const Cell first(-20, -4, 5);
    const TopologyAudit audit = expect_sound(walled(level(2.25F), {first, first + size}));
    EXPECT_NEAR(audit.volume / (size.x * size.z), 2.25 - (-4 + inset()), 1e-3);
    EXPECT_EQ(audit.vertices - audit.edges + audit.triangles, 2U);
  }
}

TEST_P(Walls, ARegionInRockIsABoxAndOneInAirIsNothing) {
  const Region region{{-3, -70, 0}, {70, -30, 9}};
  EXPECT_NEAR(expect_sound(walled(level(0), region)).volume, 73.0 * 40 * 9, 1e-6);
  EXPECT_EQ(expect_sound(walled(level(-99), region)).faces, 0U);
}

TEST_P(Walls, GroundExactlyOnTheFloorOrTheCeilingCloses) {
  for (const float height : {-1.0F, -0.5F, 0.0F, 3.0F, 3.5F, 4.0F}) {
    const double depth = std::clamp(height - inset(), 0.0, 4.0);
    // Ground beyond the outermost samples is within half a voxel of the plane, and merges with it.
    EXPECT_NEAR(expect_sound(walled(level(height), {Cell(0), Cell(4)})).volume / 16, depth, 0.501);
  }
}

TEST_P(Walls, RandomRegionsOfAnyTerrainClose) {
  std::mt19937 random(1);
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    const FieldPtr rough = scenes::rough_ground(seed).density;
    EXPECT_GE(expect_sound(walled(hills(seed), random_region(random, {0, 56, 0}, 100))).volume, 0);
    EXPECT_GE(expect_sound(walled(rough, random_region(random, Cell(0), 30))).volume, 0);
    for (const int levels : {2, 4, 16, 1000}) {
      EXPECT_GE(
          expect_sound(walled(jumble(seed, levels), random_region(random, Cell(0), 12))).volume, 0);
    }
  }
}

TEST_P(Walls, EachFaceLiesOnItsPlaneAndLooksOut) {
  const Region region{{-5, -2, 3}, {70, 3, 40}};
  const Recipe recipe = walled(scenes::rough_ground(3).density, region);
  std::set<Side> sides;
  Sampler sampler;
  for (const Surface& surface : surfaces_of(recipe)) {
    for (const Face& face : surface.faces) {
      ASSERT_EQ(face.role == Role::wall, surface.part == Part::wall);
      if (face.role != Role::wall) continue;
      sides.insert(face.side);
      const int axis = static_cast<int>(face.side) / 2;
      const vec3 outward = recipe.grid.neighbour(Cell(0), face.side);
      const double plane = (outward[axis] > 0 ? region.max : region.min)[axis] + inset();
      ASSERT_GT(glm::dot(face_normal(surface, face), outward), 0.99F);
      for (unsigned corner = 0; corner < face.corners; ++corner) {
        const std::uint32_t vertex = surface.vertex(face, corner);
        ASSERT_EQ(recipe.grid.to_metres(surface.origin, surface.positions[vertex])[axis], plane);
        ASSERT_EQ(surface.normals[vertex], outward);
      }
      ASSERT_TRUE(!mesher_->traits().solid_owners ||
                  sampler.sample(recipe.density, surface.owner(face)) > 0);
    }
  }
  EXPECT_EQ(sides.size(), 6U);
  EXPECT_TRUE(bake(recipe, *make_thread_pool()).value() == surfaces_of(recipe));
}

TEST_P(Walls, ItShowsTheStrataAndNoGrassUnderground) {
  Recipe recipe = walled(level(10.25F), {{0, 0, 0}, {5, 16, 5}});
  recipe.look.materials = {{.name = "a"}, {.name = "b"}, {.name = "c"}};
  recipe.paint = {{.material = 2, .slope = Interval{0, 30}},
                  {.material = 1, .conditions = {{recipe.density, {.max = 4}}}},
                  {.material = 0}};
  std::set<int> layers;
  for (const Surface& surface : surfaces_of(recipe)) {
    for (const Face& face : surface.faces) {
      const int layer = surface.owner(face).y;
      ASSERT_EQ(face.material, layer == 10 ? 2 : layer >= 7 ? 1 : 0) << layer;
      if (face.side == Side::north) layers.insert(layer);
    }
  }
  EXPECT_EQ(layers.size(), 11U);
}

TEST_P(Walls, ItsFacesGrowWithThePerimeter) {
  const auto faces = [&](int side) {
    return static_cast<double>(
        wall_faces(surfaces_of(walled(level(1.25F), {{0, 0, 0}, {side, 4, side}}))));
  };
  EXPECT_NEAR(faces(512) / faces(64), 8.0, 0.4);
}

TEST_P(Walls, AWideFloorAndCeilingFullOfHolesClose) {
  Recipe recipe = walled(hills(4), {{-300, 50, -150}, {300, 53, 150}});
  EXPECT_GT(expect_sound(recipe).volume, 1e5);

  recipe.look.materials = {{.name = "a"}, {.name = "b"}};
  recipe.paint = {{.material = 0}, {.material = 1}};
  for (const Surface& surface : surfaces_of(recipe)) {
    for (const Face& face : surface.faces) {
      const bool level = face.side == Side::up || face.side == Side::down;
      ASSERT_EQ(face.material, face.role == Role::wall && level ? 1 : 0);
    }
  }
}

TEST_P(CaveWalls, ATunnelStaysOpenAndAChamberStaysClosed) {
  const Region region{{-10, -20, -10}, {11, 4, 11}};
  const double block = expect_sound(walled(level(0.25F), region)).volume;

  // Right through the block, it makes a ring.
  const FieldPtr tunnel = fields::capsule({-30, -10, 0}, {30, -10, 0}, 5);
  const TopologyAudit ring = expect_sound(walled(fields::subtract(level(0.25F), tunnel), region));
  EXPECT_EQ(ring.vertices - ring.edges + ring.triangles, 0U);
  EXPECT_NEAR(block - ring.volume, 21 * 78.54, 60);

  // With the region in rock, only the field can say which side of the chamber is solid.
  const FieldPtr chamber = fields::subtract(level(99), fields::sphere({0, -10, 0}, 5));
  const TopologyAudit hollow = expect_sound(walled(chamber, region));
  EXPECT_EQ(hollow.vertices - hollow.edges + hollow.triangles, 4U);
  EXPECT_NEAR(hollow.volume, 21 * 24 * 21 - 523.6, 40);
}

TEST_P(CaveWalls, ABallCutAtEachCornerEdgeAndSideKeepsItsShare) {
  const Region region{Cell(0), Cell(30)};
  for (int i = 0; i < 27; ++i) {
    const ivec3 place(i % 3, i / 3 % 3, i / 9);
    const FieldPtr ball = fields::sphere(dvec3(place) * 15.0 + inset(), 10);
    const ivec3 halvings = 1 + glm::abs(place - 1);
    const double share = 4188.8 / (halvings.x * halvings.y * halvings.z);
    EXPECT_NEAR(expect_sound(walled(ball, region)).volume / share, 1.0, 0.03) << i;
    EXPECT_NEAR((27000 - expect_sound(walled(fields::remap(ball, -1, 0), region)).volume) / share,
                1.0, 0.03)
        << i;
  }
}

INSTANTIATE_TEST_SUITE_P(Meshers, Walls, MesherTest::all_where(seals), MesherTest::label);
INSTANTIATE_TEST_SUITE_P(Meshers, CaveWalls, MesherTest::all_where([](const MesherTraits& traits) {
                           return seals(traits) && takes_caves(traits);
                         }),
                         MesherTest::label);

TEST(Wall, RefusesWhatItCannotClose) {
  Recipe recipe{.density = level(0), .region = {{0, 0, 0}, {20001, 9, 9}}, .wall = true};
  EXPECT_EQ(validate(recipe).error().message,
            "the region is 20001 cells long, and the limit for one with a wall is 20000");
  recipe.region.max = {9000, 9000, 9};
  InlineExecutor executor;
  EXPECT_NE(bake(recipe, executor, discard).error().message.find("too large for memory"),
            std::string::npos);
  recipe.mesher = make_mesher("planes").value();
  EXPECT_NE(validate(recipe).error().message.find("leaves gaps"), std::string::npos);
}

}  // namespace
}  // namespace tilescape::test
