#pragma once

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

  bool operator==(const Region&) const = default;
};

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
