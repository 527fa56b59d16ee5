// A* with lazy edges: a step is costed when it is found, but proved only when it is the best one
// left to take. Most are never proved, and proving is nearly all of the work.

#include <algorithm>
#include <cmath>
#include <queue>
#include <tuple>

#include "tile_graph.hpp"
#include "tilescape/query/tactics.hpp"

namespace tilescape {
namespace {

using detail::on_plan;
using detail::TileGraph;
using Id = TileGraph::Id;
using Reason = NoPath::Reason;

template <class... Args>
tl::unexpected<NoPath> no_path(Reason reason, fmt::format_string<Args...> format, Args&&... args) {
  return tl::unexpected(NoPath{{fmt::format(format, std::forward<Args>(args)...)}, reason});
}

/// The steps that a grid allows, and the least distance that they take between two cells.
class Moves {
 public:
  /// Across `first`, and then across `second` too if it is a diagonal.
  struct Move {
    Side first;
    Side second;
    double length;
  };

  Moves(const Grid& grid, bool diagonals) : grid_(grid) {
    const std::vector<Side> sides = detail::plan_sides(grid);
    for (const Side side : sides) add(side, Side::none);
    for (const Side a : sides) {
      for (const Side b : sides) {
        if (diagonals && a < b && is_corner(a, b, sides)) add(a, b);
      }
    }
    // The ends of the unit moves span a polygon, whose sides measure the distance.
    for (std::size_t i = 0; i < headings_.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const dvec2 measure =
            (headings_[i] + headings_[j]) / (1.0 + glm::dot(headings_[i], headings_[j]));
        const auto within = [&](dvec2 heading) { return glm::dot(measure, heading) < 1.0 + 1e-9; };
        if (std::ranges::all_of(headings_, within)) measures_.push_back(measure);
      }
    }
  }

  [[nodiscard]] const std::vector<Move>& all() const { return moves_; }
  [[nodiscard]] const Move& straight(Side side) const {
    return *std::ranges::find(moves_, side, &Move::first);
  }
  [[nodiscard]] Cell after(Cell cell, const Move& move) const {
    return grid_.neighbour(grid_.neighbour(cell, move.first), move.second);
  }

  [[nodiscard]] double least_distance(Cell from, Cell to) const {
    const dvec2 way = between(from, to);
    double distance = 0.0;
    for (const dvec2 measure : measures_) distance = std::max(distance, glm::dot(measure, way));
    return distance;
  }

 private:
  [[nodiscard]] dvec2 between(Cell from, Cell to) const {
    return on_plan((grid_.centre(to) - grid_.centre(from)) * grid_.scale());
  }

  /// Squares have such pairs of sides. Hexagons do not: their neighbours touch each other.
  [[nodiscard]] bool is_corner(Side a, Side b, const std::vector<Side>& sides) const {
    const Cell across_a = grid_.neighbour(Cell(0), a);
    const Cell across_b = grid_.neighbour(Cell(0), b);
    const Cell beyond = grid_.neighbour(across_a, b);
    return beyond != Cell(0) && std::ranges::none_of(sides, [&](Side side) {
             return grid_.neighbour(across_a, side) == across_b ||
                    grid_.neighbour(Cell(0), side) == beyond;
           });
  }

  void add(Side first, Side second) {
    const dvec2 way = between(Cell(0), after(Cell(0), {first, second, 0.0}));
    moves_.push_back({first, second, glm::length(way)});
    headings_.push_back(glm::normalize(way));
  }

  const Grid& grid_;
  std::vector<Move> moves_;
  std::vector<dvec2> headings_;
  std::vector<dvec2> measures_;
};

class Search {
 public:
  Search(const Ground& ground, const PathOptions& options)
      : ground_(ground),
        options_(options),
        graph_(ground, options.body),
        moves_(ground.grid(), options.diagonals),
        least_cost_(options.step_cost ? options.least_step_cost : 1.0) {
    if (options.step_cost) return;
    for (const double cost : options.material_costs) least_cost_ = std::min(least_cost_, cost);
  }

  /// The tile at one end of a path.
  tl::expected<Id, NoPath> end(Cell cell, Reason reason) {
    const std::string_view name = reason == Reason::start_not_standable ? "start" : "goal";
    const std::optional id = everywhere.contains(cell) ? graph_.find(cell) : std::nullopt;
    if (id && graph_.standable(*id)) return *id;
    if (!ground_.region().contains(cell) || !ground_.is_loaded(chunk_of(cell))) {
      return no_path(Reason::no_data, "the {} ({}, {}, {}) is outside the region or not loaded",
                     name, cell.x, cell.y, cell.z);
    }
    return no_path(reason, "the {} ({}, {}, {}) {}; standable_near gives a tile that will do", name,
                   cell.x, cell.y, cell.z,
                   id ? "has no room for the body" : "has no face gentle enough to stand on");
  }

  /// Reaches tiles until the goal is the last, or none is left within the budget.
  tl::expected<Reach, NoPath> run(Id start, std::optional<Id> goal, double budget) {
    if (goal) goal_ = graph_.tile(*goal).cell;
    budget_ = budget;
    Reach reach;
    open_.push({.to = start, .from = start});
    while (!open_.empty() && !bad_cost_) {
      const Candidate next = open_.top();
      open_.pop();
      if (is_reached(next.to) || (next.to != start && !prove(next))) continue;
      if (reach.tiles.size() == options_.max_tiles) {
        return no_path(Reason::search_limit, "the search gave up after {} tiles; raise max_tiles",
                       options_.max_tiles);
      }
      reached_.resize(graph_.size());
      reached_[next.to] = true;
      reach.tiles.push_back(
          {graph_.tile(next.to).cell, graph_.feet(next.to), next.cost, next.previous});
      if (next.to == goal) break;
      expand(next, reach.tiles.size() - 1);
    }
    if (bad_cost_) return tl::unexpected(*bad_cost_);
    return reach;
  }

 private:
  struct Candidate {
    double estimate = 0.0;
    double cost = 0.0;
    Id to = 0;
    Id from = 0;
    /// The index of `from` among the tiles reached.
    std::uint32_t previous = 0;
    std::uint16_t move = 0;
    bool adjacent = true;

    /// A total order, so that no library's heap can change the result.
    bool operator>(const Candidate& other) const {
      return std::tie(estimate, to, from) > std::tie(other.estimate, other.to, other.from);
    }
  };

  [[nodiscard]] bool is_reached(Id id) const { return id < reached_.size() && reached_[id]; }

  /// Lists in `beside_` the tiles that a move leads to, and gives its length. A straight move goes
  /// on over ground that belongs to no tile of its own column.
  double gather(Id from, const Moves::Move& move) {
    constexpr int most_columns = 3;
    Cell column = graph_.tile(from).cell;
    const double height = graph_.tile(from).centre.y;
    for (int columns = 1;; ++columns) {
      const double length = columns * move.length;
      column = moves_.after(column, move);
      graph_.gather(column, height, length, beside_);
      if (!beside_.empty() || move.second != Side::none || columns == most_columns ||
          !graph_.has_floor(column, height, length)) {
        return length;
      }
    }
  }

  double cost_of(Id from, Id to, double length) {
    const Tile& tile = graph_.tile(to);
    const std::vector<double>& costs = options_.material_costs;
    const double cost = length * (tile.material < costs.size() ? costs[tile.material] : 1.0);
    if (!options_.step_cost) return cost;
    const double given = options_.step_cost({graph_.tile(from), tile, length, cost});
    if (given >= least_cost_ * length * (1.0 - 1e-9)) return given;
    bad_cost_ = no_path(Reason::bad_options,
                        "step_cost gave {} for a step of {} m to ({}, {}, {}); it must be at least "
                        "least_step_cost, {}, for each metre",
                        given, length, tile.cell.x, tile.cell.y, tile.cell.z, least_cost_)
                    .value();
    return impassable;
  }

  void expand(const Candidate& here, std::size_t index) {
    // The excess breaks ties toward the goal, and is too small to choose a worse way.
    const double weight = least_cost_ * (1.0 + 1e-10);
    for (std::size_t i = 0; i < moves_.all().size(); ++i) {
      const Moves::Move& move = moves_.all()[i];
      const double length = gather(here.to, move);
      for (const Id to : beside_) {
        if (is_reached(to)) continue;
        const double cost = here.cost + cost_of(here.to, to, length);
        if (cost == impassable || cost > budget_) continue;
        const double left = goal_ ? moves_.least_distance(graph_.tile(to).cell, *goal_) : 0.0;
        open_.push({cost + weight * left, cost, to, here.to, static_cast<std::uint32_t>(index),
                    static_cast<std::uint16_t>(i), length == move.length});
      }
    }
  }

  /// Whether a diagonal can also be walked as two straight steps.
  bool goes_round(const Candidate& step, Side first, Side second) {
    const Moves::Move& out = moves_.straight(first);
    if (gather(step.from, out) != out.length) return false;
    return std::ranges::any_of(beside_, [&](Id by) {
      return cost_of(step.from, by, out.length) != impassable &&
             cost_of(by, step.to, moves_.straight(second).length) != impassable &&
             graph_.joins(step.from, by) && graph_.joins(by, step.to);
    });
  }

  bool prove(const Candidate& step) {
    const Moves::Move& move = moves_.all()[step.move];
    if (!graph_.standable(step.to)) return false;
    if (move.second != Side::none &&
        !(goes_round(step, move.first, move.second) && goes_round(step, move.second, move.first))) {
      return false;
    }
    return graph_.joins(step.from, step.to, step.adjacent);
  }

  const Ground& ground_;
  const PathOptions& options_;
  TileGraph graph_;
  Moves moves_;
  /// Of a metre.
  double least_cost_;
  std::optional<Cell> goal_;
  double budget_ = endless;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> open_;
  std::vector<bool> reached_;
  std::vector<Id> beside_;
  std::optional<NoPath> bad_cost_;
};

Result<> validate(const Ground& ground, const PathOptions& options, double budget) {
  // Every layer within a step of each tile is read.
  const double step = options.body.step / ground.grid().scale().y;
  for (const double cost : options.material_costs) {
    if (Result<> valid = require_within("a material's cost", cost, 0.0, impassable); !valid) {
      return valid;
    }
  }
  return validate(options.body)
      .and_then([&] { return require_within("a body's step, in voxels,", step, 0.0, 1024.0); })
      .and_then(
          [&] { return require_within("least_step_cost", options.least_step_cost, 0.0, 1e30); })
      .and_then([&] { return require_within("the budget", budget, 0.0, endless); });
}

Path trace_back(const Reach& reach, std::size_t index) {
  Path path{.cost = reach.tiles[index].cost};
  for (;; index = reach.tiles[index].previous) {
    path.cells.push_back(reach.tiles[index].cell);
    path.points.push_back(reach.tiles[index].point);
    if (index == 0) break;
  }
  std::ranges::reverse(path.cells);
  std::ranges::reverse(path.points);
  return path;
}

}  // namespace

tl::expected<Path, NoPath> find_path(const Ground& ground, Cell start, Cell goal,
                                     const PathOptions& options) {
  if (const Result<> valid = validate(ground, options, endless); !valid) {
    return tl::unexpected(NoPath{valid.error(), Reason::bad_options});
  }
  Search search(ground, options);
  const tl::expected from = search.end(start, Reason::start_not_standable);
  if (!from) return tl::unexpected(from.error());
  const tl::expected to = search.end(goal, Reason::goal_not_standable);
  if (!to) return tl::unexpected(to.error());

  const tl::expected reach = search.run(*from, *to, endless);
  if (!reach) return tl::unexpected(reach.error());
  if (reach->tiles.back().cell != tile_at(ground, goal, options.body.slope)->cell) {
    return no_path(Reason::unreachable, "no way leads from ({}, {}, {}) to ({}, {}, {})", start.x,
                   start.y, start.z, goal.x, goal.y, goal.z);
  }
  return trace_back(*reach, reach->tiles.size() - 1);
}

tl::expected<Reach, NoPath> reachable(const Ground& ground, Cell start, double budget,
                                      const PathOptions& options) {
  if (const Result<> valid = validate(ground, options, budget); !valid) {
    return tl::unexpected(NoPath{valid.error(), Reason::bad_options});
  }
  Search search(ground, options);
  return search.end(start, Reason::start_not_standable).and_then([&](Id from) {
    // Three steps of 0.1 are within 0.3, although their sum is not.
    return search.run(from, std::nullopt, budget * (1.0 + 1e-12));
  });
}

std::vector<Cell> Reach::cells() const {
  std::vector<Cell> all(tiles.size());
  std::ranges::transform(tiles, all.begin(), &Entry::cell);
  return all;
}

std::optional<Path> Reach::path_to(Cell cell) const {
  const auto found = std::ranges::find(tiles, cell, &Entry::cell);
  if (found == tiles.end()) return std::nullopt;
  return trace_back(*this, static_cast<std::size_t>(found - tiles.begin()));
}

}  // namespace tilescape
