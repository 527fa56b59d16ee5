#pragma once

#include <array>
#include <map>
#include <set>
#include <span>
#include <vector>

#include "sea_builder.hpp"
#include "tilescape/world/chunk_builder.hpp"
#include "tilescape/world/world.hpp"

namespace tilescape::detail {

/// The meshes of a world: which chunks have them, which an edit has made stale, and what the host
/// has yet to hear of.
class LoadedChunks {
 public:
  LoadedChunks(const Recipe& recipe, const WorldOptions& options);

  [[nodiscard]] Result<> load(const Snapshot& world, const Region& cells);
  void unload(const Recipe& recipe, const Region& cells);

  /// Notes the loaded chunks whose halos hold any of the cells.
  void touch(const Recipe& recipe, std::span<const CellValue<CellEdit>> edits);
  /// Builds those again.
  void refresh(const Snapshot& world);

  /// Builds all that was loaded from `old` again, for a world with another recipe.
  [[nodiscard]] Result<> restart(const Recipe& old, const Snapshot& world);

  [[nodiscard]] std::vector<ChunkChange> take_changes();
  [[nodiscard]] const Ground& ground() const { return ground_; }

 private:
  /// By z, then x, then y, so that the chunks of a column are built one after another.
  struct ColumnOrder {
    bool operator()(ivec3 a, ivec3 b) const {
      return LayerOrder{}({a.y, a.z, a.x}, {b.y, b.z, b.x});
    }
  };
  using ChunkSet = std::set<ivec3, ColumnOrder>;

  struct Built {
    ivec3 chunk;
    Part part = Part::ground;
    /// Null if it is empty.
    std::shared_ptr<const Surface> surface;
    Ground::Piece piece;
  };
  struct Worker {
    ChunkBuilder builder;
    SeaBuilder sea;
    Surface surface;
  };

  [[nodiscard]] Executor& executor_for(std::size_t jobs);
  [[nodiscard]] Result<std::vector<ivec3>> missing_chunks(const Recipe& recipe,
                                                          const Region& cells) const;
  /// Those that are stale are updated, and the rest built whole.
  [[nodiscard]] std::vector<Built> build(const Snapshot& world, std::span<const ivec3> chunks);
  [[nodiscard]] Result<std::vector<Built>> build_within_limit(const Snapshot& world,
                                                              std::span<const ivec3> chunks);
  void add(const Snapshot& world, std::span<const ivec3> chunks, std::vector<Built> built);
  [[nodiscard]] std::shared_ptr<const Surface> surface(ivec3 chunk, Part part) const;
  void publish(Built built);
  void build_water(const Snapshot& world, std::span<const ivec3> chunks);
  void build_wall(const Snapshot& world);

  std::shared_ptr<Executor> executor_;
  InlineExecutor inline_executor_;
  std::uint64_t memory_limit_;
  std::vector<Worker> workers_;

  Ground ground_;
  /// No query sees these.
  std::map<ivec3, std::shared_ptr<const Surface>, ColumnOrder> water_;
  ChunkSet loaded_;
  /// For each chunk, a box round the cells whose faces may have changed.
  std::map<ivec3, Region, ColumnOrder> stale_;
  ChunkSet stale_water_;
  bool wall_is_stale_ = false;
  /// Of each chunk's part of the wall, before it was painted.
  std::map<ivec3, std::uint64_t, ColumnOrder> wall_hashes_;
  /// By `Part`.
  std::array<ChunkSet, 3> changed_;
};

}  // namespace tilescape::detail
