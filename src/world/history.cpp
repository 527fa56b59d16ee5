#include "history.hpp"

#include <span>

namespace tilescape::detail {
namespace {

template <class T>
std::vector<CellValue<T>> present_values(const CellMap<T>& map,
                                         const std::vector<CellValue<T>>& cells) {
  std::vector<CellValue<T>> values;
  values.reserve(cells.size());
  for (const CellValue<T>& entry : cells) values.push_back({entry.cell, map.at(entry.cell)});
  return values;
}

/// The values of `to`, for the cells that still have those of `from`.
template <class T>
std::vector<CellValue<T>> where_unchanged(const CellMap<T>& map,
                                          const std::vector<CellValue<T>>& from,
                                          const std::vector<CellValue<T>>& to) {
  std::vector<CellValue<T>> values;
  for (std::size_t i = 0; i < from.size(); ++i) {
    if (map.at(from[i].cell) == from[i].value) values.push_back(to[i]);
  }
  return values;
}

CellChanges move_cells(const CellChanges& from, const CellChanges& to, Snapshot& world) {
  CellChanges changes{where_unchanged(world.edits, from.edits, to.edits),
                      where_unchanged(world.data, from.data, to.data)};
  world.assign(changes, world.revision + 1);
  return changes;
}

std::size_t bytes_of(const CellChanges& changes) {
  std::size_t bytes = sizeof(changes) + std::span(changes.edits).size_bytes();
  for (const auto& entry : changes.data) bytes += sizeof(entry) + entry.value.size();
  return bytes;
}

}  // namespace

void History::commit(CellChanges changes, Snapshot& world) {
  ++world.edit_count;
  if (changes.empty()) return;
  if (byte_limit_ == 0) return world.assign(changes, world.revision + 1);
  Swap swap{{present_values(world.edits, changes.edits), present_values(world.data, changes.data)},
            std::move(changes)};
  world.assign(swap.after, world.revision + 1);

  undone_.clear();
  if (!last_is_open_) done_.emplace_back();
  last_is_open_ = open_groups_ > 0;
  const std::size_t bytes = bytes_of(swap.before) + bytes_of(swap.after);
  done_.back().swaps.push_back(std::move(swap));
  done_.back().bytes += bytes;
  bytes_ += bytes;
  // The latest step is kept whatever its size.
  for (; bytes_ > byte_limit_ && done_.size() > 1; done_.pop_front()) bytes_ -= done_.front().bytes;
}

void History::end_group() {
  if (--open_groups_ <= 0) close_groups();
}

void History::close_groups() {
  open_groups_ = 0;
  last_is_open_ = false;
}

std::optional<std::vector<CellChanges>> History::undo(Snapshot& world) {
  close_groups();
  if (done_.empty()) return std::nullopt;
  const Step& step = undone_.emplace_back(std::move(done_.back()));
  done_.pop_back();
  bytes_ -= step.bytes;
  std::vector<CellChanges> made;
  for (std::size_t i = step.swaps.size(); i-- > 0;) {
    made.push_back(move_cells(step.swaps[i].after, step.swaps[i].before, world));
  }
  world.edit_count -= step.swaps.size();
  return made;
}

std::optional<std::vector<CellChanges>> History::redo(Snapshot& world) {
  close_groups();
  if (undone_.empty()) return std::nullopt;
  const Step& step = done_.emplace_back(std::move(undone_.back()));
  undone_.pop_back();
  bytes_ += step.bytes;
  std::vector<CellChanges> made;
  made.reserve(step.swaps.size());
  for (const Swap& swap : step.swaps) made.push_back(move_cells(swap.before, swap.after, world));
  world.edit_count += step.swaps.size();
  return made;
}

void History::clear() {
  done_.clear();
  undone_.clear();
  bytes_ = 0;
  last_is_open_ = false;
}

}  // namespace tilescape::detail
