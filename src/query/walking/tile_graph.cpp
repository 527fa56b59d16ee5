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
      const bool shelf =
          above > body.radius && ground.cast({tile.centre + upward * legs.skin(), upward, above});
      if (shelf || !within_data(legs, feet)) break;
      return Stance{feet, rest->point.y};
    }
    const dvec2 away = on_plan(obstacle->normal);
    if (glm::length(away) < 0.1) break;
    spot += level(glm::normalize(away) * nudge);
  }
  return std::nullopt;
}

/// Most neighbours are plainly joined: the ground keeps so near to the line between them that no
/// steep stretch of it can be as high as a step, and the body passes just above.
bool plainly_joined(const Legs& legs, const Tile& a, const Tile& b, dvec3 from, dvec3 to) {
  // How far above the line each tile's plane is, halfway.
  const dvec3 half = (b.centre - a.centre) / 2.0;
  const double off_a = -glm::dot(a.normal, half) / a.normal.y;
  const double off_b = glm::dot(b.normal, half) / b.normal.y;
  const double doubt = legs.body().radius / 4;
  const double above = std::max({off_a, off_b, 0.0}) + doubt;
  const double band = above - std::min({off_a, off_b, 0.0}) + doubt;

  const double rise = std::abs(to.y - from.y);
  const double steepness = rise / (glm::length(on_plan(to - from)) * legs.gradient());
  const double step = legs.body().step;
  const bool low = band + rise <= step || band <= step * (1.0 - steepness);
  // A fragment that digging has left says nothing of the rest of its cell.
  const auto has_floor = [&](double part) {
    const dvec3 over = glm::mix(a.centre, b.centre, part) + upward * above;
    return legs.ground().under(over, band + doubt).has_value();
  };
  return low && above <= legs.body().radius && has_floor(0.3) && has_floor(0.7) &&
         !legs.ground().sweep(legs.capsule(from + upward * above), to - from,
                              glm::distance(from, to));
}

/// Otherwise it is tried, stride by stride. The body may be slowed, but not turned aside.
bool walks(const Legs& legs, Stance stance, dvec3 to) {
  constexpr double most_strides = 64;
  const double near = legs.body().radius / 32;
  double left = glm::length(on_plan(to - stance.feet));
  const double pace = std::max(legs.longest_stride(), left / most_strides);
  const dvec2 heading = on_plan(to - stance.feet) / left;
  while (left > near) {
    const double length = left / std::ceil(left / pace);
    if (!legs.stride(stance, on_plan(to - stance.feet) * (length / left))) return false;
    const dvec2 rest = on_plan(to - stance.feet);
    const double aside = std::abs(rest.x * heading.y - rest.y * heading.x);
    const double gained = left - glm::length(rest);
    if (aside > near || gained < length / 4) return false;
    left -= gained;
  }
  return std::abs(stance.feet.y - to.y) < legs.body().radius;
}

}  // namespace

TileGraph::Id TileGraph::read_column(Cell column, int lowest, int highest) {
  const auto key =
      key_of(static_cast<std::uint32_t>(column.x), static_cast<std::uint32_t>(column.z));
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
  const double rise = most_rise(length);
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

bool TileGraph::has_floor(Cell column, double height, double length) const {
  dvec3 above = legs_.ground().grid().to_metres(column);
  above.y = height + most_rise(length);
  const Found floor = legs_.ground().under(above, 2 * most_rise(length));
  return floor && floor->normal.y >= legs_.least_up();
}

bool TileGraph::standable(Id id) {
  Node& node = nodes_[id];
  if (!node.tried) node.stance = stand_on(legs_, node.span.tile);
  node.tried = true;
  return node.stance.has_value();
}

bool TileGraph::joins(Id a, Id b, bool adjacent) {
  if (!standable(a) || !standable(b)) return false;
  // The answer must not depend on which was met first.
  if (LayerOrder{}(tile(b).cell, tile(a).cell)) std::swap(a, b);
  const auto [entry, is_new] = joins_.try_emplace(key_of(a, b), false);
  if (is_new) {
    const Stance& from = *nodes_[a].stance;
    const Stance& to = *nodes_[b].stance;
    entry.value() = (adjacent && plainly_joined(legs_, tile(a), tile(b), from.feet, to.feet)) ||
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
