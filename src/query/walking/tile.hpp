#pragma once

#include <optional>
#include <vector>

#include "tilescape/query/paths.hpp"

namespace tilescape::detail {

/// A tile, and the layers of its column whose gentle faces make it up.
struct TileSpan {
  Tile tile;
  int lowest = 0;
  int highest = 0;
};

/// `least_up` is from `least_up_for`.
[[nodiscard]] std::optional<TileSpan> read_tile(const Ground& ground, Cell cell, double least_up);

/// Whether the face is one of its owner's tile.
[[nodiscard]] bool is_gentle(const Ground& ground, const FaceView& view, double least_up);

/// The face's normal times its area, in metres.
[[nodiscard]] dvec3 area_of(const Ground& ground, const FaceView& view);

/// The sides across which a cell has a neighbour in its own layer.
[[nodiscard]] std::vector<Side> plan_sides(const Grid& grid);

}  // namespace tilescape::detail
