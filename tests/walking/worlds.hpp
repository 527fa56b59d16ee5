#pragma once

#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "support/scenes.hpp"
#include "tilescape/query/tactics.hpp"
#include "tilescape/world/world.hpp"

namespace tilescape::test {

inline constexpr double frame = 1.0 / 60;

inline World loaded(Recipe recipe, std::string_view mesher = {}) {
  if (!mesher.empty()) recipe.mesher = make_mesher(mesher).value();
  World world = World::create(std::move(recipe)).value();
  EXPECT_TRUE(world.load());
  return world;
}

inline void edit(World& world, const Edit& change) {
  const Result<EditReport> report = world.apply(change);
  ASSERT_TRUE(report) << report.error().message;
}

/// Level columns. Each digit is a height in quarters of a voxel, and '#' is a tower of four voxels.
/// The first is at `corner`, and rows run along +Z.
inline Recipe board(const std::vector<std::string>& rows, Cell corner = Cell(0), double voxel = 1) {
  const ivec2 size(rows[0].size(), rows.size());
  Heightmap map{.size = size, .spacing = dvec2(voxel), .origin = dvec2(corner.x, corner.z) * voxel};
  for (const std::string& row : rows) {
    for (const char digit : row) {
      map.heights.push_back(static_cast<float>((digit == '#' ? 16 : digit - '0') * voxel / 4));
    }
  }
  return {.density = fields::ground(fields::heightmap(std::move(map)).value()),
          .region = {corner - Cell(0, 4, 0), corner + Cell(size.x, 8, size.y)},
          .grid = Grid::square(voxel).value(),
          .mesher = columns_mesher({.fit = Fit::centre, .step = 0.25})};
}

/// Ground whose height along x goes straight between the points.
inline Recipe profile(const std::vector<vec2>& points) {
  Heightmap map{.size = {81, 1}, .spacing = dvec2(0.5), .origin = {-20, 0}};
  for (int i = 0; i < map.size.x; ++i) map.heights.push_back(static_cast<float>(i) / 2 - 20);
  const FieldPtr x = fields::heightmap(std::move(map)).value();
  return {.density = fields::ground(fields::curve(x, points, false).value()),
          .region = {{-20, -32, -6}, {20, 32, 6}}};
}

/// The highest floor at a place on the plan.
inline Hit top_at(const World& world, double x, double z) {
  const Ground& ground = world.ground();
  return ground.under({x, ground.region().max.y * ground.grid().voxel(), z}).value();
}

/// The highest tile of a column.
inline Cell tile(const World& world, int x, int z) {
  const dvec3 centre = world.ground().grid().to_metres({x, 0, z});
  return top_at(world, centre.x, centre.z).owner;
}

inline void run(Character& character, const World& world, dvec2 velocity, double seconds,
                double tick = frame) {
  for (long i = std::lround(seconds / tick); i > 0; --i) {
    ASSERT_TRUE(character.move(world.ground(), velocity, tick));
  }
}

/// One that has come to rest there.
inline Character standing_at(const World& world, double x, double z,
                             const CharacterOptions& options = {}) {
  Character character = Character::create(top_at(world, x, z).point, options).value();
  run(character, world, {}, 0.5);
  EXPECT_EQ(character.state(), Character::State::standing);
  return character;
}

/// Whether a character walks the whole path, in about the time that its length takes.
inline testing::AssertionResult is_followed(const World& world, const Path& path,
                                            const Body& body = {}, double tick = frame,
                                            double speed = 4) {
  Character character = Character::create(path.points.front(), {.body = body}).value();
  double time = 0.5;
  for (std::size_t i = 1; i < path.points.size(); ++i) {
    time += 1.2 * glm::distance(path.points[i - 1], path.points[i]) / speed;
  }
  PathFollower follower(path);
  for (; time > 0 && follower.next() < path.points.size(); time -= tick) {
    follower.advance(character, world.ground(), speed, tick);
  }
  if (follower.next() == path.points.size() &&
      glm::distance(character.feet(), path.points.back()) < 1.5 * body.radius) {
    return testing::AssertionSuccess();
  }
  const auto text = [](dvec3 p) { return fmt::format("({:.3f}, {:.3f}, {:.3f})", p.x, p.y, p.z); };
  const std::size_t next = std::clamp<std::size_t>(follower.next(), 1, path.points.size() - 1);
  return testing::AssertionFailure()
         << "at " << text(character.feet()) << " on the way from " << text(path.points[next - 1])
         << " to " << text(path.points[next]);
}

/// Hills with caves, cliffs or rough ground, by `seed`, in a region that is quick to build.
inline Recipe landscape(std::uint64_t seed, std::string_view mesher) {
  Recipe recipe = seed % 3 == 0 ? scenes::cliffs(seed) : scenes::rough_ground(seed);
  recipe.region = {{-24, -32, -24}, {24, 32, 24}};
  if (seed % 3 == 1 && mesher != "columns") {
    recipe = scenes::hills(seed);
    recipe.region = {{8, 0, 8}, {56, 128, 56}};
  }
  recipe.mesher = make_mesher(mesher).value();
  return recipe;
}

/// The same numbers with any standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : random_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(random_() >> 11) * 0x1p-53;
  }
  std::size_t below(std::size_t count) { return static_cast<std::size_t>(random_() % count); }

  /// A tile that the body can stand on, in a cave as likely as on top.
  Cell standable(const World& world, const Body& body = {}) {
    const Ground& ground = world.ground();
    while (true) {
      dvec3 point;
      for (int axis = 0; axis < 3; ++axis) {
        point[axis] = between(ground.region().min[axis], ground.region().max[axis]);
      }
      const Found floor = ground.under(point * ground.grid().scale());
      if (const auto cell = floor ? standable_near(ground, floor->point, body) : std::nullopt) {
        return *cell;
      }
    }
  }

 private:
  std::mt19937_64 random_;
};

inline const auto every_mesher =
    testing::Values("tiles", "surface-nets", "marching-cubes", "columns");

}  // namespace tilescape::test
