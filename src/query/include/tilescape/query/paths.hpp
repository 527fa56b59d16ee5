#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "tilescape/query/character.hpp"

/// Ways from tile to tile. Each call reads the ground as it is then, and keeps nothing.
namespace tilescape {

/// The faces of one cell that are gentle enough to stand on. Where they run on into the cells above
/// and below, as a sliced tile does, all are one tile, and any of those cells names it.
struct Tile {
  /// The owner of `face`. Results name the tile by this cell.
  Cell cell{0};
  /// On the surface, in metres.
  dvec3 centre{0.0};
  /// The unit normal, face and material at `centre`.
  dvec3 normal{0.0, 1.0, 0.0};
  FaceRef face;
  MaterialId material = no_material;
};

/// Nothing if `cell` owns no face that is within `slope` degrees of level.
[[nodiscard]] std::optional<Tile> tile_at(const Ground& ground, Cell cell,
                                          double slope = Body{}.slope);

/// The tile nearest to `point` on which `body` can stand, within about a cell and a step of it. It
/// gives a path's start from a character's feet, or its goal from a click on a wall.
[[nodiscard]] std::optional<Cell> standable_near(const Ground& ground, dvec3 point,
                                                 const Body& body = {});

/// The cost of a material or a step that cannot be taken.
inline constexpr double impassable = endless;

/// A move to a neighbouring tile, or straight over ground that is no tile of its own column.
struct Step {
  const Tile& from;
  const Tile& to;
  /// Metres between the two cells on the plan.
  double length;
  /// `length` times the cost of the material of `to`.
  double cost;
};

struct PathOptions {
  Body body;
  /// Also moves between tiles that share only a corner, where both ways round it are open.
  bool diagonals = true;
  /// By `MaterialId`, the cost of a metre: 0 or more, or `impassable`. Those past the end cost 1.
  std::vector<double> material_costs;
  /// If set, gives each step's cost in place of `Step::cost`: 0 or more, or `impassable`. It may be
  /// asked about a step more than once, and about one that proves too high or too tight.
  std::function<double(const Step&)> step_cost;
  /// A promise that `step_cost` is never less than this for each metre of `Step::length`. The
  /// nearer to the truth, the faster the search; one that is seen to be broken is an error.
  double least_step_cost = 0.0;
  /// The search gives up once it has reached this many tiles.
  std::size_t max_tiles = 250'000;
};

struct Path {
  /// From the start to the goal, both included.
  std::vector<Cell> cells;
  /// Where the body's feet are on each of those tiles.
  std::vector<dvec3> points;
  double cost = 0.0;
};

/// Why a search failed. It passes on as an `Error`.
struct NoPath : Error {
  enum class Reason : std::uint8_t {
    /// An option is out of range, or `step_cost` gave a cost that is.
    bad_options,
    /// The start or the goal is outside the region, or not loaded.
    no_data,
    start_not_standable,
    goal_not_standable,
    /// There is no way through what is loaded.
    unreachable,
    /// It reached `max_tiles`.
    search_limit,
  };

  Reason reason = Reason::unreachable;
};

/// The cheapest way through what is loaded, by A*. A character with the same body can walk it.
[[nodiscard]] tl::expected<Path, NoPath> find_path(const Ground& ground, Cell start, Cell goal,
                                                   const PathOptions& options = {});

/// Walks a character along a path.
class PathFollower {
 public:
  enum class Progress : std::uint8_t {
    walking,
    arrived,
    /// It has come no nearer to its next point for a second, as when an edit has closed the way.
    blocked,
  };

  explicit PathFollower(const Path& path) : points_(path.points) {}

  /// Call this in place of `Character::move`. `speed` is in metres a second. What `move` would
  /// refuse gives `blocked`.
  Progress advance(Character& character, const Ground& ground, double speed, double seconds);

  /// The index in the path of the point that it is making for; the path's size once it has arrived.
  [[nodiscard]] std::size_t next() const { return next_; }

 private:
  std::vector<dvec3> points_;
  std::size_t next_ = 0;
  /// The least distance to the next point so far, and the seconds since that last fell.
  double nearest_ = endless;
  double stalled_ = 0.0;
};

}  // namespace tilescape
