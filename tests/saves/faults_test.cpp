// Half a save, and damage.

#include <gtest/gtest.h>

#include <csignal>

#include "faulty_disk.hpp"
#include "worlds.hpp"

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace tilescape::test {
namespace {

namespace fs = std::filesystem;

enum class Way : std::uint8_t { first, over_another, more_edits, smaller_recipe };

void PrintTo(Way way, std::ostream* out) {
  *out << std::array{"first", "over_another", "more_edits",
                     "smaller_recipe"}[static_cast<int>(way)];
}

class HalfASave : public testing::TestWithParam<Way> {
 protected:
  HalfASave() {
    save(path, old_world);
    old_bytes_ = contents(path);
  }

  /// Puts the old file back, and makes the world to save.
  SaveFile begin() {
    disk.fault = {};
    for (const std::string& name : names_in(folder)) fs::remove(folder / name);
    if (GetParam() != Way::first) folder.write("w.tscape", old_bytes_);
    SaveFile file = must(SaveFile::open(path, disk.options()));
    new_world = edited(GetParam() >= Way::more_edits ? must(file.read()) : old_world,
                       {Dig{Sphere{{16.0, 0.0, 16.0}, 5.0}}, SetData{Cell(99), "new"}});
    if (GetParam() == Way::smaller_recipe) {
      new_world = must(adopt(new_world, plain_recipe(rough_map({5, 5}))));
    }
    file.attach("notes", "new");
    disk.changes = 0;
    return file;
  }

  /// Fails the test unless the file is all old or all new.
  bool is_new() const {
    if (GetParam() == Way::first && !fs::exists(path)) return false;
    SaveFile reader = must(SaveFile::open_to_read(path));
    const Snapshot found = must(reader.read());
    const bool has_notes = reader.attachments().contains("notes");
    const Snapshot& expected = has_notes ? new_world : old_world;
    EXPECT_EQ(hash(found), hash(expected));
    EXPECT_EQ(found.edit_count, expected.edit_count);
    EXPECT_EQ(sql(path, "PRAGMA integrity_check"), "ok ");
    return has_notes;
  }

  /// Gives the error, if any. What is reported must be what happened, and another try must work.
  std::string try_saving(const decltype(FaultyDisk::fault)& fault, bool recovers) {
    SaveFile file = begin();
    disk.fault = fault;
    const auto saved = file.write(new_world);
    changes = disk.changes;
    disk.fault = {};
    EXPECT_FALSE(fs::exists(folder / "w.tscape-new"));
    if (recovers && !saved) {
      EXPECT_TRUE(contents(path) == (GetParam() == Way::first ? "" : old_bytes_));
    }
    EXPECT_EQ(is_new(), saved.has_value()) << error_of(saved);
    must(file.write(new_world));
    EXPECT_TRUE(is_new());
    return saved ? "" : saved.error().message;
  }

  TempFolder folder;
  const fs::path path = folder / "w.tscape";
  FaultyDisk disk;
  const Snapshot old_world = edited(plain_recipe());
  Snapshot new_world = old_world;
  int changes = 0;

 private:
  std::string old_bytes_;
};

TEST_P(HalfASave, AnyOneWriteFails) {
  ASSERT_EQ(try_saving({}, true), "");
  const int count = changes;
  int failures = 0;
  for (int n = 0; n < count; ++n) {
    SCOPED_TRACE(n);
    const auto fault = [n](const auto& change) { return change.number == n ? SQLITE_IOERR : 0; };
    if (!try_saving(fault, true).empty()) ++failures;
  }
  EXPECT_GT(count, 8);
  EXPECT_GE(failures, count - 2);
}

TEST_P(HalfASave, EveryWriteFailsFromOneOn) {
  ASSERT_EQ(try_saving({}, true), "");
  for (int n = 0, count = changes; n < count; ++n) {
    SCOPED_TRACE(n);
    try_saving([n](const auto& change) { return change.number >= n ? SQLITE_IOERR : 0; }, false);
  }
}

TEST_P(HalfASave, TheDiskFills) {
  int failures = 0;
  for (sqlite3_int64 room = 0;; room += 3000, ++failures) {
    SCOPED_TRACE(room);
    const auto fault = [left = room](const auto& change) mutable {
      return change.growth > 0 && (left -= change.growth) < 0 ? SQLITE_FULL : 0;
    };
    const std::string error = try_saving(fault, true);
    if (error.empty()) break;
    ASSERT_TRUE(says(error, "w.tscape: cannot be saved: the disk is full"));
  }
  EXPECT_GT(failures, 4);
}

#ifndef _WIN32
TEST_P(HalfASave, TheProcessIsKilled) {
  ASSERT_EQ(try_saving({}, true), "");
  for (int n = 0, count = changes; n < count; ++n) {
    SCOPED_TRACE(n);
    const pid_t child = fork();
    if (child == 0) {
      SaveFile file = begin();
      disk.fault = [n](const auto& change) { return change.number == n ? std::raise(SIGKILL) : 0; };
      _exit(file.write(new_world) ? 0 : 1);
    }
    int status = 0;
    ASSERT_EQ(waitpid(child, &status, 0), child);
    ASSERT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    // Who comes next may be a reader, a writer, or someone who deletes the world and starts again.
    if (n % 3 == 0 && is_new()) {
      EXPECT_GE(n, count - 2);
    }
    if (n % 3 == 1) fs::remove(path);
    must(must(SaveFile::open(path, disk.options())).write(new_world));
    EXPECT_EQ(hash(must(load(path))), hash(new_world));
    EXPECT_EQ(names_in(folder), Names{"w.tscape"});
  }
}
#endif

INSTANTIATE_TEST_SUITE_P(Saves, HalfASave,
                         testing::Values(Way::first, Way::over_another, Way::more_edits,
                                         Way::smaller_recipe));

class Damage : public testing::Test {
 protected:
  Damage() {
    SaveFile file = must(SaveFile::open(path));
    file.attach("notes", "mine");
    must(file.write(world));
    sound = contents(path);
  }

  std::string error_after(const std::string& statements) const {
    folder.write("w.tscape", sound);
    sql(path, statements);
    return error_of(load(path));
  }

  /// Gives the error. With none, it must be the same world, and must save again soundly.
  std::string error_for(const std::string& bytes) {
    fs::remove(path);
    folder.write("w.tscape", bytes);
    auto file = SaveFile::open(path, disk.options());
    const auto found = file.and_then(&SaveFile::read);
    if (!found) {
      EXPECT_TRUE(contents(path) == bytes);
      return found.error().message;
    }
    EXPECT_EQ(hash(*found), hash(world));
    EXPECT_EQ(std::tie(found->revision, found->edit_count, found->recipe->region),
              std::tie(world.revision, world.edit_count, world.recipe->region));
    EXPECT_EQ(file->attachments(), (Attachments{{"notes", "mine"}}));
    file->attach("more", sound.substr(sound.size() - 6000));
    if (file->write(*found)) {
      EXPECT_EQ(hash(must(load(path))), hash(world));
    }
    return "";
  }

  TempFolder folder;
  const fs::path path = folder / "w.tscape";
  FaultyDisk disk;
  const Snapshot world = edited(plain_recipe());
  std::string sound;
};

TEST_F(Damage, IsNamed) {
  const std::pair<std::string, std::string> parts[] = {
      {"recipe", "the recipe"},
      {"samples/%", "heightmap 1 (48 x 40 samples)"},
      {"cells/-16,-16,-16", "the page of cells -16,-16,-16:0,0,0"},
      {"attachments/notes", "the attachment \"notes\""}};
  for (const auto& [name, label] : parts) {
    const std::string row = fmt::format(" WHERE name LIKE '{}'", name);
    for (const std::string change :
         {"DELETE FROM parts", "UPDATE parts SET bytes = NULL",
          "UPDATE parts SET bytes = substr(bytes, 1, length(bytes) - 1)",
          "UPDATE parts SET bytes = (SELECT bytes FROM parts WHERE name = 'cells/0,0,0')",
          "UPDATE contents SET checksum = checksum / 2", "UPDATE contents SET size = 1 << 50"}) {
      EXPECT_TRUE(says(error_after(change + row), "w.tscape: is damaged in " + label)) << change;
    }
    EXPECT_TRUE(says(error_after("DELETE FROM contents" + row), " is not listed"));
    EXPECT_TRUE(says(error_after(fmt::format("DELETE FROM contents{0}; DELETE FROM parts{0}", row)),
                     "is damaged"));
  }
}

TEST_F(Damage, IncludesRowsThatWereAddedMovedOrChanged) {
  const auto in_both = [](const std::string& change) {
    return fmt::format("UPDATE parts SET {0}; UPDATE contents SET {0}", change);
  };
  EXPECT_TRUE(says(error_after("INSERT INTO parts VALUES('cells/64,0,0', x'00')"),
                   "the page of cells 64,0,0:80,16,16 is not listed"));
  EXPECT_TRUE(says(error_after(in_both("name = 'cells/64,0,0' WHERE name = 'cells/0,0,0'")),
                   "cells of another page"));
  EXPECT_TRUE(
      says(error_after(in_both("name = 'cells/1,' WHERE name = 'cells/0,0,0'")), "no such part"));
  for (const char* change : {"UPDATE world SET edit_count = 1", "UPDATE world SET revision = 1",
                             "DELETE FROM world", "INSERT INTO world SELECT * FROM world"}) {
    EXPECT_TRUE(says(error_after(change), "is damaged in its list of contents")) << change;
  }
  EXPECT_EQ(error_after("VACUUM"), "no error");
}

TEST_F(Damage, AStrangersSqlIsNeverRun) {
  for (const char* trap :
       {"CREATE TRIGGER t AFTER INSERT ON world BEGIN DELETE FROM parts; END",
        "CREATE INDEX i ON parts(zeroblob(999999999))  WHERE name = 'x'",
        "DROP TABLE world; CREATE VIEW world AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT "
        "i FROM n) SELECT max(i) AS revision, 0 AS edit_count, 0 AS seal FROM n"}) {
    EXPECT_TRUE(says(error_after(trap), "is damaged in its tables")) << trap;
  }
}

TEST_F(Damage, ToAnyPageOfTheDatabase) {
  constexpr std::size_t page = 4096;
  std::string errors;
  for (std::size_t start = 0; start < sound.size(); start += page) {
    SCOPED_TRACE(start / page);
    EXPECT_NE(error_for(sound.substr(0, start)), "");
    EXPECT_NE(error_for(sound.substr(0, start + page / 2)), "");
    for (const char filler : {'\0', '\xFF'}) {
      const std::string error = error_for(std::string(sound).replace(start, page, page, filler));
      // The second page only maps the others for SQLite's own use.
      EXPECT_EQ(error.empty(), start == page) << error;
      errors += error;
    }
  }
  EXPECT_TRUE(says(errors, "heightmap 1"));
}

TEST_F(Damage, ToAnyBitIsNoticedOrHarmless) {
  std::mt19937 random(11);
  int noticed = 0;
  // All of the header, and one byte in 23 of the rest but for zeros, which are mostly unused.
  for (std::size_t place = 0; place < sound.size(); place += place < 120 ? 1 : 23) {
    if (place >= 120 && sound[place] == 0 && place % 4096 > 16) continue;
    SCOPED_TRACE(place);
    std::string bytes = sound;
    bytes[place] = static_cast<char>(bytes[place] ^ 1 << random() % 8);
    if (!error_for(bytes).empty()) ++noticed;
  }
  EXPECT_GT(noticed, 350);
}

}  // namespace
}  // namespace tilescape::test
