#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <vector>

#include "tilescape/world/snapshot.hpp"

namespace tilescape::detail {

/// Undo and redo. It keeps the cells' values before and after, so it knows nothing of tools or
/// grids.
class History {
 public:
  explicit History(std::size_t byte_limit) : byte_limit_(byte_limit) {}

  /// Applies one edit's changes to `world`, and remembers them.
  void commit(CellChanges changes, Snapshot& world);

  void begin_group() { ++open_groups_; }
  void end_group();

  /// Each moves `world` by a step, and gives the changes that it made, in order.
  [[nodiscard]] std::optional<std::vector<CellChanges>> undo(Snapshot& world);
  [[nodiscard]] std::optional<std::vector<CellChanges>> redo(Snapshot& world);
  [[nodiscard]] bool can_undo() const { return !done_.empty(); }
  [[nodiscard]] bool can_redo() const { return !undone_.empty(); }

  void clear();

 private:
  /// The two list the same cells.
  struct Swap {
    CellChanges before;
    CellChanges after;
  };
  struct Step {
    std::vector<Swap> swaps;
    std::size_t bytes = 0;
  };

  void close_groups();

  std::size_t byte_limit_;
  std::deque<Step> done_;
  std::vector<Step> undone_;
  /// Of `done_`.
  std::size_t bytes_ = 0;
  int open_groups_ = 0;
  /// Whether the last of `done_` belongs to the group that is open.
  bool last_is_open_ = false;
};

}  // namespace tilescape::detail
