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
  std::size_t vertex_count;
  /// For each vertex, its cube: packed from the block's first sample, and as an index.
  const std::int32_t* place;
  const std::int32_t* index;
  /// For each vertex: its place in `NetTable::loops`, with that loop's edges in the top 16 bits.
  const std::int32_t* loop;

  std::size_t quad_count;
  Quad* quads;
  /// For each quad: its solid voxel, packed from the block's first sample, with its `Side` in the
  /// top byte.
  std::int32_t* owner;
};

/// The quads of the solid voxels in `cells`, and their vertices. The block must reach one sample
/// beyond `cells`; the outermost vertices are sure to match a neighbour's only if it reaches two.
[[nodiscard]] Net build_net(const Block& block, const Region& cells, Scratch::Frame& frame);

/// Fills `out.indices` and `out.faces`. Each quad is split from its first corner.
void write_quads(const Block& block, std::span<const Quad> quads, const std::int32_t* owner,
                 Surface& out);

}  // namespace tilescape::detail
