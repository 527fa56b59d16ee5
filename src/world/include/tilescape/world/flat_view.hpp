#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "tilescape/world/recipe.hpp"

namespace tilescape {

/// The most tiles along a side of one flat view. Views that adjoin agree along their edge.
inline constexpr int max_flat_side = 512;

/// A rectangle of tiles. Tile (x, z) is the top of cell (x, `layer`, z).
struct FlatArea {
  ivec2 first{0};
  ivec2 size{chunk_size};
  int layer = 0;
};

/// Level ground, for a 2D game. Tiles and corners are each listed row after row, along +X.
struct FlatView {
  FlatArea area;
  /// Each corner's (x, z), in tiles from the centre of the first.
  std::vector<vec2> corners;
  /// For each tile: its corners, counter-clockwise from above, starting in the north-west.
  std::vector<std::array<std::uint32_t, 4>> quads;
  /// For each tile: what mining it would yield.
  std::vector<MaterialId> materials;
  /// Its vertices are the corners, and its faces the tiles.
  Blend blend;

  /// The place in the lists of tiles of one that is within the area.
  [[nodiscard]] std::size_t index_of(ivec2 tile) const {
    const ivec2 at = tile - area.first;
    return static_cast<std::size_t>(at.y) * area.size.x + at.x;
  }
};

/// What level ground at the top of `area.layer` gets in 3D. Of the recipe it reads only the grid,
/// the look, the paint and the biomes; the density may be null. Paint rules find a slope of 0 and a
/// depth of half a voxel. Fails if those parts are not valid, or the area is empty or too large.
[[nodiscard]] Result<FlatView> flat_view(const Recipe& recipe, const FlatArea& area);

/// The texture coordinates of a tile's corners, in the order of `FlatView::quads`: part
/// (x mod span, z mod span) of the texture, with u along +X and v along +Z.
[[nodiscard]] std::array<vec2, 4> tile_uvs(ivec2 tile, const Mapping& mapping);

}  // namespace tilescape
