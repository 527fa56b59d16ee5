#include "room.hpp"

#include <array>

namespace tilescape::detail {
namespace {

/// The first face of either side from the middle of the foot, unless unknown space comes first.
Found look(const Legs& legs, dvec3 feet, dvec3 direction) {
  const dvec3 origin = legs.foot(feet).a;
  Found hit = legs.ground().cast({.origin = origin, .direction = direction, .hits_backs = true});
  if (hit &&
      !legs.ground().has_data({glm::min(origin, hit->point), glm::max(origin, hit->point)})) {
    return tl::unexpected(Miss::no_data);
  }
  return hit;
}

/// From within rock, only the backs of faces can be seen. One ray may leave where the mesh ends, or
/// pass through a gap in one that is not sealed, so there are several.
bool is_buried(const Legs& legs, dvec3 feet) {
  constexpr std::array<dvec3, 6> directions{
      {{0, -1, 0}, {0, 1, 0}, {2, -1, 1}, {-1, -1, 2}, {-2, -1, -1}, {1, -1, -2}}};
  bool sees_a_back = false;
  for (const dvec3 direction : directions) {
    const Found hit = look(legs, feet, direction);
    if (hit && glm::dot(hit->normal, direction) < 0.0) return false;
    sees_a_back = sees_a_back || hit;
  }
  return sees_a_back;
}

/// Clears one face after another.
std::optional<dvec3> push_out(const Legs& legs, dvec3 feet) {
  constexpr int max_pushes = 12;
  for (int i = 0; i < max_pushes; ++i) {
    const Found hit = overlap(legs, feet);
    if (!hit) {
      if (within_data(legs, feet) && !is_buried(legs, feet)) return feet;
      break;
    }
    feet += hit->normal * (legs.skin() - hit->distance);
  }
  return std::nullopt;
}

/// The nearest room that is found from `distance` away, to the sides and above.
std::optional<dvec3> room_at(const Legs& legs, dvec3 feet, double distance) {
  std::optional<dvec3> best;
  for_each_cell({{-1, 0, -1}, {2, 2, 2}}, [&](ivec3 direction) {
    if (direction == ivec3(0)) return;
    const std::optional room = push_out(legs, feet + glm::normalize(dvec3(direction)) * distance);
    if (room && (!best || glm::distance(*room, feet) < glm::distance(*best, feet))) best = room;
  });
  return best;
}

}  // namespace

bool is_loaded_at(const Ground& ground, dvec3 point) {
  const Region& region = ground.region();
  return ground.is_loaded(
      chunk_of(glm::clamp(ground.grid().cell_at(point), region.min, region.max - 1)));
}

bool within_data(const Legs& legs, dvec3 feet) {
  const Ground& ground = legs.ground();
  const Grid& grid = ground.grid();
  // A mesh ends within half a cell of where its cells do.
  const dvec3 margin = grid.scale() * 0.5;
  const Box around{feet - dvec3(margin.x, 0.0, margin.z), feet + margin};
  if (ground.region().contains(grid.cell_at(around.min)) &&
      ground.region().contains(grid.cell_at(around.max))) {
    return ground.has_data(around);
  }
  // At the region's rim and above its top, there must be a floor below.
  const Found floor = look(legs, feet, -upward);
  return floor && floor->normal.y > 0.0;
}

Found overlap(const Legs& legs, dvec3 feet) {
  Capsule core = legs.capsule(feet);
  const double graze = 4 * legs.skin();
  core.radius -= graze;
  Found hit = legs.ground().nearest(core);
  if (hit) hit->distance -= graze;
  return hit;
}

std::optional<dvec3> find_room(const Legs& legs, dvec3 feet) {
  if (const std::optional room = push_out(legs, feet)) return room;

  const double furthest = 2 * (legs.ground().grid().voxel() + legs.body().height);
  double distance = legs.body().radius;
  while (distance < furthest) {
    if (const std::optional room = room_at(legs, feet, distance)) return room;
    distance *= 1.4;
  }

  Ray up{.origin = feet, .direction = upward, .hits_backs = true};
  constexpr int max_crossings = 256;
  for (int i = 0; i < max_crossings; ++i) {
    const Found hit = legs.ground().cast(up);
    if (!hit) break;
    up.origin = hit->point + upward * legs.body().radius;
    if (hit->normal.y <= 0.0) continue;
    if (const std::optional room = push_out(legs, hit->point)) return room;
  }
  return std::nullopt;
}

}  // namespace tilescape::detail
