#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "crossed_cubes.hpp"

namespace tilescape::detail {

/// Counter-clockwise vertices.
using Quad = std::array<std::int32_t, 4>;

/// The topology that `surface-nets` and `tiles` share: a quad for each face between a solid voxel
/// and air, and a vertex for each loop of each cube (Nielson, "Dual Marching Cubes", 2004).
/// Each array is padded to a whole number of vectors with entries that are safe to compute on.
struct Net {
  /// Those of the block's cells come first, then those of the margin.
  std::size_t vertex_count;
  std::size_t own_vertex_count;
  /// For each vertex, its cube: packed from the block's first sample, and as an index.
  const std::int32_t* place;
  const std::int32_t* index;
  /// For each vertex, its loop's word.
  const std::int32_t* loop;
  /// The vertices whose cubes have several loops, or would have if flipped.
  std::span<const std::int32_t> crowded;

  std::size_t quad_count;
  std::size_t own_quad_count;
  Quad* quads;
  /// For each quad: its solid voxel, packed from the block's first sample, with its `Side` in the
  /// top byte.
  std::int32_t* owner;
};

/// The quads of the solid voxels in the block's cells, then all others between voxels within
/// `margin` of them, and the vertices of both. The block must reach one sample beyond the margin;
/// the outermost vertices are sure to match a neighbour's only if it reaches two.
[[nodiscard]] Net build_net(const Block& block, int margin, Scratch::Frame& frame);

/// Fills `out.indices` and `out.faces` with the block's own quads, each split from its first
/// corner, and pins the rim of `out.positions` to the block's walls.
void write_quads(const Block& block, const Net& net, Surface& out);

}  // namespace tilescape::detail
