#include "atlas/packing.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

namespace tilescape::meshes {
namespace {

class Page {
 public:
  explicit Page(ivec2 size) : size_(size), room_(static_cast<std::size_t>(size.x) * size.y) {
    for (std::size_t i = 0; i < room_.size(); ++i) {
      room_[i] = static_cast<std::int16_t>(size.x - i % size.x);
    }
    widest_.assign(size.y, size.x);
  }

  [[nodiscard]] std::optional<ivec2> find(const Shape& shape, int first_row) {
    const Shape::Run& longest = shape.runs.front();
    for (ivec2 at(0, first_row); at.y + shape.size.y <= size_.y; ++at.y) {
      const int row = at.y + longest.start.y;
      if (widest_[row] < longest.length) continue;
      for (at.x = 0; at.x + shape.size.x <= size_.x;) {
        const int skip = obstacle(shape, at);
        if (skip == 0) return at;
        at.x += skip;
      }
    }
    return std::nullopt;
  }

  void fill(const Shape& shape) {
    for (const Shape::Run& run : shape.runs) {
      const ivec2 start = shape.place + run.start;
      const std::span row(&room_[start.y * size_.x], size_.x);
      const int end = start.x + run.length;
      int first = start.x;
      while (first > 0 && row[first - 1] > 0) --first;
      const bool was_widest = row[first] == widest_[start.y];
      for (int x = first; x < start.x; ++x) row[x] = static_cast<std::int16_t>(start.x - x);
      const int beyond = end < size_.x ? std::min<int>(row[end], 0) : 0;
      for (int x = start.x; x < end; ++x) row[x] = static_cast<std::int16_t>(x - end + beyond);
      if (was_widest) widest_[start.y] = std::ranges::max(row);
    }
  }

 private:
  /// How far to the right the shape must move to clear the first thing in its way; 0 if it fits.
  [[nodiscard]] int obstacle(const Shape& shape, ivec2 at) const {
    for (const Shape::Run& run : shape.runs) {
      const int room = room_[(at.y + run.start.y) * size_.x + at.x + run.start.x];
      if (room < run.length) return room > 0 ? room + 1 : -room;
    }
    return 0;
  }

  ivec2 size_;
  /// For each block: how many free ones start there and run to the right. If it is taken, minus the
  /// length of a run of taken ones.
  std::vector<std::int16_t> room_;
  /// For each row: its longest free run.
  std::vector<int> widest_;
};

}  // namespace

void Shape::trace(ivec2 new_size, std::span<const std::uint8_t> marks) {
  size = new_size;
  runs.clear();
  blocks = 0;
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      if (marks[y * size.x + x] == 0) continue;
      if (x == 0 || marks[y * size.x + x - 1] == 0) runs.push_back({{x, y}, 0});
      ++runs.back().length;
      ++blocks;
    }
  }
  std::swap(runs.front(), *std::ranges::max_element(runs, {}, &Run::length));
}

bool pack(std::vector<Shape*> shapes, ivec2 page_size) {
  std::ranges::stable_sort(shapes, std::greater<>(),
                           [](const Shape* shape) { return shape->size.x + shape->size.y; });
  // Rows that had no room for a shape have hardly any for another of its size and weight.
  std::map<std::tuple<int, int, int>, int> first_rows;
  Page page(page_size);
  for (Shape* shape : shapes) {
    int& first_row = first_rows[{shape->size.x, shape->size.y, shape->blocks}];
    const std::optional<ivec2> place = page.find(*shape, first_row);
    if (!place) return false;
    shape->place = *place;
    first_row = place->y;
    page.fill(*shape);
  }
  return true;
}

}  // namespace tilescape::meshes
