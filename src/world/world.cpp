#include "tilescape/world/world.hpp"

#include <algorithm>
#include <utility>

#include "edit_plan.hpp"
#include "history.hpp"
#include "loaded_chunks.hpp"

namespace tilescape {
namespace {

void sort_and_merge(std::vector<Cell>& cells) {
  std::ranges::sort(cells, comes_before);
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
}

/// Leaves `changes` with what differs from `map`, and reverts the cells of `whole` that it omits.
template <class T>
void reconcile(const CellMap<T>& map, const Region& whole, std::vector<CellValue<T>>& changes) {
  std::vector<CellValue<T>> omitted;
  map.for_each(whole, [&](Cell cell, const T& /*value*/, Revision /*when*/) {
    if (!std::ranges::binary_search(changes, cell, comes_before, &CellValue<T>::cell)) {
      omitted.push_back({cell, T{}});
    }
  });
  const auto middle = changes.insert(changes.end(), omitted.begin(), omitted.end());
  std::ranges::inplace_merge(changes, middle, comes_before, &CellValue<T>::cell);
  std::erase_if(changes, [&](const auto& change) { return map.at(change.cell) == change.value; });
}

}  // namespace

struct World::State {
  State(Snapshot first, const WorldOptions& options)
      : world(std::move(first)), history(options.undo_bytes), chunks(*world.recipe, options) {}

  /// Leaves the chunks stale.
  EditReport commit(const Edit& edit, const Region& reach, const EditOptions& options) {
    auto [changes, report] = planner.plan(world, edit, reach, options);
    chunks.touch(*world.recipe, changes.edits);
    history.commit(std::move(changes), world);
    return std::move(report);
  }

  /// Brings the chunks up to date with a step of the history, and lists its cells.
  std::optional<std::vector<Cell>> follow(const std::optional<std::vector<CellChanges>>& step) {
    if (!step) return std::nullopt;
    std::vector<Cell> cells;
    for (const CellChanges& changes : *step) {
      chunks.touch(*world.recipe, changes.edits);
      for (const auto& edit : changes.edits) cells.push_back(edit.cell);
      for (const auto& data : changes.data) cells.push_back(data.cell);
    }
    chunks.refresh(world);
    sort_and_merge(cells);
    return cells;
  }

  Snapshot world;
  detail::Planner planner;
  detail::History history;
  detail::LoadedChunks chunks;
};

World::World(std::unique_ptr<State> state) : state_(std::move(state)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<World> World::create(Snapshot snapshot, const WorldOptions& options) {
  if (auto valid = validate(*snapshot.recipe); !valid) return fail(valid.error());
  return World(std::make_unique<State>(std::move(snapshot), options));
}

Result<World> World::open(WorldStore& store, const WorldOptions& options) {
  auto snapshot = store.read();
  if (!snapshot) return fail(snapshot.error());
  return create(std::move(*snapshot), options);
}

const Snapshot& World::snapshot() const {
  return state_->world;
}

Result<> World::load(const Region& cells) {
  return state_->chunks.load(state_->world, cells);
}

void World::unload(const Region& cells) {
  state_->chunks.unload(recipe(), cells);
}

std::vector<ChunkChange> World::take_changes() {
  return state_->chunks.take_changes();
}

const Ground& World::ground() const {
  return state_->chunks.ground();
}

MaterialId World::material_at(Cell cell) {
  if (!everywhere.contains(cell)) return no_material;
  return state_->planner.read(state_->world, {cell, cell + 1}).materials.front();
}

Result<VoxelBox> World::read(const Region& cells) {
  return detail::check_box(cells).map(
      [this](const Region& box) { return state_->planner.read(state_->world, box); });
}

Result<EditReport> World::apply(const Edit& edit, const EditOptions& options) {
  const auto reach = reach_of(edit, recipe());
  if (!reach) return fail(reach.error());
  EditReport report = state_->commit(edit, *reach, options);
  state_->chunks.refresh(state_->world);
  return report;
}

Result<EditReport> World::apply_all(std::span<const Edit> edits, const EditOptions& options) {
  std::vector<Region> reaches;
  reaches.reserve(edits.size());
  for (const Edit& edit : edits) {
    const auto reach = reach_of(edit, recipe());
    if (!reach) return fail("edit {}: {}", reaches.size() + 1, reach.error().message);
    reaches.push_back(*reach);
  }
  EditReport total;
  begin_group();
  for (std::size_t i = 0; i < edits.size(); ++i) {
    const EditReport report = state_->commit(edits[i], reaches[i], options);
    total.cells.insert(total.cells.end(), report.cells.begin(), report.cells.end());
    for (const auto& [material, count] : report.yield) total.yield[material] += count;
    for (const auto& [material, count] : report.added) total.added[material] += count;
    total.blocked += report.blocked;
  }
  end_group();
  state_->chunks.refresh(state_->world);
  sort_and_merge(total.cells);
  return total;
}

void World::begin_group() {
  state_->history.begin_group();
}

void World::end_group() {
  state_->history.end_group();
}

std::optional<std::vector<Cell>> World::undo() {
  return state_->follow(state_->history.undo(state_->world));
}

std::optional<std::vector<Cell>> World::redo() {
  return state_->follow(state_->history.redo(state_->world));
}

bool World::can_undo() const {
  return state_->history.can_undo();
}

bool World::can_redo() const {
  return state_->history.can_redo();
}

Result<Revision> World::apply_patch(std::string_view bytes) {
  auto patch = decode_patch(bytes, recipe());
  if (!patch) return fail(patch.error());
  Snapshot& world = state_->world;
  auto& [edits, data] = patch->changes;
  reconcile(world.edits, patch->whole, edits);
  reconcile(world.data, patch->whole, data);
  if (patch->changes.empty()) return patch->revision;
  world.assign(patch->changes, world.revision + 1);
  state_->chunks.touch(recipe(), edits);
  state_->chunks.refresh(world);
  return patch->revision;
}

Result<> World::adopt(Recipe newer, const Renames& renames) {
  auto adopted = tilescape::adopt(state_->world, std::move(newer), renames);
  if (!adopted) return fail(adopted.error());
  if (auto built = state_->chunks.restart(recipe(), *adopted); !built) return built;
  state_->world = std::move(*adopted);
  state_->history.clear();
  return {};
}

}  // namespace tilescape
