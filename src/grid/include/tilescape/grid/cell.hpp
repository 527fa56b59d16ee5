#pragma once

#include <cstddef>
#include <cstdint>

#include "tilescape/core/math.hpp"

namespace tilescape {

/// A place on a grid: x and z on its plan, and the layer y.
using Cell = ivec3;

/// Cell coordinates are good from -cell_limit to cell_limit.
inline constexpr int cell_limit = 1 << 30;

inline constexpr int chunk_shift = 5;
/// Cells along each side of a chunk.
inline constexpr int chunk_size = 1 << chunk_shift;

[[nodiscard]] inline ivec3 chunk_of(Cell cell) {
  return cell >> chunk_shift;
}

/// The cell's place in its chunk, from 0 to 31 on each axis.
[[nodiscard]] inline ivec3 within_chunk(Cell cell) {
  return cell & (chunk_size - 1);
}

/// A half-open box of cells.
struct Region {
  Cell min{0};
  Cell max{0};

  [[nodiscard]] bool empty() const { return glm::any(glm::lessThanEqual(max, min)); }

  /// In 64 bits, since the whole range of cells does not fit in 32.
  [[nodiscard]] glm::vec<3, std::int64_t> size() const {
    return glm::vec<3, std::int64_t>(max) - glm::vec<3, std::int64_t>(min);
  }

  [[nodiscard]] bool contains(Cell cell) const {
    return glm::all(glm::lessThanEqual(min, cell)) && glm::all(glm::lessThan(cell, max));
  }

  /// How many cells it holds; in floating point, which no region overflows.
  [[nodiscard]] double volume() const {
    const dvec3 sides = glm::max(dvec3(size()), 0.0);
    return sides.x * sides.y * sides.z;
  }

  /// A cell's place in an array of the region's cells that is in `LayerOrder`.
  [[nodiscard]] std::size_t index_of(Cell cell) const {
    const ivec3 at = cell - min;
    return static_cast<std::size_t>((at.y * size().z + at.z) * size().x + at.x);
  }

  bool operator==(const Region&) const = default;
};

/// Every cell.
inline constexpr Region everywhere{Cell(-cell_limit), Cell(cell_limit)};

/// By y, then z, then x: row after row, layer after layer.
struct LayerOrder {
  [[nodiscard]] bool operator()(ivec3 a, ivec3 b) const {
    if (a.y != b.y) return a.y < b.y;
    return a.z != b.z ? a.z < b.z : a.x < b.x;
  }
};

/// Calls `visit(cell)` for each cell, in `LayerOrder`.
template <class Visit>
void for_each_cell(const Region& region, const Visit& visit) {
  for (int y = region.min.y; y < region.max.y; ++y) {
    for (int z = region.min.z; z < region.max.z; ++z) {
      for (int x = region.min.x; x < region.max.x; ++x) visit(Cell(x, y, z));
    }
  }
}

[[nodiscard]] inline Region intersect(const Region& a, const Region& b) {
  return {glm::max(a.min, b.min), glm::min(a.max, b.max)};
}

[[nodiscard]] inline Region cells_of_chunk(ivec3 chunk) {
  return {chunk * chunk_size, (chunk + 1) * chunk_size};
}

/// The chunks that hold any of `cells`, which must not be empty, as a box of chunk coordinates.
[[nodiscard]] inline Region chunks_of(const Region& cells) {
  return {chunk_of(cells.min), chunk_of(cells.max - 1) + 1};
}

}  // namespace tilescape
