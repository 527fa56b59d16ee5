#pragma once

#include <random>

#include "engine/meshing.hpp"
#include "support/says.hpp"
#include "tilescape/world/world.hpp"

namespace tilescape::test {

enum : MaterialId { rock, grass, gold, brick, bedrock };

/// Grass on gentle ground, gold in veins, and unbreakable rock at y = -20 and below.
inline Recipe painted(Recipe recipe) {
  recipe.look.materials = {{.name = "rock"},
                           {.name = "grass"},
                           {.name = "gold"},
                           {.name = "brick", .roundness = 0.0F},
                           {.name = "bedrock", .unbreakable = true}};
  const FieldPtr veins = scenes::noise({.dimensions = 3, .seed = 9, .wavelength = 7});
  const float floor = -20 * static_cast<float>(recipe.grid.voxel());
  recipe.paint = {{.material = bedrock, .conditions = {{fields::coordinate(1), {.max = floor}}}},
                  {.material = grass, .slope = Interval{0, 40}},
                  {.material = gold, .conditions = {{veins, {.min = 0.3F}}}},
                  {.material = rock}};
  return recipe;
}

/// Level ground of one material.
inline Recipe level_ground(float height, Region region = {Cell(-16), Cell(16)}) {
  Recipe recipe = painted({.density = fields::ground(fields::constant(height)), .region = region});
  recipe.paint.clear();
  return recipe;
}

inline World loaded(Snapshot snapshot) {
  World world =
      World::create(std::move(snapshot), {.executor = std::make_shared<InlineExecutor>()}).value();
  EXPECT_TRUE(world.load());
  return world;
}

inline EditReport edit(World& world, const Edit& what) {
  return world.apply(what).value();
}

inline std::vector<std::uint64_t> hashes_of(std::span<const Surface> surfaces) {
  std::vector<std::uint64_t> hashes;
  for (const Surface& surface : surfaces) hashes.push_back(hash(surface));
  std::ranges::sort(hashes);
  return hashes;
}

inline std::vector<Surface> drawn(const World& world) {
  std::vector<Surface> surfaces;
  for (const auto& surface : world.ground().surfaces()) surfaces.push_back(*surface);
  return surfaces;
}

inline std::vector<Surface> baked(const Snapshot& snapshot) {
  InlineExecutor executor;
  return bake(snapshot, executor).value();
}

/// Within the walls of `box`, which must close.
inline double volume_in(const Snapshot& snapshot, const Region& box) {
  Recipe recipe = *snapshot.recipe;
  recipe.region = box;
  recipe.wall = true;
  InlineExecutor executor;
  const TopologyAudit audit =
      audit_topology(baked(adopt(snapshot, recipe).value()), std::nullopt, executor);
  EXPECT_EQ(describe(audit.faults({.touching = recipe.mesher->traits().pieces_touch})), "");
  return audit.volume;
}

/// Every kind of edit, at or near `cell`. Only the generator's raw numbers are used, since those
/// are the same everywhere.
inline Edit random_edit(std::mt19937& random, Cell cell, const Grid& grid = {}) {
  const auto below = [&](unsigned count) { return static_cast<int>(random() % count); };
  const auto part = [&] { return below(1000) / 1000.0; };
  const dvec3 centre = (dvec3(cell) + dvec3{part(), part(), part()}) * grid.voxel();
  const Sphere ball{centre, (0.6 + 3 * part()) * grid.voxel()};
  const Region box{cell, cell + Cell{1 + below(4), 1 + below(4), 1 + below(4)}};
  const Line line{centre, centre + dvec3{6 * part(), 3 * part(), -5 * part()} * grid.voxel(),
                  ball.radius / 2};
  const Brush brush = std::array<Brush, 6>{cell, cell, cell, box, ball, line}[below(6)];
  const auto material = static_cast<MaterialId>(below(4));
  const double amount = 3 * part() * grid.voxel();
  VoxelBox ruin{box, {}};
  for_each_cell(box, [&](Cell /*cell*/) {
    ruin.materials.push_back(
        std::array<MaterialId, 3>{material, no_material, keep_voxel}[below(3)]);
  });
  return std::array<Edit, 13>{Dig{brush},
                              Dig{brush},
                              Dig{brush},
                              Dig{brush},
                              Place{brush, material},
                              Place{brush, material},
                              Paint{brush, material},
                              Raise{ball, amount},
                              Lower{ball, amount},
                              Flatten{ball},
                              Smooth{ball},
                              Stamp{ruin},
                              SetData{cell, std::string(below(3), 'x')}}[below(13)];
}

/// The owner of a face that is drawn.
inline Cell random_owner(std::mt19937& random, const World& world) {
  const auto surfaces = world.ground().surfaces();
  const Surface& surface = *surfaces[random() % surfaces.size()];
  return surface.owner(surface.faces[random() % surface.faces.size()]);
}

}  // namespace tilescape::test
