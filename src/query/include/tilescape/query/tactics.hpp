#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "tilescape/query/paths.hpp"

/// What a turn-based game asks of its board.
namespace tilescape {

/// The tiles within a budget, each with the cheapest way to it.
struct Reach {
  struct Entry {
    Cell cell{0};
    /// Where the body's feet are on it.
    dvec3 point{0.0};
    double cost = 0.0;
    /// The index of the tile before it on the way. The start has its own, 0.
    std::size_t previous = 0;
  };

  /// In rising order of cost, from the start.
  std::vector<Entry> tiles;

  [[nodiscard]] std::vector<Cell> cells() const;
  /// Nothing if it is out of reach. `cell` must be a `Tile::cell`; see `tile_at`.
  [[nodiscard]] std::optional<Path> path_to(Cell cell) const;
};

/// Every tile to which `find_path` would give a cost of `budget` or less.
[[nodiscard]] tl::expected<Reach, NoPath> reachable(const Ground& ground, Cell start, double budget,
                                                    const PathOptions& options = {});

/// Whether the line between two points is known to cross no face. Swapping them changes nothing.
[[nodiscard]] bool in_sight(const Ground& ground, dvec3 a, dvec3 b);

/// Likewise for eyes that are `eye_height` metres above two tiles. False if either is no tile.
[[nodiscard]] bool tiles_in_sight(const Ground& ground, Cell a, Cell b, double eye_height = 1.6);

/// Points in metres, each joined to the next and the last to the first by an edge of the surface.
using Loop = std::vector<dvec3>;

/// The border of a set of tiles, with the steps between neighbours counted as inside. Seen from the
/// air the set lies to the left, so outer loops run counter-clockwise and holes clockwise. No loop
/// passes a point twice. A cell with no face within `slope` degrees of level gives all that it has.
[[nodiscard]] std::vector<Loop> outline(const Ground& ground, std::span<const Cell> tiles,
                                        double slope = Body{}.slope);

}  // namespace tilescape
