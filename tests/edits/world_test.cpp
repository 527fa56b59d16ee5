#define XXH_INLINE_ALL
#include <xxhash.h>

#include <atomic>
#include <map>

#include "editing.hpp"

namespace tilescape::test {
namespace {

/// Counts the chunks that it meshes.
class CountingMesher final : public Mesher {
 public:
  [[nodiscard]] MesherTraits traits() const override { return tiles_->traits(); }
  void mesh(const Block& block, Surface& out, Scratch& scratch) const override {
    ++count;
    tiles_->mesh(block, out, scratch);
  }
  mutable std::atomic<int> count = 0;

 private:
  MesherPtr tiles_ = tiles_mesher();
};

TEST(CellMaps, AgreeWithAPlainMapAndCopiesDoNotChange) {
  std::mt19937 random(1);
  const auto any_cell = [&] { return Cell{random() % 70, random() % 70, random() % 70} - 35; };
  CellMap<int> map;
  std::map<Cell, int, decltype(&comes_before)> plain(comes_before);
  for (int round = 1; round <= 200; ++round) {
    decltype(plain) batch(comes_before);
    for (int i = 0; i < 30; ++i) batch[any_cell()] = round;
    std::vector<CellValue<int>> values;
    for (const auto& [cell, value] : batch) values.push_back({cell, plain[cell] = value});
    const CellMap<int> copy = map;
    map.assign(values, round);
    ASSERT_NE(copy.at(values[0].cell), round);
    ASSERT_EQ(map.at(values[0].cell), round);
    ASSERT_LE(map.pages_unlike(copy).size(), 30U);

    const Cell first = any_cell();
    const Region box{first, first + any_cell() + 35};
    std::vector<CellValue<int>> expected;
    for (const auto& [cell, value] : plain) {
      if (box.contains(cell)) expected.push_back({cell, value});
    }
    values.clear();
    map.for_each(box, [&](Cell cell, int value, Revision when) {
      values.push_back({cell, value});
      ASSERT_EQ(when, static_cast<Revision>(value));
    });
    ASSERT_TRUE(values == expected);
  }
}

TEST(Worlds, MeshOnlyWhatIsLoadedAndWhatAnEditCanAffect) {
  const auto mesher = std::make_shared<CountingMesher>();
  Recipe recipe = level_ground(16.3F, {Cell(-64), Cell(64)});
  recipe.mesher = mesher;
  World world = World::create(recipe).value();
  edit(world, Dig{Cell(8, 16, 8)});
  EXPECT_EQ(mesher->count, 0);
  EXPECT_EQ(world.ground().under({8, 30, 8}).error(), Miss::no_data);

  ASSERT_TRUE(world.load());
  EXPECT_LT(world.ground().under({8, 30, 8}).value().point.y, 15.7);
  const auto meshed_by = [&](const Edit& what) {
    mesher->count = 0;
    edit(world, what);
    return mesher->count.load();
  };
  EXPECT_EQ(meshed_by(Dig{Cell(3, 16, 28)}), 1);
  EXPECT_EQ(meshed_by(Dig{Cell(2, 16, 20)}), 2);
  EXPECT_EQ(meshed_by(Dig{Cell(29, 16, 29)}), 4);
  EXPECT_EQ(meshed_by(Dig{Cell(5, 25, 5)}), 0);
  EXPECT_EQ(meshed_by(Dig{Cell(500, 16, 5)}), 0);
  EXPECT_EQ(world.material_at({500, 16, 5}), no_material) << "a region does not bound the edits";
  EXPECT_EQ(meshed_by(SetData{Cell(5, 16, 5), "chest"}), 0);
  ASSERT_TRUE(world.load());
  EXPECT_EQ(mesher->count, 0);

  (void)world.take_changes();
  world.unload({Cell(0), Cell(1)});
  const std::vector<ChunkChange> changes = world.take_changes();
  ASSERT_EQ(changes.size(), 1U);
  EXPECT_EQ(changes[0].surface, nullptr);
  EXPECT_EQ(meshed_by(Dig{Cell(12, 16, 12)}), 0);
  ASSERT_TRUE(world.load({Cell(0), Cell(1)}));
  EXPECT_EQ(hashes_of(drawn(world)), hashes_of(baked(world.snapshot())));
}

TEST(Worlds, RefuseALoadPastTheLimitsAndKeepNoneOfIt) {
  World endless_world = World::create(level_ground(0.0F, everywhere)).value();
  EXPECT_TRUE(says(endless_world.load().error().message, "limit for one load"));
  EXPECT_TRUE(endless_world.load({Cell(-4), Cell(4)}));

  World world = World::create(level_ground(0.0F), {.memory_limit = 1000}).value();
  EXPECT_EQ(world.load().error().kind, Error::Kind::over_memory_limit);
  EXPECT_TRUE(world.take_changes().empty());
  EXPECT_TRUE(says(World::create(Recipe{}).error().message, "no density"));
}

TEST(Undo, TakesGroupsAsOneStepWithTheGamesData) {
  World world = loaded(level_ground(0.5F));
  const std::string chest("key\0map", 7);
  edit(world, SetData{Cell(1), "old"});
  world.begin_group();
  edit(world, Dig{Cell(0)});
  world.begin_group();
  edit(world, SetData{Cell(1), chest});
  edit(world, Place{Cell(0), gold});
  world.end_group();
  edit(world, Dig{Cell(2, 0, 0)});
  world.end_group();
  edit(world, SetData{Cell(1), ""});

  EXPECT_EQ(world.undo(), std::vector{Cell(1)});
  EXPECT_EQ(world.data_at(Cell(1)), chest);
  EXPECT_EQ(world.undo(), (std::vector{Cell(0), Cell(2, 0, 0), Cell(1)}));
  EXPECT_EQ(world.data_at(Cell(1)), "old");
  EXPECT_EQ(world.material_at(Cell(0)), rock);
  EXPECT_EQ(world.snapshot().edit_count, 1U);
  ASSERT_TRUE(world.redo());
  EXPECT_EQ(world.material_at(Cell(0)), gold);

  edit(world, Dig{Cell(0, 9, 0)});
  EXPECT_TRUE(world.can_redo()) << "digging air is no step";
  edit(world, Dig{Cell(5, 0, 0)});
  EXPECT_FALSE(world.can_redo());
}

TEST(Undo, ForgetsTheOldestStepsPastItsLimit) {
  World world = World::create(level_ground(0.5F), {.undo_bytes = 2000}).value();
  for (int x = 0; x < 100; ++x) edit(world, Dig{Cell(x, 0, 0)});
  int steps = 0;
  while (world.undo()) ++steps;
  EXPECT_TRUE(steps > 3 && steps < 50) << steps;
  EXPECT_EQ(world.material_at({99 - steps, 0, 0}), no_material);
  EXPECT_EQ(world.material_at({100 - steps, 0, 0}), rock);
}

TEST(Adopting, KeepsEditsByTheNamesOfTheirMaterials) {
  World world = loaded(level_ground(0.5F));
  edit(world, Dig{Sphere{{8, 0, 8}, 3}});
  edit(world, Dig{Cell(0)});
  edit(world, Place{Cell(-5, 0, 0), gold});
  edit(world, Place{Cell(-5, 1, 0), brick});
  const std::uint64_t before = hash(world.snapshot());

  Recipe newer = level_ground(-6.5F);
  newer.look.materials = {{.name = "clay"}, {.name = "tile"}, {.name = "slate"}, {.name = "gold"}};
  EXPECT_TRUE(says(world.adopt(newer).error().message, "the edits use \"brick\""));
  Recipe finer = world.recipe();
  finer.grid = Grid::square(0.5).value();
  EXPECT_TRUE(says(world.adopt(finer).error().message, "voxels of 0.5 m"));
  EXPECT_EQ(hash(world.snapshot()), before);

  ASSERT_TRUE(world.adopt(newer, {{"brick", "tile"}}));
  EXPECT_EQ(hashes_of(drawn(world)), hashes_of(baked(world.snapshot())));
  // The ground has sunk: what was built stays, and no shell of the crater floats.
  const VoxelBox above = world.read({{-16, -6, -16}, Cell(16)}).value();
  EXPECT_EQ(std::ranges::count(above.materials, no_material), std::ssize(above.materials) - 2);
  EXPECT_EQ(above.at({-5, 0, 0}), 3);
  EXPECT_EQ(above.at({-5, 1, 0}), 1);

  newer.density = level_ground(12.0F).density;
  ASSERT_TRUE(world.adopt(newer));
  EXPECT_EQ(world.material_at(Cell(0)), no_material);
  EXPECT_EQ(world.material_at({8, -2, 8}), no_material);
  EXPECT_EQ(world.material_at({1, 0, 0}), 0);
}

/// A client's copy of the server's world, and how far it has caught up.
struct Client {
  World world;
  Revision known = 0;

  std::size_t catch_up(const World& server) {
    const std::string patch = encode_patch(server.snapshot(), everywhere, known);
    known = world.apply_patch(patch).value();
    return patch.size();
  }
};

TEST(CoOp, AServerTwoClientsAndALateJoinerEndWithOneHash) {
  Recipe recipe = painted(scenes::rough_ground(1));
  recipe.region = {Cell(-20), Cell(20)};
  const auto mesher = std::make_shared<CountingMesher>();
  recipe.mesher = mesher;
  World server = World::create(recipe).value();
  recipe.mesher = tiles_mesher();
  std::array clients{Client{loaded(recipe)}, Client{loaded(recipe)}};

  std::mt19937 random(5);
  for (int turn = 0; turn < 120; ++turn) {
    edit(server, random_edit(random, random_owner(random, clients[turn % 2].world)));
    if (turn % 7 == 0) server.undo();
    clients[0].catch_up(server);
    if (turn % 11 == 0) clients[1].catch_up(server);
  }
  clients[1].catch_up(server);
  // The late joiner asks for one half of the world and then the other.
  World late = loaded(recipe);
  for (const Region& half : {Region{everywhere.min, {3, cell_limit, cell_limit}},
                             Region{{3, -cell_limit, -cell_limit}, everywhere.max}}) {
    EXPECT_NE(hash(late.snapshot()), hash(clients[0].world.snapshot()));
    ASSERT_TRUE(late.apply_patch(encode_patch(server.snapshot(), half)));
  }

  EXPECT_EQ(mesher->count, 0);
  const std::uint64_t content = hash(adopt(server.snapshot(), recipe).value());
  const auto meshes = hashes_of(baked(server.snapshot()));
  for (const World* world : {&clients[0].world, &clients[1].world, &late}) {
    EXPECT_EQ(hash(world->snapshot()), content);
    EXPECT_EQ(hashes_of(drawn(*world)), meshes);
  }
  edit(server, Dig{Cell(0, -15, 0)});
  EXPECT_LT(clients[0].catch_up(server), 40U);
}

TEST(CoOp, UndoLeavesACellThatAPatchHasChanged) {
  World mine = World::create(level_ground(0.5F)).value();
  World theirs = World::create(level_ground(0.5F)).value();
  edit(mine, Dig{Region{Cell(0), {2, 1, 1}}});
  edit(theirs, Place{Cell(0), gold});
  ASSERT_TRUE(mine.apply_patch(encode_patch(theirs.snapshot(), {Cell(0), Cell(1)})));
  EXPECT_EQ(mine.undo(), std::vector{Cell(1, 0, 0)});
  EXPECT_EQ(mine.material_at(Cell(0)), gold);
}

TEST(CoOp, AClientFollowsAServerThatWentBackToAnOlderSave) {
  World server = World::create(level_ground(0.5F)).value();
  edit(server, Dig{Cell(0)});
  const Snapshot saved = server.snapshot();
  for (int x = 1; x < 5; ++x) edit(server, SetData{Cell(x), "lost"});
  edit(server, Dig{Cell(3, 0, 3)});
  Client client{loaded(server.recipe())};
  client.catch_up(server);

  server = World::create(saved).value();
  edit(server, Dig{Cell(-3, 0, 3)});
  client.catch_up(server);
  EXPECT_EQ(hash(client.world.snapshot()), hash(server.snapshot()));
  EXPECT_EQ(hashes_of(drawn(client.world)), hashes_of(baked(server.snapshot())));
}

TEST(Patches, FollowTheDocumentedLayout) {
  World world = World::create(level_ground(9.0F)).value();
  edit(world, Paint{Region{{-2, 0, 1}, {0, 1, 2}}, gold});
  edit(world, SetData{Cell(0), "hi"});
  const std::string patch = encode_patch(world.snapshot(), {Cell(-2), Cell(5)});
  using namespace std::string_literals;
  // Format, since, revision, region; one name; page (-1, 0, 0) with 2 cells from 30; a cell's two
  // bytes.
  EXPECT_EQ(patch.substr(0, patch.size() - 8), "TSPA\1\0\2\3\3\3\12\12\12"s + "\1\4gold" +
                                                   "\1\1\0\0\2\36\10\0\0\0"s +
                                                   "\1\0\0\0\1\0\2hi\0\0"s);
}

TEST(Patches, ThatAreDamagedOrForAnotherRecipeAreRefused) {
  World world = World::create(level_ground(0.5F)).value();
  edit(world, Place{Sphere{dvec3(0), 1.5}, gold});
  edit(world, SetData{Cell(-1), "chest"});
  const std::string patch = encode_patch(world.snapshot());
  for (std::size_t i = 0; i < patch.size(); ++i) {
    EXPECT_FALSE(decode_patch(patch.substr(0, i), world.recipe()));
    std::string flipped = patch;
    flipped[i] = static_cast<char>(flipped[i] ^ 1 << i % 8);
    EXPECT_FALSE(decode_patch(flipped, world.recipe()));
  }
  std::string newer = patch;
  newer[4] = 2;
  EXPECT_TRUE(says(world.apply_patch(newer).error().message, "needs a newer Tilescape"));
  EXPECT_TRUE(says(decode_patch(patch, Recipe{}).error().message, "no material \"gold\""));
}

TEST(Patches, WithARightChecksumAndWrongContentsDoNoHarm) {
  World source = World::create(level_ground(0.5F)).value();
  edit(source, Place{Sphere{dvec3(0), 1.5}, gold});
  edit(source, Dig{Cell(4, 0, 4)});
  edit(source, SetData{Cell(-1), "chest"});
  const std::string patch = encode_patch(source.snapshot());
  std::mt19937 random(6);
  int taken = 0;
  for (int i = 0; i < 1000; ++i) {
    std::string bytes = patch.substr(0, patch.size() - 8);
    for (int k = 0; k <= i % 3; ++k)
      bytes[5 + random() % (bytes.size() - 5)] = static_cast<char>(random());
    const std::uint64_t sum = XXH3_64bits(bytes.data(), bytes.size());
    bytes.append(reinterpret_cast<const char*>(&sum), sizeof(sum));
    World world = loaded(level_ground(0.5F, {Cell(0), Cell(5)}));
    if (!world.apply_patch(bytes)) {
      ASSERT_EQ(world.snapshot().revision, 0U);
      continue;
    }
    ++taken;
    World copy = World::create(world.recipe()).value();
    ASSERT_TRUE(copy.apply_patch(encode_patch(world.snapshot())));
    ASSERT_EQ(hash(copy.snapshot()), hash(world.snapshot()));
  }
  EXPECT_TRUE(taken > 50 && taken < 950) << taken;
}

}  // namespace
}  // namespace tilescape::test
