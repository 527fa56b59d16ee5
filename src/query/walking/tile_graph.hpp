#pragma once

#include <tsl/robin_map.h>

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "legs.hpp"
#include "tile.hpp"

namespace tilescape::detail {

/// The tiles that one search has met, and what it has learnt of them. Each is read from the ground
/// when it is first asked for, and each costly question is answered once.
class TileGraph {
 public:
  using Id = std::uint32_t;

  TileGraph(const Ground& ground, const Body& body) : legs_(ground, body) {}

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  /// Valid until `find` or `gather` is next called.
  [[nodiscard]] const Tile& tile(Id id) const { return nodes_[id].span.tile; }
  /// Of a tile that is `standable`.
  [[nodiscard]] dvec3 feet(Id id) const { return nodes_[id].stance->feet; }

  /// The tile that `cell` names.
  [[nodiscard]] std::optional<Id> find(Cell cell);

  /// Lists the tiles of the cell's column that a walk of `length` metres from `height` could reach.
  void gather(Cell column, double height, double length, std::vector<Id>& out);

  /// Whether there is gentle ground in that column all the same. Where a surface's faces lie
  /// between the voxels, as triangles do, some voxels own none.
  [[nodiscard]] bool has_floor(Cell column, double height, double length) const;

  [[nodiscard]] bool standable(Id id);

  /// Whether the body can stand on both, and walk straight from each to the other.
  [[nodiscard]] bool joins(Id a, Id b, bool adjacent = true);

 private:
  static constexpr Id none = std::numeric_limits<Id>::max();

  struct Node {
    TileSpan span;
    Id next_in_column = none;
    bool tried = false;
    std::optional<Stance> stance;
  };

  /// The half-open range of layers that have been read, and a list of their tiles.
  struct Column {
    int from;
    int to;
    Id first = none;
  };

  struct Mix {
    std::size_t operator()(std::uint64_t key) const {
      return static_cast<std::size_t>((key * 0x9E3779B97F4A7C15) >> 32);
    }
  };

  /// Gives the first of the column's tiles, having read at least those layers.
  Id read_column(Cell column, int lowest, int highest);

  /// The most that the ground can rise in a walk of `length` metres with one step in it.
  [[nodiscard]] double most_rise(double length) const {
    return legs_.body().step + length * legs_.gradient() + legs_.skin();
  }

  Legs legs_;
  std::vector<Node> nodes_;
  tsl::robin_map<std::uint64_t, Column, Mix> columns_;
  tsl::robin_map<std::uint64_t, bool, Mix> joins_;
};

}  // namespace tilescape::detail
