#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "tilescape/grid/cell.hpp"

namespace tilescape {

/// Counts a world's changes, from 0 for one that has had none.
using Revision = std::uint64_t;

inline constexpr int page_shift = 4;
/// Cells along each side of a page, the unit in which edits are shared and saved.
inline constexpr int page_size = 1 << page_shift;

[[nodiscard]] inline Region cells_of_page(ivec3 page) {
  return {page * page_size, (page + 1) * page_size};
}

/// The cell at `place` in a page, counting in `LayerOrder`.
[[nodiscard]] inline Cell cell_in_page(ivec3 page, int place) {
  constexpr int last = page_size - 1;
  return page * page_size + Cell(place & last, place >> 2 * page_shift, place >> page_shift & last);
}

template <class T>
struct CellValue {
  Cell cell;
  T value;

  bool operator==(const CellValue&) const = default;
};

/// Values on a few of the world's cells; every other cell has `T{}`. Pages never change once made,
/// so a copy shares them, and may be read on another thread while the original is changed.
template <class T>
class CellMap {
 public:
  /// Valid until the map is next changed.
  [[nodiscard]] const T& at(Cell cell) const {
    static const T nothing{};
    const auto page = pages_.find(cell >> page_shift);
    if (page == pages_.end()) return nothing;
    const auto entry = first_from(*page->second, place_of(cell));
    return entry != page->second->entries.end() && entry->place == place_of(cell) ? entry->value
                                                                                  : nothing;
  }

  /// Calls `visit(cell, value, revision)`, in the order of `comes_before`, for each cell of
  /// `region` that was assigned after `since`. That includes cells that went back to `T{}`.
  template <class Visit>
  void for_each(const Region& region, const Visit& visit, Revision since = 0) const {
    if (region.empty()) return;
    const Region pages{region.min >> page_shift, ((region.max - 1) >> page_shift) + 1};
    for (auto page = pages_.lower_bound(pages.min);
         page != pages_.end() && page->first.y < pages.max.y;) {
      const ivec3 key = page->first;
      if (pages.contains(key)) {
        if (page->second->newest > since) visit_page(*page->second, key, region, since, visit);
        ++page;
      } else {
        page = pages_.lower_bound(next_within(pages, key));
      }
    }
  }

  /// Takes each cell at most once, in the order of `comes_before`. `revision` is above 0.
  void assign(std::span<const CellValue<T>> values, Revision revision) {
    const Page empty_page;
    while (!values.empty()) {
      const ivec3 key = values.front().cell >> page_shift;
      const auto end = std::ranges::find_if(
          values, [key](const CellValue<T>& value) { return value.cell >> page_shift != key; });
      const auto count = static_cast<std::size_t>(end - values.begin());
      std::shared_ptr<const Page>& page = pages_[key];
      page = merged(page ? *page : empty_page, values.first(count), revision);
      values = values.subspan(count);
    }
  }

  /// Whether every cell has `T{}`.
  [[nodiscard]] bool empty() const {
    return std::ranges::all_of(pages_, [](const auto& page) {
      return std::ranges::all_of(page.second->entries,
                                 [](auto& entry) { return entry.value == T{}; });
    });
  }

  /// The pages that the two maps do not share. All their differences are in these.
  [[nodiscard]] std::vector<ivec3> pages_unlike(const CellMap& other) const {
    std::vector<ivec3> keys;
    for (const auto& [key, page] : pages_) {
      const auto theirs = other.pages_.find(key);
      if (theirs == other.pages_.end() || theirs->second != page) keys.push_back(key);
    }
    for (const auto& [key, page] : other.pages_) {
      if (!pages_.contains(key)) keys.push_back(key);
    }
    return keys;
  }

 private:
  struct Entry {
    T value;
    Revision revision;
    int place;
  };
  struct Page {
    std::vector<Entry> entries;
    Revision newest = 0;
  };

  static int place_of(Cell cell) {
    const ivec3 within = cell & (page_size - 1);
    return (within.y * page_size + within.z) * page_size + within.x;
  }

  static auto first_from(const Page& page, int place) {
    return std::ranges::lower_bound(page.entries, place, {}, &Entry::place);
  }

  /// The first key after `key` that can be in `pages`.
  static ivec3 next_within(const Region& pages, ivec3 key) {
    if (key.z < pages.min.z) return {pages.min.x, key.y, pages.min.z};
    if (key.z >= pages.max.z) return {pages.min.x, key.y + 1, pages.min.z};
    return {pages.min.x, key.y, key.x < pages.min.x ? key.z : key.z + 1};
  }

  template <class Visit>
  static void visit_page(const Page& page, ivec3 key, const Region& region, Revision since,
                         const Visit& visit) {
    const Region wanted = intersect(region, cells_of_page(key));
    const int last = place_of(wanted.max - 1);
    for (auto entry = first_from(page, place_of(wanted.min));
         entry != page.entries.end() && entry->place <= last; ++entry) {
      const Cell cell = cell_in_page(key, entry->place);
      if (entry->revision > since && wanted.contains(cell))
        visit(cell, entry->value, entry->revision);
    }
  }

  static std::shared_ptr<const Page> merged(const Page& old, std::span<const CellValue<T>> values,
                                            Revision revision) {
    std::vector<Entry> entries;
    entries.reserve(
        std::min<std::size_t>(old.entries.size() + values.size(), 1U << 3 * page_shift));
    auto rest = old.entries.begin();
    const auto end = old.entries.end();
    for (const auto& [cell, value] : values) {
      const int place = place_of(cell);
      const auto next = std::find_if(rest, end, [=](const Entry& e) { return e.place >= place; });
      entries.insert(entries.end(), rest, next);
      entries.push_back({value, revision, place});
      rest = next != end && next->place == place ? next + 1 : next;
    }
    entries.insert(entries.end(), rest, end);
    return std::make_shared<const Page>(Page{std::move(entries), std::max(old.newest, revision)});
  }

  std::map<ivec3, std::shared_ptr<const Page>, LayerOrder> pages_;
};

/// The order of a `CellMap`: by page, and then within it; each by `LayerOrder`.
[[nodiscard]] inline bool comes_before(Cell a, Cell b) {
  const ivec3 page_a = a >> page_shift;
  const ivec3 page_b = b >> page_shift;
  return page_a == page_b ? LayerOrder{}(a, b) : LayerOrder{}(page_a, page_b);
}

}  // namespace tilescape
