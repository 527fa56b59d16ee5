#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "tilescape/store/cell_edit.hpp"
#include "tilescape/store/cell_map.hpp"
#include "tilescape/world/recipe.hpp"

namespace tilescape {

/// New values for some cells. Each list is in the order of `comes_before`, and names no cell twice.
struct CellChanges {
  std::vector<CellValue<CellEdit>> edits;
  std::vector<CellValue<std::string>> data;

  [[nodiscard]] bool empty() const { return edits.empty() && data.empty(); }
};

/// A world at one moment: a recipe, and the cells that differ from it. Copies share their pages, so
/// one is cheap to take, and can be baked or saved on another thread while the game goes on.
struct Snapshot {
  /// With no edits. It converts, so that whatever takes a snapshot takes a recipe too.
  Snapshot(Recipe unedited);

  /// Never null.
  std::shared_ptr<const Recipe> recipe;
  CellMap<CellEdit> edits;
  /// The game's own bytes.
  CellMap<std::string> data;
  /// Rises with every change, an undo included.
  Revision revision = 0;
  /// How many edits were applied and not undone, with those that changed nothing.
  std::uint64_t edit_count = 0;

  /// Marks the cells as changed at `when`, and raises `revision` to that.
  void assign(const CellChanges& changes, Revision when);
};

/// The cells of each page that the two do not share, in `LayerOrder`. For a `WorldStore`.
[[nodiscard]] std::vector<Region> pages_unlike(const Snapshot& a, const Snapshot& b);

/// From the names of materials in an old recipe to those in a new one.
using Renames = std::map<std::string, std::string, std::less<>>;

/// The same edits on another recipe, with materials matched by name. Fails if the voxels differ in
/// size, or if the recipe lacks a material that the edits use.
[[nodiscard]] Result<Snapshot> adopt(const Snapshot& world, Recipe recipe,
                                     const Renames& renames = {});

/// Of the content alone: the recipe, the edited cells and the game's data, but not the history that
/// led to them. It is the same on every machine.
[[nodiscard]] std::uint64_t hash(const Snapshot& world);

/// The recipe's density with the edits applied, each throughout its voxel.
[[nodiscard]] FieldPtr edited_density(const Snapshot& world);

}  // namespace tilescape
