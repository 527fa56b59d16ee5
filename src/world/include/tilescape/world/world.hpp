#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "tilescape/core/executor.hpp"
#include "tilescape/query/ground.hpp"
#include "tilescape/world/edit.hpp"
#include "tilescape/world/patch.hpp"
#include "tilescape/world/world_store.hpp"

namespace tilescape {

/// The most chunks that one `World::load` may ask for.
inline constexpr std::size_t max_load_chunks = std::size_t{1} << 20;

struct WorldOptions {
  /// Builds chunks. If null, a thread pool is made when it is first needed.
  std::shared_ptr<Executor> executor;
  /// Past this many bytes of history, the oldest steps can no longer be undone. 0 keeps none.
  std::size_t undo_bytes = std::size_t{256} << 20;
  /// A `load` whose surfaces would take more bytes than this is refused.
  std::uint64_t memory_limit = std::uint64_t{8} << 30;
};

/// What a host must upload, replace or drop.
struct ChunkChange {
  ivec3 chunk;
  Part part;
  /// Null if there is no longer one. It never changes, and may be kept for as long as is useful.
  std::shared_ptr<const Surface> surface;
};

/// A terrain that a game edits, draws, queries and saves. It builds meshes only where it is loaded,
/// so a server that loads nothing edits with none. Every call that changes it leaves the meshes and
/// `ground()` current when it returns; one that fails changes nothing.
///
/// Use it from one thread at a time. For other threads, copy its `snapshot()`.
class World {
 public:
  /// Takes a recipe, or a snapshot with edits. Fails as `validate` does.
  [[nodiscard]] static Result<World> create(Snapshot snapshot, const WorldOptions& options = {});
  [[nodiscard]] static Result<World> open(WorldStore& store, const WorldOptions& options = {});
  [[nodiscard]] Result<> save(WorldStore& store) const { return store.write(snapshot()); }

  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  [[nodiscard]] const Snapshot& snapshot() const;
  [[nodiscard]] const Recipe& recipe() const { return *snapshot().recipe; }

  // Meshes.

  /// Builds the chunks that hold `cells`, as far as the recipe's region goes. A recipe with a wall
  /// is one block, which is loaded and unloaded whole.
  [[nodiscard]] Result<> load(const Region& cells = everywhere);
  /// Drops the meshes of the chunks that hold `cells`. Their edits stay.
  void unload(const Region& cells = everywhere);
  /// The surfaces that came, changed or went since the last call, each once.
  [[nodiscard]] std::vector<ChunkChange> take_changes();
  /// The loaded surfaces, for ray casts, sweeps, characters and paths.
  [[nodiscard]] const Ground& ground() const;

  // Voxels, loaded or not.

  /// `no_material` is air.
  [[nodiscard]] MaterialId material_at(Cell cell);
  [[nodiscard]] Result<VoxelBox> read(const Region& cells);
  /// Valid until the world next changes.
  [[nodiscard]] std::string_view data_at(Cell cell) const { return snapshot().data.at(cell); }

  // Edits.

  [[nodiscard]] Result<EditReport> apply(const Edit& edit, const EditOptions& options = {});
  /// All of them in order, or none, as one step; chunks are rebuilt once, at the end.
  [[nodiscard]] Result<EditReport> apply_all(std::span<const Edit> edits,
                                             const EditOptions& options = {});

  /// The edits between these two are one step to undo, such as a stroke of a brush. Groups nest.
  void begin_group();
  void end_group();
  /// Each gives the cells that it touched, or nothing if there is no step, and first ends any open
  /// group. A cell that a patch has since changed stays as the patch left it.
  std::optional<std::vector<Cell>> undo();
  std::optional<std::vector<Cell>> redo();
  [[nodiscard]] bool can_undo() const;
  [[nodiscard]] bool can_redo() const;

  /// Takes cells from `encode_patch` on a world of the same recipe. A patch from revision 0
  /// replaces all the edits of its region. It is no step to undo. Returns that world's revision,
  /// from which to ask for the next patch.
  [[nodiscard]] Result<Revision> apply_patch(std::string_view bytes);

  /// Changes the recipe and keeps the edits, as `tilescape::adopt` does. What was loaded is built
  /// again, and the history of undo ends.
  [[nodiscard]] Result<> adopt(Recipe newer, const Renames& renames = {});

 private:
  struct State;
  explicit World(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace tilescape
