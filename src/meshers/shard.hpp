#pragma once

#include <array>

#include "cube.hpp"
#include "tilescape/store/block.hpp"

namespace tilescape::detail {

/// The solid part of one voxel of `planes`, leaving cuts aside.
struct Shard {
  Fill fill;
  /// The cube's corners that are in it.
  int pattern;
  /// Where each edge that `pattern` crosses leaves it, from the voxel's centre.
  std::array<vec3, edge_count> crossings;
};

/// The corners of a voxel whose samples are solid.
[[nodiscard]] int sampled_pattern(const Block& block, Cell cell);

[[nodiscard]] Shard shard_at(const Block& block, Cell cell);

}  // namespace tilescape::detail
