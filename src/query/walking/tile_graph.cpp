#include "tile_graph.hpp"

#include <algorithm>
#include <cmath>

#include "room.hpp"

namespace tilescape {
namespace detail {
namespace {

std::uint64_t key_of(std::uint32_t a, std::uint32_t b) {
  return std::uint64_t{a} << 32 | b;
}

/// Lowers the body onto the tile: at its centre, or a little away from a wall that is too near.
std::optional<Stance> stand_on(const Legs& legs, const Tile& tile) {
  const Ground& ground = legs.ground();
  const Body& body = legs.body();
  // A round foot rests above a slope, and may rest on a ledge beside a small tile.
  const double lift = std::max(body.step, body.radius * legs.gradient()) + 2 * legs.skin();
  const double nudge = body.radius / 3;
  constexpr int max_nudges = 3;
  dvec3 spot = tile.centre;
  for (int i = 0; i <= max_nudges && i * nudge < ground.grid().voxel() / 2; ++i) {
    const dvec3 high = spot + upward * lift;
    const Found rest = ground.sweep(legs.foot(high), -upward, 2 * lift);
    if (!rest) break;
    const dvec3 feet = high - upward * (rest->distance - legs.skin());
    const Found obstacle = legs.bears(*rest) ? overlap(legs, feet) : rest;
    if (!obstacle) {
      // What it rests on must not be a shelf over the tile.
      const double above = feet.y - tile.centre.y;
      const bool shelf = above > body.radius &&
                         ground.cast({tile.centre + upward * legs.skin(), upward, above});
      if (shelf || !within_data(legs, feet)) break;
      return Stance{feet, rest->point.y};
    }
    const dvec2 away = on_plan(obstacle->normal);
    if (glm::length(away) < 0.1) break;
    spot += level(glm::normalize(away) * nudge);
  }
  return std::nullopt;
}

/// Most neighbours are plainly joined: their planes all but meet, and the body passes just above.
bool plainly_joined(const Legs& legs, const Tile& a, const Tile& b, dvec3 from, dvec3 to) {
  const dvec2 half = on_plan(b.centre - a.centre) / 2.0;
  const double edge_of_a = a.centre.y - glm::dot(on_plan(a.normal), half) / a.normal.y;
  const double edge_of_b = b.centre.y + glm::dot(on_plan(b.normal), half) / b.normal.y;
  const double bump = legs.body().step / 2;
  if (!(std::abs(edge_of_a - edge_of_b) <= bump + legs.skin())) return false;
  const dvec3 start = from + upward * std::min(bump / 2, legs.body().radius / 2);
  return !legs.ground().sweep(legs.capsule(start), to - from, glm::distance(from, to));
}

/// Otherwise it is tried, stride by stride.
bool walks(const Legs& legs, Stance stance, dvec3 to) {
  constexpr double max_strides = 64;
  const dvec2 whole = on_plan(to - stance.feet);
  const double radius = legs.body().radius;
  double left = std::clamp(std::ceil(glm::length(whole) / legs.longest_stride()), 1.0, max_strides);
  for (; left > 0.0; --left) {
    const dvec2 way = on_plan(to - stance.feet) / left;
    const dvec2 aim = on_plan(stance.feet) + way;
    if (!legs.stride(stance, way) || glm::distance(on_plan(stance.feet), aim) > radius / 32) {
      return false;
    }
  }
  return std::abs(stance.feet.y - to.y) < radius;
}

}  // namespace

TileGraph::Id TileGraph::read_column(Cell column, int lowest, int highest) {
  const auto key = key_of(static_cast<std::uint32_t>(column.x), static_cast<std::uint32_t>(column.z));
  Column& known = columns_.try_emplace(key, Column{lowest, lowest}).first.value();
  while (known.from > lowest || known.to <= highest) {
    column.y = known.to <= highest ? known.to++ : --known.from;
    const std::optional span = read_tile(legs_.ground(), column, legs_.least_up());
    if (!span) continue;
    nodes_.push_back({*span, known.first});
    known = {std::min(known.from, span->lowest), std::max(known.to, span->highest + 1),
             static_cast<Id>(nodes_.size() - 1)};
  }
  return known.first;
}

std::optional<TileGraph::Id> TileGraph::find(Cell cell) {
  for (Id id = read_column(cell, cell.y, cell.y); id != none; id = nodes_[id].next_in_column) {
    if (nodes_[id].span.lowest <= cell.y && cell.y <= nodes_[id].span.highest) return id;
  }
  return std::nullopt;
}

void TileGraph::gather(Cell column, double height, double length, std::vector<Id>& out) {
  const Ground& ground = legs_.ground();
  const double rise = legs_.body().step + length * legs_.gradient() + legs_.skin();
  // A face lies within a cell of its owner's centre.
  const double layer = ground.grid().scale().y;
  const auto within_region = [&](double y) {
    return static_cast<int>(std::clamp<double>(y, ground.region().min.y, ground.region().max.y));
  };
  out.clear();
  Id id = read_column(column, within_region(std::floor((height - rise) / layer)),
                      within_region(std::ceil((height + rise) / layer)));
  for (; id != none; id = nodes_[id].next_in_column) {
    if (std::abs(tile(id).centre.y - height) <= rise) out.push_back(id);
  }
}

bool TileGraph::standable(Id id) {
  Node& node = nodes_[id];
  if (!node.tried) node.stance = stand_on(legs_, node.span.tile);
  node.tried = true;
  return node.stance.has_value();
}

bool TileGraph::joins(Id a, Id b) {
  if (!standable(a) || !standable(b)) return false;
  // The answer must not depend on which was met first.
  if (LayerOrder{}(tile(b).cell, tile(a).cell)) std::swap(a, b);
  const auto [entry, is_new] = joins_.try_emplace(key_of(a, b), false);
  if (is_new) {
    const Stance& from = *nodes_[a].stance;
    const Stance& to = *nodes_[b].stance;
    entry.value() = plainly_joined(legs_, tile(a), tile(b), from.feet, to.feet) ||
                    (walks(legs_, from, to.feet) && walks(legs_, to, from.feet));
  }
  return entry->second;
}

}  // namespace detail

std::optional<Cell> standable_near(const Ground& ground, dvec3 point, const Body& body) {
  if (!validate(body)) return std::nullopt;
  const dvec3 reach = ground.grid().scale() + dvec3(body.radius, body.step, body.radius);
  std::vector<Cell> owners;
  ground.visit_faces({point - reach, point + reach},
                     [&](const FaceView& view) { owners.push_back(view.owner()); });

  detail::TileGraph graph(ground, body);
  std::optional<Cell> best;
  double least = endless;
  for (const Cell owner : owners) {
    const std::optional id = graph.find(owner);
    if (!id) continue;
    const double distance = glm::distance(graph.tile(*id).centre, point);
    if (distance < least && graph.standable(*id)) {
      least = distance;
      best = graph.tile(*id).cell;
    }
  }
  return best;
}

}  // namespace tilescape
