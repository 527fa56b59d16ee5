#pragma once

#include <sqlite3.h>

#include <set>
#include <string>

#include "support/files.hpp"
#include "support/results.hpp"
#include "support/says.hpp"
#include "tilescape/io/save_file.hpp"
#include "tilescape/tilescape.hpp"

namespace tilescape::test {

/// Heights from 0 to 4 that compress badly.
inline FieldPtr rough_map(ivec2 size, unsigned seed = 1) {
  std::mt19937 random(seed);
  std::vector<float> heights(static_cast<std::size_t>(size.x) * size.y);
  for (float& height : heights) height = static_cast<float>(random() >> 8) / (1 << 22);
  return must(fields::heightmap({size, {1.5, 0.75}, {-3.0, -2.0}, std::move(heights)}));
}

inline constexpr MaterialId brick = 1;
inline constexpr MaterialId turf = 2;

inline Recipe plain_recipe(const FieldPtr& height = rough_map({48, 40})) {
  return {
      .density = fields::ground(height),
      .region = {Cell(-4, -8, -4), Cell(20, 12, 20)},
      .look = {.materials = {stone(), {.name = "brick", .roundness = 0.0F}, {.name = "turf"}}},
      .paint = {{.material = turf, .conditions = {{fields::coordinate(1), {.min = 0.0F}}}}, {}}};
}

inline std::vector<Edit> every_edit() {
  return {Dig{Cell(1, 0, 1)},
          Dig{Region{{-3, -2, -3}, {0, 1, -1}}},
          Dig{Sphere{{15.5, 0.25, 15.0}, 2.7}},
          Dig{Line{{2.0, -4.0, 8.0}, {9.0, -3.0, 8.1}, 1.3}},
          Place{Cell(5, 8, 5), brick},
          Paint{Sphere{{8.0, 0.0, 2.0}, 2.0}, brick},
          Raise{{{4.0, 2.0, 14.0}, 3.0}, 1.5},
          Lower{{{14.0, 2.0, 4.0}, 3.0}, 0.1},
          Flatten{{{9.0, 1.5, 9.0}, 3.0}},
          Smooth{{{10.0, 2.0, 16.0}, 3.0}, 0.75},
          Stamp{{{{0, 6, 0}, {2, 7, 2}}, {turf, no_material, keep_voxel, brick}}},
          SetData{{5, 8, 5}, "a \"chest\"\n\xC3\xA9"},
          SetData{{-cell_limit, 0, cell_limit - 1}, std::string("\0\xFF", 2)}};
}

inline Snapshot edited(const Snapshot& before, const std::vector<Edit>& edits = every_edit()) {
  World world = must(World::create(before));
  must(world.apply_all(edits));
  return world.snapshot();
}

inline std::uint64_t mesh_hash(const Snapshot& world) {
  InlineExecutor executor;
  const BakeReport report =
      must(bake(world, executor, [](std::span<Surface> /*batch*/) { return Result<>(); }));
  EXPECT_GT(report.triangles, 0U);
  return report.hash;
}

inline Result<Snapshot> load(const std::filesystem::path& path, const SaveOptions& options = {}) {
  return SaveFile::open_to_read(path, options).and_then([](SaveFile file) { return file.read(); });
}

inline void save(const std::filesystem::path& path, const Snapshot& world) {
  must(must(SaveFile::open(path)).write(world));
}

/// Runs SQL as another program would, and gives each value of the answer, with a space after it.
inline std::string sql(const std::filesystem::path& path, const std::string& statements) {
  sqlite3* database = nullptr;
  sqlite3_open(path.string().c_str(), &database);
  const auto append = [](void* text, int count, char** values, char** /*names*/) {
    for (int i = 0; i < count; ++i) static_cast<std::string*>(text)->append(values[i]) += ' ';
    return 0;
  };
  std::string answer;
  sqlite3_exec(database, "PRAGMA synchronous = OFF", nullptr, nullptr, nullptr);
  if (sqlite3_exec(database, statements.c_str(), append, &answer, nullptr) != SQLITE_OK) {
    ADD_FAILURE() << statements << ": " << sqlite3_errmsg(database);
  }
  sqlite3_close(database);
  return answer;
}

using Names = std::set<std::string>;

inline Names names_in(const TempFolder& folder) {
  Names names;
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
    names.insert(entry.path().filename().string());
  }
  return names;
}

}  // namespace tilescape::test
