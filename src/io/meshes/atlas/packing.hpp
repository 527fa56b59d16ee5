#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tilescape/core/math.hpp"

namespace tilescape::meshes {

/// Any set of a grid's squares, which are called blocks.
struct Shape {
  /// Blocks side by side in a row.
  struct Run {
    ivec2 start;
    int length;
  };

  ivec2 size{0};
  /// The longest is first.
  std::vector<Run> runs;
  int blocks = 0;
  /// Where `pack` put its first block.
  ivec2 place{0};

  /// Becomes the blocks that are not 0 in `marks`, which holds rows of `new_size.x`.
  void trace(ivec2 new_size, std::span<const std::uint8_t> marks);
};

/// Places every shape on a page, with no two on one block, or returns false. Each takes the first
/// place where it fits, the largest first, so small ones fill the bays and holes of large ones.
[[nodiscard]] bool pack(std::vector<Shape*> shapes, ivec2 page_size);

}  // namespace tilescape::meshes
