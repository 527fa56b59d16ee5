// Edits on the meshers that apply them after their fit.

#include <map>
#include <random>

#include "engine/meshing.hpp"
#include "tilescape/world/world.hpp"

namespace tilescape::test {
namespace {

/// It holds a corner of eight chunks, and jagged ground passes through its floor and ceiling.
const Region around_origin{{-4, -3, -4}, {4, 3, 4}};

std::vector<Surface> surfaces_in(const World& world) {
  InlineExecutor executor;
  return bake(world.snapshot(), executor).value();
}

/// Expects no fault, and gives the audit.
TopologyAudit audited(const World& world) {
  InlineExecutor executor;
  const Recipe& recipe = world.recipe();
  const std::vector<Surface> surfaces = surfaces_in(world);
  const TopologyAudit audit = audit_topology(surfaces, std::nullopt, executor);
  EXPECT_EQ(describe(audit.faults({.touching = true, .gaps = !recipe.wall})), "");
  const FieldPtr density = edited_density(world.snapshot());
  EXPECT_EQ(describe(audit_owners(surfaces, density, recipe.grid, executor, false).faults()), "");
  EXPECT_EQ(measure_tiles(surfaces, density, recipe.grid, executor).folded_tiles.count, 0U);
  return audit;
}

/// The corners of each face.
using Faces = std::vector<std::vector<vec3>>;

template <class Wanted>
std::map<Cell, Faces, LayerOrder> faces_by_owner(const World& world, const Wanted& wanted) {
  std::map<Cell, Faces, LayerOrder> owners;
  for (const Surface& surface : surfaces_in(world)) {
    for (const Face& face : surface.faces) {
      if (surface.part == Part::wall || !wanted(surface, face)) continue;
      auto& corners = owners[surface.owner(face)].emplace_back();
      for (unsigned k = 0; k < face.corners; ++k) {
        corners.push_back(vec3(surface.origin) + surface.positions[surface.vertex(face, k)]);
      }
    }
  }
  return owners;
}

auto faces_by_owner(const World& world) {
  return faces_by_owner(world, [](const Surface&, const Face&) { return true; });
}

/// The ground y = 0.25 + x.
World ramp(MesherPtr mesher) {
  Heightmap map{.size = ivec2(32), .origin = dvec2(-16.0)};
  for (int i = 0; i < 32 * 32; ++i) map.heights.push_back(static_cast<float>(i % 32) - 15.75F);
  const bool wall = mesher->traits().seals;
  return World::create(Recipe{.density = fields::ground(fields::heightmap(std::move(map)).value()),
                              .region = {{-4, -70, -4}, {4, 70, 4}},
                              .mesher = std::move(mesher),
                              .wall = wall})
      .value();
}

/// The area of a cell's faces that cover one of its sides.
double area_of(const World& world, Cell cell, Side side) {
  auto owners = faces_by_owner(world, [&](const Surface& surface, const Face& face) {
    return face.side == side &&
           surface.normals[surface.vertex(face, 0)] == vec3(Grid{}.neighbour(Cell(0), side));
  });
  double area = 0.0;
  for (const auto& at : owners[cell]) {
    for (std::size_t k = 2; k < at.size(); ++k) {
      area += glm::dot(glm::cross(at[k - 1] - at[0], at[k] - at[0]),
                       vec3(Grid{}.neighbour(Cell(0), side))) /
              2;
    }
  }
  return area;
}

// The ramp leaves voxel 0 a triangle of air with legs of 3/4, and the one above it a triangle of
// solid with legs of 1/4.
TEST(Cuts, ADigInARampIsCappedByWhatIsSolidRoundIt) {
  for (const MesherPtr& mesher : {columns_mesher(), planes_mesher()}) {
    SCOPED_TRACE(mesher->traits().name);
    World world = ramp(mesher);
    ASSERT_TRUE(world.apply(Dig{Cell(0)}));
    audited(world);
    EXPECT_FALSE(faces_by_owner(world).contains(Cell(0)));
    EXPECT_NEAR(area_of(world, {0, -1, 0}, Side::up), 1.0, 2e-3);
    EXPECT_NEAR(area_of(world, {0, 1, 0}, Side::down), 0.25, 2e-3);
    EXPECT_NEAR(area_of(world, {1, 0, 0}, Side::west), 1.0, 2e-3);
    EXPECT_NEAR(area_of(world, {-1, 0, 0}, Side::east), 0.25, 2e-3);
    EXPECT_NEAR(area_of(world, {0, 0, 1}, Side::north), 23.0 / 32, 2e-3);
    EXPECT_NEAR(area_of(world, {0, 0, -1}, Side::south), 23.0 / 32, 2e-3);
  }
}

TEST(Cuts, FarFromTheGroundAVoxelIsACube) {
  for (const MesherPtr& mesher : {columns_mesher(), planes_mesher()}) {
    World world = ramp(mesher);
    const TopologyAudit before = audited(world);
    ASSERT_TRUE(world.apply(Place{Cell(0, 64, 0)}));
    ASSERT_TRUE(world.apply(Dig{Region{{-1, -65, 0}, {1, -64, 1}}}));
    const TopologyAudit after = audited(world);
    EXPECT_EQ(after.faces, before.faces + 6 + 10);
    if (world.recipe().wall) {
      EXPECT_NEAR(after.volume, before.volume + 1 - 2, 1e-6);
    }
  }
}

TEST(Cuts, ColumnsLoseAndGainTheVoxelsPart) {
  World world = ramp(columns_mesher());
  const double volume = audited(world).volume;
  ASSERT_TRUE(world.apply(Dig{Cell(0, 1, 0)}));
  EXPECT_NEAR(audited(world).volume, volume - 1.0 / 32, 1e-4);
  ASSERT_TRUE(world.apply(Place{Cell(0)}));
  EXPECT_NEAR(audited(world).volume, volume - 1.0 / 32 + 9.0 / 32, 1e-4);
}

/// A voxel's volume, from the mesh of a region that holds it alone, with no cuts.
double part_of(Recipe recipe, Cell cell) {
  recipe.region = {cell, cell + 1};
  InlineExecutor executor;
  return audit_topology(surfaces_of(recipe), std::nullopt, executor).volume;
}

TEST(Cuts, AnyPatternLeavesColumnsClosedWithTheRightVolume) {
  for (std::uint64_t seed = 0; seed < 180 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const FieldPtr spikes = scenes::noise({.seed = seed, .wavelength = 3, .amplitude = 60});
    const std::array grounds{scenes::jagged_ground(seed, 4), scenes::jagged_ground(seed, 8),
                             scenes::jagged_ground(seed, 16), scenes::jagged_ground(seed, 999),
                             fields::ground(spikes)};
    const Recipe recipe{.density = grounds[seed % 5],
                        .region = around_origin,
                        .mesher = columns_mesher(
                            {.fit = static_cast<Fit>(seed % 3), .step = seed % 4 == 0 ? 0.5 : 0.0}),
                        .wall = true};
    World world = World::create(recipe).value();
    double volume = audited(world).volume;
    std::mt19937_64 random(seed);
    for_each_cell(around_origin, [&](Cell cell) {
      const std::uint64_t choice = random() % (3 + seed % 7 * 3);
      if (choice > 1) return;
      ASSERT_TRUE(world.apply(choice == 0 ? Edit(Dig{cell}) : Edit(Place{cell})));
      volume += static_cast<double>(choice) - part_of(recipe, cell);
    });
    EXPECT_NEAR(audited(world).volume, volume, 0.01);
  }
}

TEST(Cuts, EveryOwnerCanBeDugAndOnlyItsNeighboursChange) {
  for (const MesherPtr& mesher :
       {columns_mesher(), columns_mesher({.step = 0.5}), planes_mesher()}) {
    World world = World::create(Recipe{.density = scenes::jagged_ground(3, 16),
                                       .region = around_origin,
                                       .mesher = mesher})
                      .value();
    const auto before = faces_by_owner(world);
    ASSERT_GT(before.size(), 64U);
    for (const auto& entry : before) {
      const Cell dug = entry.first;
      ASSERT_EQ(world.apply(Dig{dug}).value().cells, std::vector{dug});
      auto after = faces_by_owner(world);
      ASSERT_FALSE(after.contains(dug));
      for (const auto& [owner, faces] : before) {
        const ivec3 apart = glm::abs(owner - dug);
        ASSERT_TRUE(apart.x + apart.y + apart.z <= 1 || after[owner] == faces);
      }
      world.undo();
    }
  }
}

TEST(Cuts, BrushesLeaveNoFault) {
  for (const MesherPtr& mesher : {columns_mesher(), planes_mesher()}) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
      World world = World::create(Recipe{.density = scenes::jagged_ground(seed, 8 << seed),
                                         .region = {Cell(-7), Cell(7)},
                                         .mesher = mesher,
                                         .wall = mesher->traits().seals})
                        .value();
      const std::uint64_t faces = audited(world).faces;
      ASSERT_TRUE(world.apply(Dig{Sphere{{5, -1, 0}, 4}}));
      ASSERT_TRUE(world.apply(Place{Line{{-9, 0, -3}, {6, 7, 2}, 1.5}}));
      EXPECT_NE(audited(world).faces, faces);
    }
  }
}

}  // namespace
}  // namespace tilescape::test
