#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "tilescape/query/hit.hpp"

namespace tilescape::detail {

/// A chunk's cells are binned in cubic bricks.
inline constexpr int brick_shift = 3;
inline constexpr int brick_bits = chunk_shift - brick_shift;
inline constexpr int brick_count = 1 << (3 * brick_bits);

/// Of an owner, counted from its surface's origin. One just outside the chunk wraps round.
[[nodiscard]] inline int brick_of(ivec3 owner) {
  const ivec3 brick = within_chunk(owner) >> brick_shift;
  return (brick.y << brick_bits | brick.z) << brick_bits | brick.x;
}

/// From its chunk's origin, the bounds of every face that is not wide.
inline constexpr double near_low = -1.0;
inline constexpr double near_high = chunk_size + 0.25;

/// Boxes with a byte for each axis, x lowest. On an axis, a box runs from `low` to `high + 1`.
/// Both arrays can be read a whole vector past their ends.
struct ByteBoxes {
  std::uint32_t* low = nullptr;
  std::uint32_t* high = nullptr;
};

/// Faces sorted by their owners' bricks, with a box round each face and each brick that has any.
/// A query tests whole vectors of boxes, so these two levels do the work of a tree.
struct FaceTable {
  /// In grid units, like `zero`: the bounds of all the faces.
  Box bounds;
  /// A box's bytes are (point - `zero`) x `scale`.
  dvec3 zero{0.0};
  dvec3 scale{1.0};
  /// A group is a brick that has faces.
  std::uint32_t groups = 0;
  ByteBoxes group_boxes;
  /// Where each group starts in the next two arrays, and then their length.
  std::uint32_t* first = nullptr;
  ByteBoxes face_boxes;
  std::uint32_t* faces = nullptr;
  /// For each brick, how many groups come before it, and then `groups`.
  std::array<std::uint16_t, brick_count + 1> groups_before{};
  /// What the pointers point into.
  Buffer<std::uint32_t> words;

  [[nodiscard]] std::span<const std::uint32_t> faces_in(int brick) const {
    if (groups == 0) return {};
    return {faces + first[groups_before[brick]], faces + first[groups_before[brick + 1]]};
  }
};

struct IndexedSurface {
  explicit IndexedSurface(std::shared_ptr<const Surface> shared);
  IndexedSurface(const IndexedSurface&) = delete;
  IndexedSurface& operator=(const IndexedSurface&) = delete;

  [[nodiscard]] FaceRef ref(std::uint32_t face) const {
    return {chunk_of(surface->origin), surface->part, face};
  }

  std::shared_ptr<const Surface> surface;
  FaceTable near_faces;
  /// Those that reach more than a cell out of the chunk, as a wall's floor does.
  FaceTable wide_faces;
};

}  // namespace tilescape::detail
