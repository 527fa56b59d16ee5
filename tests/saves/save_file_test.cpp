#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "faulty_disk.hpp"
#include "worlds.hpp"

namespace tilescape::test {
namespace {

namespace fs = std::filesystem;

class Saves : public testing::Test {
 protected:
  TempFolder folder;
  const fs::path path = folder / "w.tscape";
  FaultyDisk disk;
};

TEST_F(Saves, EveryMesherAndEditComesBack) {
  for (const std::string_view name : mesher_names()) {
    SCOPED_TRACE(name);
    Recipe recipe = plain_recipe();
    recipe.mesher = must(make_mesher(name, {.roundness = 0.7F, .fit = Fit::centre, .step = 0.25}));
    recipe.wall = recipe.mesher->traits().seals;
    const Snapshot world = edited(recipe);
    save(path, world);
    const Snapshot again = must(load(path));
    EXPECT_EQ(hash(again), hash(world));
    EXPECT_EQ(mesh_hash(again), mesh_hash(world));
    EXPECT_NE(mesh_hash(again), mesh_hash(recipe));
    EXPECT_EQ(again.revision, world.revision);
    EXPECT_EQ(again.edit_count, every_edit().size());
    EXPECT_EQ(names_in(folder), Names{"w.tscape"});
  }
  EXPECT_EQ(sql(path, "PRAGMA integrity_check; PRAGMA application_id; PRAGMA user_version"),
            "ok 1414751088 1 ");
}

TEST_F(Saves, ASaveOfEachFormatOpensAsItAlwaysDid) {
  const fs::path samples = TILESCAPE_SAMPLE_SAVES;
  for (int format = 1; format <= save_format; ++format) {
    const std::string name = fmt::format("format{}", format);
    fs::copy_file(samples / (name + ".tscape"), path, fs::copy_options::overwrite_existing);
    EXPECT_EQ(sql(path, "PRAGMA user_version"), fmt::format("{} ", format));
    SaveFile file = must(SaveFile::open(path));
    World world = must(World::open(file));
    std::string content;
    std::string mesh;
    std::ifstream(samples / (name + ".hashes")) >> content >> mesh;
    EXPECT_EQ(fmt::format("{:016x}", hash(world.snapshot())), content);
    EXPECT_EQ(fmt::format("{:016x}", mesh_hash(world.snapshot())), mesh);
    EXPECT_EQ(world.snapshot().edit_count, 14U);
    EXPECT_EQ(world.material_at({1, 0, 1}), no_material);
    EXPECT_EQ(world.material_at({5, 12, 5}), must(find_material(world.recipe(), "brick")));
    EXPECT_EQ(world.data_at({5, 12, 5}), "a chest");

    must(world.apply(Dig{Cell(5, 12, 5)}));
    must(world.save(file));
    EXPECT_EQ(hash(must(load(path))), hash(world.snapshot()));
  }
}

TEST_F(Saves, ARandomGameSavedAsItGoesIsAlwaysWhole) {
  World world = must(World::create(plain_recipe()));
  std::optional<SaveFile> file = must(SaveFile::open(path, disk.options()));
  std::mt19937 random(3);
  const auto near = [&random] { return static_cast<int>(random() % 40) - 20; };
  for (int step = 0; step < 150; ++step) {
    const Cell cell{near(), near() / 4, near()};
    const Edit choices[] = {Dig{Sphere{cell, 2.5}}, Place{cell, brick}, SetData{cell, "mine"}};
    if (const auto choice = random() % 5; choice < 3) {
      must(world.apply(choices[choice]));
    } else {
      choice == 3 ? world.undo() : world.redo();
    }
    must(world.save(*file));
    const Snapshot saved = must(load(path));
    ASSERT_EQ(hash(saved), hash(world.snapshot())) << "step " << step;
    ASSERT_EQ(saved.edit_count, world.snapshot().edit_count);
    ASSERT_EQ(saved.revision, world.snapshot().revision);
    if (step % 50 != 25) continue;
    file.reset();
    file = must(SaveFile::open(path, disk.options()));
    world = must(World::open(*file));
  }
}

TEST_F(Saves, WritesFollowTheChangeAndTheSizeFollowsTheEdits) {
  Recipe recipe = plain_recipe(rough_map({1100, 1000}));
  SaveFile file = must(SaveFile::open(path, disk.options()));
  must(file.write(recipe));
  const auto bare = fs::file_size(path);
  EXPECT_GT(bare, 3'000'000U);

  std::vector<Edit> holes(2000);
  for (int i = 0; i < 2000; ++i) holes[i] = Dig{Cell(i % 50 * 16, -1, i / 50 * 16)};
  const Snapshot unedited = must(file.read());
  EXPECT_EQ(hash(unedited), hash(Snapshot(recipe)));
  Snapshot world = edited(unedited, holes);
  must(file.write(world));
  EXPECT_LT(fs::file_size(path), bare + 2000 * 150);

  const auto bytes_to_save = [&](const Snapshot& next) {
    disk.bytes_written = 0;
    must(file.write(next));
    return disk.bytes_written;
  };
  EXPECT_EQ(bytes_to_save(world), 0);
  world = edited(world, {Dig{Cell(1, -1, 1)}});
  EXPECT_LT(bytes_to_save(world), 100'000);
  recipe.look.outline = false;
  EXPECT_LT(bytes_to_save(must(adopt(world, recipe))), 1'000'000) << "the samples are the same";

  must(file.write(unedited));
  EXPECT_LE(fs::file_size(path), bare + 8192);
  must(file.write(plain_recipe()));
  EXPECT_LT(fs::file_size(path), 50'000U);
}

TEST_F(Saves, AClientThatIsBehindStillCatchesUpAfterAReload) {
  World server = must(World::create(edited(plain_recipe())));
  const Snapshot earlier = server.snapshot();
  must(server.apply(Place{Cell(40), brick}));
  World client = must(World::create(plain_recipe()));
  const Revision seen = must(client.apply_patch(encode_patch(server.snapshot())));
  server.undo();
  SaveFile file = must(SaveFile::open(path, disk.options()));
  must(server.save(file));
  must(client.apply_patch(encode_patch(must(load(path)), everywhere, seen)));
  EXPECT_EQ(hash(client.snapshot()), hash(earlier));

  must(file.write(earlier));
  const Snapshot rewound = must(load(path));
  EXPECT_EQ(rewound.revision, earlier.revision);
  EXPECT_TRUE(
      must(decode_patch(encode_patch(rewound, everywhere, earlier.revision), *rewound.recipe))
          .changes.empty());
}

TEST_F(Saves, ANewerRecipeKeepsTheEditsByName) {
  save(path, edited(plain_recipe()));
  SaveFile file = must(SaveFile::open(path));
  World world = must(World::open(file));
  Recipe newer = plain_recipe(rough_map({30, 30}, 9));
  std::swap(newer.look.materials[brick], newer.look.materials[turf]);
  newer.look.materials[turf].name = "adobe";
  must(world.adopt(newer, {{"brick", "adobe"}}));
  must(world.save(file));

  World again = must(World::create(must(load(path))));
  EXPECT_EQ(hash(again.recipe()), hash(newer));
  EXPECT_EQ(mesh_hash(again.snapshot()), mesh_hash(world.snapshot()));
  EXPECT_EQ(again.material_at({5, 8, 5}), must(find_material(newer, "adobe")));
  EXPECT_EQ(sql(path, "SELECT count(*) FROM parts WHERE name LIKE 'samples/%'"), "1 ");
}

TEST_F(Saves, AttachmentsGoWithTheWorld) {
  const Snapshot world = plain_recipe();
  SaveFile file = must(SaveFile::open(path));
  const std::string odd_name("art/'; --\0\xFF", 11);
  file.attach("notes", "first");
  file.attach(odd_name, std::string(3, '\0'));
  must(file.write(world));
  SaveFile reader = must(SaveFile::open_to_read(path));
  must(reader.read());
  EXPECT_EQ(reader.attachments(),
            (Attachments{{odd_name, std::string(3, '\0')}, {"notes", "first"}}));

  file.attach(odd_name, "");
  file.attach("notes", "second");
  must(file.write(world));
  must(reader.read());
  EXPECT_EQ(reader.attachments(), (Attachments{{"notes", "second"}}));
}

TEST_F(Saves, AHostsFieldIsSuppliedOnOpening) {
  const FieldPtr level = fields::from_function([](dvec3 /*at*/) { return 2.5F; });
  EXPECT_TRUE(says(error_of(must(SaveFile::open(path)).write(plain_recipe(level))),
                   "w.tscape: cannot be saved: the density uses a field of the game's own"));
  EXPECT_EQ(names_in(folder), Names{});
  const FieldPtr named = fields::named("level", 1, level);
  const Snapshot world = edited(plain_recipe(named));
  save(path, world);
  EXPECT_TRUE(says(error_of(load(path)), R"(fields::named("level", 1, field))"));
  EXPECT_EQ(mesh_hash(must(load(path, {.host = {{named}}}))), mesh_hash(world));
}

TEST_F(Saves, ThereIsOneWriter) {
  const Snapshot world = edited(plain_recipe());
  {
    SaveFile first = must(SaveFile::open(path));
    EXPECT_TRUE(says(error_of(SaveFile::open(path)), "w.tscape: is open in another writer"));
    must(first.write(world));
    fs::copy_file(path, folder / "copy.tscape");
    EXPECT_FALSE(SaveFile::open(folder / "absent/../w.tscape"));
    EXPECT_EQ(hash(must(load(path))), hash(world));
    EXPECT_EQ(hash(must(load(folder / "copy.tscape"))), hash(world));
    EXPECT_TRUE(says(error_of(must(SaveFile::open_to_read(path)).write(world)), "for reading"));
  }
  EXPECT_TRUE(SaveFile::open(path));
}

TEST_F(Saves, AReaderOnAnotherThreadSeesWholeSaves) {
  const Snapshot worlds[] = {plain_recipe(), edited(plain_recipe())};
  SaveFile file = must(SaveFile::open(path, disk.options()));
  must(file.write(worlds[0]));
  std::atomic<bool> done = false;
  std::thread reader([&] {
    for (int i = 0; i < 30; ++i) {
      const auto seen = load(path);
      EXPECT_TRUE(seen && hash(*seen) == hash(worlds[seen->edit_count > 0])) << error_of(seen);
    }
    done = true;
  });
  for (int turn = 1; !done; ++turn) {
    EXPECT_EQ(error_of(file.write(worlds[turn % 2])), "no error");
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  reader.join();
}

TEST_F(Saves, AFileThatWasReplacedOrRemovedIsWrittenWhole) {
  save(folder / "other.tscape", plain_recipe(rough_map({9, 9})));
  SaveFile file = must(SaveFile::open(path));
  const Snapshot world = edited(plain_recipe());
  must(file.write(world));
  fs::copy_file(folder / "other.tscape", path, fs::copy_options::overwrite_existing);
  must(file.write(world));
  EXPECT_EQ(hash(must(load(path))), hash(world));
  fs::remove(path);
  must(file.write(world));
  EXPECT_EQ(hash(must(load(path))), hash(world));
}

TEST_F(Saves, AReadOnlyFileOrFolderOpensForReading) {
  const Snapshot world = edited(plain_recipe());
  save(path, world);
  for (const bool is_file : {true, false}) {
    disk.read_only_files = is_file;
    disk.read_only_folders = !is_file;
    SaveFile file = must(SaveFile::open(path, disk.options()));
    EXPECT_EQ(hash(must(file.read())), hash(world));
    EXPECT_TRUE(says(error_of(file.write(plain_recipe())), is_file ? "read-only" : "its folder"));
  }
  EXPECT_EQ(disk.changes, 0);
}

TEST_F(Saves, WhatIsNotThisFormatIsLeftAlone) {
  save(folder / "newer.tscape", plain_recipe());
  sql(folder / "newer.tscape", "PRAGMA user_version = 2");
  sql(folder / "other.tscape", "PRAGMA journal_mode = WAL; CREATE TABLE t(a)");
  folder.write("text.tscape", "my notes");
  const Names before = names_in(folder);
  for (const std::string& name : before) {
    const std::string bytes = contents(folder / name);
    const auto words = name == "newer.tscape" ? "needs a newer Tilescape" : "not a Tilescape world";
    EXPECT_TRUE(says(error_of(SaveFile::open(folder / name)), words));
    EXPECT_TRUE(says(error_of(load(folder / name)), words));
    EXPECT_TRUE(contents(folder / name) == bytes);
  }
  EXPECT_TRUE(says(error_of(load(path)), "w.tscape: does not exist"));
  EXPECT_TRUE(says(error_of(SaveFile::open(folder.path())), "not an ordinary file"));
  EXPECT_EQ(names_in(folder), before);

  SaveFile file = must(SaveFile::open(path));
  folder.write("w.tscape", "came later");
  EXPECT_FALSE(file.write(plain_recipe()));
  EXPECT_EQ(contents(path), "came later");
  folder.write("w.tscape", "");
  EXPECT_TRUE(says(error_of(file.read()), "is empty"));
  EXPECT_TRUE(file.write(plain_recipe()));
}

TEST_F(Saves, ASmallFileCannotTakeAllMemory) {
  const Snapshot filled = edited(plain_recipe(), {Place{Region{Cell(16), Cell(64)}, brick}});
  const Snapshot wide = plain_recipe(
      must(fields::heightmap({.size = {600, 600}, .heights = std::vector(360'000, 1.0F)})));
  for (const Snapshot& world : {filled, wide, Snapshot(plain_recipe())}) {
    SaveFile file = must(SaveFile::open(path));
    if (world.edits.empty() && world.recipe != wide.recipe)
      file.attach("a", std::string(1 << 21, 'a'));
    must(file.write(world));
    EXPECT_LT(fs::file_size(path), 50'000U);
    const auto refused = load(path, {.memory_limit = 1'000'000});
    ASSERT_TRUE(says(error_of(refused), "more than the memory limit of 1 MB"));
    EXPECT_EQ(refused.error().kind, Error::Kind::over_memory_limit);
    EXPECT_TRUE(load(path, {.memory_limit = 10'000'000}));
  }
}

}  // namespace
}  // namespace tilescape::test
