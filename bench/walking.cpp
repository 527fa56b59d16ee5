// Paths and the character on `hills`. There is no peer, so these are plain times.

#include <algorithm>
#include <cmath>

#include "race.hpp"
#include "support/scenes.hpp"
#include "tilescape/query/tactics.hpp"
#include "tilescape/world/world.hpp"

namespace tilescape::bench {
namespace {

constexpr double frame = 1.0 / 60;
constexpr double speed = 5.0;

/// Frames of walking the whole path.
std::size_t follow(const Ground& ground, const Path& path) {
  Character character = Character::create(path.points.front()).value();
  PathFollower follower(path);
  std::size_t frames = 1;
  while (follower.advance(character, ground, speed, frame) == PathFollower::Progress::walking) {
    ++frames;
  }
  return frames;
}

/// Frames of running at whatever is in the way, with jumps.
std::size_t roam(const Ground& ground, dvec3 start, std::size_t frames) {
  Character character = Character::create(start).value();
  for (std::size_t i = 0; i < frames; ++i) {
    const double heading = 2.4 * static_cast<double>(i - i % 200);
    if (i % 300 == 0) character.jump();
    character.move(ground, dvec2(std::cos(heading), std::sin(heading)) * speed, frame);
  }
  return frames;
}

}  // namespace

void walking(const std::string& /*folder*/) {
  World world = World::create(scenes::hills(1)).value();
  if (!world.load()) return;
  const Ground& ground = world.ground();
  const auto tile_near = [&](double x, double z) {
    return standable_near(ground, ground.under({x, 160, z})->point).value();
  };
  const Cell middle = tile_near(128, 128);
  const Reach all = reachable(ground, middle, endless).value();
  const auto diagonal = [](const Reach::Entry& entry) { return entry.cell.x + entry.cell.z; };
  const auto [first, last] = std::ranges::minmax(all.tiles, {}, diagonal);
  const Path across = find_path(ground, first.cell, last.cell).value();
  const Cell nearby = across.cells[30];
  const std::vector<Cell> range = reachable(ground, middle, 10)->cells();

  race({{"path-across", [&] { return find_path(ground, first.cell, last.cell)->cells.size(); }},
        {"path-30", [&] { return find_path(ground, first.cell, nearby)->cells.size(); }},
        {"reach-10", [&] { return reachable(ground, middle, 10)->tiles.size(); }},
        {"outline-10", [&] { return outline(ground, range).front().size(); }}});
  race({{"reach-all", [&] { return reachable(ground, middle, endless)->tiles.size(); }}});
  const std::size_t frames = follow(ground, across);
  race({{"follow-frame", [&] { return follow(ground, across); }},
        {"roam-frame", [&] { return roam(ground, all.tiles.front().point, frames); }}},
       static_cast<double>(frames));
}

}  // namespace tilescape::bench
