// What edits must do on every mesher.

#include <hwy/targets.h>

#include <map>
#include <set>

#include "editing.hpp"
#include "tilescape/field/patches.hpp"

namespace tilescape::test {
namespace {

class EditConformance : public MesherTest {
 protected:
  /// Eight chunks that meet at the origin, with the surface near it.
  Recipe terrain(double voxel = 1.0) const {
    const auto size = static_cast<float>(voxel);
    const FieldPtr ground = fields::ground(
        scenes::noise({.wavelength = 14 * voxel, .octaves = 2, .amplitude = 7 * size}));
    const FieldPtr caves = scenes::noise(
        {.dimensions = 3, .wavelength = 9 * voxel, .amplitude = 8 * size, .offset = -2 * size});
    return painted(with_mesher(
        {.density = takes_caves(mesher_->traits()) ? fields::subtract(ground, caves) : ground,
         .region = {Cell(-11), Cell(11)},
         .grid = Grid::square(voxel).value()}));
  }
};
class SealedEditConformance : public EditConformance {};

/// Adds two biomes that meet, an overlay and a sea.
void dress(Recipe& recipe) {
  const FieldCondition east{fields::coordinate(0), {.min = 2}};
  recipe.biomes = Biomes{{"east", "west"}, fields::biome_map({{0, {east}}, {1}}).value()};
  recipe.paint[1].biomes = {0};
  recipe.look.overlays = {{.name = "moss", .weight = fields::patches({}).value()}};
  recipe.sea = Sea{-1.25};
}

/// What a host that follows `take_changes` has.
class Host {
 public:
  std::size_t follow(World& world) {
    const std::vector<ChunkChange> changes = world.take_changes();
    for (const auto& [chunk, part, surface] : changes) {
      const std::array key{chunk.x, chunk.y, chunk.z, static_cast<int>(part)};
      hashes_.erase(key);
      if (surface) hashes_[key] = hash(*surface);
    }
    return changes.size();
  }
  [[nodiscard]] std::vector<std::uint64_t> hashes() const {
    std::vector<std::uint64_t> all;
    all.reserve(hashes_.size());
    for (const auto& entry : hashes_) all.push_back(entry.second);
    std::ranges::sort(all);
    return all;
  }

 private:
  std::map<std::array<int, 4>, std::uint64_t> hashes_;
};

TEST_P(EditConformance, UpdatesEqualARebuildThroughEditsUndoAndRedo) {
  for (const double voxel : {1.0, 0.1}) {
    Recipe recipe = terrain(voxel);
    recipe.wall = voxel != 1.0 && mesher_->traits().seals;
    if (voxel == 1.0) dress(recipe);
    World world = loaded(recipe);
    Host host;
    const auto state = [&] {
      host.follow(world);
      EXPECT_EQ(host.hashes(), hashes_of(baked(world.snapshot())));
      return std::pair(hash(world.snapshot()), host.hashes());
    };
    std::mt19937 random(1);
    std::vector states{state()};
    while (states.size() < 40) {
      const Revision before = world.snapshot().revision;
      edit(world, random_edit(random, random_owner(random, world), recipe.grid));
      if (world.snapshot().revision != before) states.push_back(state());
    }
    for (std::size_t i = states.size() - 1; i-- > 0;) {
      ASSERT_TRUE(world.undo());
      host.follow(world);
      ASSERT_EQ(std::pair(hash(world.snapshot()), host.hashes()), states[i]);
    }
    EXPECT_FALSE(world.undo());
    while (world.redo()) {
    }
    EXPECT_EQ(state(), states.back());
  }
}

TEST_P(EditConformance, ReportsAndFacesAgreeWithTheVoxels) {
  World world = loaded(terrain());
  const Region all{Cell(-24), Cell(24)};
  VoxelBox before = world.read(all).value();
  std::mt19937 random(2);
  for (int i = 0; i < 60; ++i) {
    const Edit what = random_edit(random, random_owner(random, world));
    if (std::holds_alternative<SetData>(what)) continue;
    const EditReport report = edit(world, what);
    const Region near = Halo{2, 2}.around(reach_of(what, world.recipe()).value());
    const VoxelBox after = world.read(intersect(near, all)).value();
    std::set<Cell, LayerOrder> changed;
    std::map<MaterialId, std::uint64_t> yield;
    std::map<MaterialId, std::uint64_t> added;
    for_each_cell(after.region, [&](Cell cell) {
      if (before.at(cell) != after.at(cell)) changed.insert(cell);
      if (before.at(cell) != after.at(cell) && after.at(cell) == no_material)
        ++yield[before.at(cell)];
      if (before.at(cell) != after.at(cell) && after.at(cell) != no_material)
        ++added[after.at(cell)];
      before.at(cell) = after.at(cell);
    });
    ASSERT_EQ(report.yield, yield) << "edit " << i;
    ASSERT_EQ(report.added, added) << "edit " << i;
    const std::set<Cell, LayerOrder> listed(report.cells.begin(), report.cells.end());
    ASSERT_EQ(listed.size(), report.cells.size());
    // A partly filled voxel that became whole has changed too, which a box does not show.
    ASSERT_TRUE(mesher_->traits().solid_owners
                    ? listed == changed
                    : std::ranges::includes(listed, changed, LayerOrder{}))
        << "edit " << i;
  }
  EXPECT_TRUE(world.read(all).value() == before) << "an edit changed a cell beyond its reach";
  for (const Surface& surface : drawn(world)) {
    for (const Face& face : surface.faces) ASSERT_EQ(face.material, before.at(surface.owner(face)));
  }
}

TEST_P(EditConformance, EditsAtChunkCornersEqualARebuild) {
  World world = loaded(with_mesher(level_ground(-0.3F, {Cell(-6), Cell(6)})));
  // Local cells 30, 31, 0 and 1 on each axis. Those above the ground are in chunks of air.
  for_each_cell({Cell(-2), Cell(2)}, [&](Cell cell) {
    const bool solid = world.material_at(cell) != no_material;
    EXPECT_EQ(edit(world, solid ? Edit{Dig{cell}} : Place{cell, gold}).cells, std::vector{cell});
    EXPECT_EQ(hashes_of(drawn(world)), hashes_of(baked(world.snapshot())));
    if ((cell.x + cell.z) % 3 != 0) world.undo();
  });
}

TEST_P(EditConformance, AChunkGainsAndLosesItsMeshWithItsOnlyVoxel) {
  World world = loaded(with_mesher(level_ground(0.2F, {{0, -8, 0}, {64, 96, 64}})));
  EXPECT_EQ(world.take_changes().size(), 4U);
  const Cell lone(40, 75, 10);
  edit(world, Place{lone, gold});
  std::vector<ChunkChange> changes = world.take_changes();
  ASSERT_EQ(changes.size(), 1U);
  EXPECT_EQ(changes[0].chunk, ivec3(1, 2, 0));
  ASSERT_NE(changes[0].surface, nullptr);
  EXPECT_EQ(changes[0].surface->faces[0].material, gold);

  EXPECT_EQ(edit(world, Dig{lone}).yield, (std::map<MaterialId, std::uint64_t>{{gold, 1}}));
  changes = world.take_changes();
  ASSERT_EQ(changes.size(), 1U);
  EXPECT_EQ(changes[0].surface, nullptr);
  EXPECT_EQ(hash(world.snapshot()), hash(Snapshot(world.recipe())));
}

TEST_P(EditConformance, TheSameEditsGiveTheSameLocalMeshFarFromTheOrigin) {
  std::vector<Surface> first;
  for (const int far : {0, 1'000'000, 1 << 24, 64 - cell_limit}) {
    const Cell at(far, 0, -far);
    World world = loaded(with_mesher(level_ground(7.25F, {at, at + 16})));
    edit(world, Dig{at + Cell(3, 7, 3)});
    edit(world, Dig{Sphere{dvec3(at) + dvec3(10.25, 7, 10.5), 2.5}});
    edit(world, Raise{{dvec3(at) + dvec3(4, 7, 11), 3.5}, 2});
    std::vector<Surface> surfaces = drawn(world);
    ASSERT_EQ(surfaces.size(), 1U);
    surfaces[0].origin -= at;
    if (first.empty()) first = surfaces;
    EXPECT_TRUE(surfaces == first) << far;
  }
}

TEST_P(EditConformance, NeitherTheOrderOfLoadingNorOfPaintingShows) {
  Recipe recipe = terrain();
  recipe.region = {Cell(-35), Cell(5)};
  World world = World::create(recipe).value();
  std::vector<ivec3> chunks;
  for_each_cell(chunks_of(recipe.region), [&](ivec3 chunk) { chunks.push_back(chunk); });
  ASSERT_EQ(chunks.size(), 27U);
  std::mt19937 random(3);
  std::ranges::shuffle(chunks, random);
  for (const ivec3 chunk : chunks) {
    ASSERT_TRUE(world.load(cells_of_chunk(chunk)));
    edit(world, random_edit(random, Cell{random() % 6, random() % 6, random() % 6} - 3));
  }
  EXPECT_EQ(hashes_of(drawn(world)), hashes_of(baked(world.snapshot())));

  std::array order{0, 1, 2, 3};
  std::set<std::pair<std::uint64_t, std::vector<std::uint64_t>>> results;
  do {
    World patch = loaded(with_mesher(level_ground(0.2F, {Cell(-3), Cell(3)})));
    for (const int i : order) edit(patch, Paint{Cell(-(i % 2), 0, -(i / 2)), brick});
    results.emplace(hash(patch.snapshot()), hashes_of(drawn(patch)));
  } while (std::ranges::next_permutation(order).found);
  EXPECT_EQ(results.size(), 1U);
}

// A change to one of these changes what the same edits do on a server and on its clients.
TEST_P(EditConformance, TheSameEditsGiveTheseHashesOnEveryInstructionSet) {
  const std::map<std::string_view, std::uint64_t> golden{{"tiles", 0x66760285eaa45621},
                                                         {"surface-nets", 0x1e901378577e47a6},
                                                         {"marching-cubes", 0x893991444e446ae1},
                                                         {"columns", 0xeb27a38e2dafaa96},
                                                         {"planes", 0x1bdf3fa7fadf2f35}};
  for (std::int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
    hwy::SetSupportedTargetsForTest(targets);
    hwy::GetChosenTarget().Update(targets);
    Recipe recipe = terrain();
    dress(recipe);
    World world = World::create(recipe).value();
    std::mt19937 random(7);
    for (int i = 0; i < 60; ++i) {
      edit(world, random_edit(random, Cell{random() % 16, random() % 8, random() % 16} - 6));
    }
    std::uint64_t found = hash(world.snapshot());
    for (const std::uint64_t surface : hashes_of(baked(world.snapshot())))
      found = found * 31 + surface;
    EXPECT_EQ(found, golden.at(GetParam())) << fmt::format("{} {:#x}", GetParam(), found);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_P(SealedEditConformance, AnEditedBlockStaysClosed) {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    Recipe recipe = terrain();
    if (seed == 2) recipe.density = jumble(seed, 4);
    World world = loaded(recipe);
    std::mt19937 random(seed);
    std::vector<Edit> edits;
    edits.reserve(250);
    for (int i = 0; i < 250; ++i) edits.push_back(random_edit(random, random_owner(random, world)));
    ASSERT_TRUE(world.apply_all(edits));
    EXPECT_GT(volume_in(world.snapshot(), recipe.region), 1000);
    InlineExecutor executor;
    EXPECT_EQ(describe(audit_owners(drawn(world), edited_density(world.snapshot()), recipe.grid,
                                    executor, mesher_->traits().solid_owners)
                           .faults()),
              "");
  }
}

TEST_P(SealedEditConformance, OneVoxelIsAVisibleHoleOrLumpAtAnyDepthAndScale) {
  for (const float scale : {1.0F, 1e-4F, 3000.0F}) {
    Recipe recipe = with_mesher(level_ground(0.0F));
    if (takes_caves(mesher_->traits())) recipe.density = fields::remap(recipe.density, scale, 0.0F);
    World world = World::create(recipe).value();
    for (const int y : {-900, -3, 3, 900}) {
      const Cell cell(5, y, -1);
      const Region box{cell - 2, cell + 3};
      const double before = volume_in(world.snapshot(), box);
      edit(world, y < 0 ? Edit{Dig{cell}} : Place{cell, rock});
      const double change = (volume_in(world.snapshot(), box) - before) * (y < 0 ? -1 : 1);
      EXPECT_GE(change, mesher_->traits().reach == 0 ? 0.5 : 0.35) << y << " " << scale;
      EXPECT_LE(change, 1.1) << y << " " << scale;
    }
  }
}

TEST_P(SealedEditConformance, ASphereTakesItsVolumeAtAnyScaleOfDensity) {
  for (const float scale : {1.0F, 0.001F, 500.0F}) {
    Recipe recipe = with_mesher(level_ground(0.5F));
    if (takes_caves(mesher_->traits())) recipe.density = fields::remap(recipe.density, scale, 0.0F);
    World world = World::create(recipe).value();
    const double half_ball = 2.0 / 3 * std::numbers::pi * 7.3 * 7.3 * 7.3;
    const double before = volume_in(world.snapshot(), recipe.region);
    const EditReport report = edit(world, Dig{Sphere{{0.3, 0.5, 0.1}, 7.3}});
    EXPECT_NEAR(before - volume_in(world.snapshot(), recipe.region), half_ball, 0.03 * half_ball);
    EXPECT_NEAR(static_cast<double>(report.yield.at(rock)), half_ball, 0.03 * half_ball);
    world.undo();
    edit(world, Place{Sphere{{0.3, 0.5, 0.1}, 7.3}, gold});
    EXPECT_NEAR(volume_in(world.snapshot(), recipe.region) - before, half_ball, 0.03 * half_ball);
  }
}

INSTANTIATE_TEST_SUITE_P(Meshers, EditConformance, testing::ValuesIn(mesher_names()),
                         MesherTest::label);
INSTANTIATE_TEST_SUITE_P(Meshers, SealedEditConformance, MesherTest::all_where(seals),
                         MesherTest::label);

}  // namespace
}  // namespace tilescape::test
