#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "support/scenes.hpp"
#include "tilescape/query/ground.hpp"
#include "tilescape/world/bake.hpp"

namespace tilescape {

inline const dvec3 up(0.0, 1.0, 0.0);
inline const dvec3 east(1.0, 0.0, 0.0);

inline std::vector<Surface> baked(const Recipe& recipe) {
  InlineExecutor executor;
  return bake(recipe, executor).value();
}

inline Ground ground_of(const Recipe& recipe) {
  return {recipe.grid, recipe.region, baked(recipe)};
}

/// Rough ground over the corner of eight chunks, with caves if the mesher can have them.
inline Recipe rough(std::string_view mesher, double voxel = 1.0) {
  const auto noise = [&](int dimensions, double wavelength, double amplitude, double offset) {
    return scenes::noise({.dimensions = dimensions,
                          .seed = 7,
                          .wavelength = wavelength * voxel,
                          .octaves = 2,
                          .amplitude = static_cast<float>(amplitude * voxel),
                          .offset = static_cast<float>(offset * voxel)});
  };
  FieldPtr density = fields::ground(noise(2, 16, 9, 1));
  if (mesher != "columns") density = fields::subtract(density, noise(3, 9, 8, -1.5));
  return {.density = density,
          .region = {{-18, -10, -14}, {14, 12, 18}},
          .grid = Grid::square(voxel).value(),
          .mesher = make_mesher(mesher).value()};
}

/// Cubes: a floor at y = 0.5, and on it a block from (3.5, 0.5, -2.5) to (8.5, 2.5, 2.5).
inline Recipe floor_and_block() {
  return {.density = fields::unite(fields::ground(fields::constant(0.5F)),
                                   fields::box({6.0, 0.0, 0.0}, vec3(5.0F))),
          .region = {Cell(-12), Cell(12)},
          .mesher = tiles_mesher({.roundness = 0.0F})};
}

inline Capsule ball(dvec3 centre, double radius) {
  return {centre, centre, radius};
}

inline Capsule moved(const Capsule& shape, dvec3 by) {
  return {shape.a + by, shape.b + by, shape.radius};
}

inline Found missed(Miss why) {
  return tl::unexpected(why);
}

inline testing::AssertionResult close(dvec3 a, dvec3 b, double tolerance = 1e-9) {
  if (glm::distance(a, b) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << fmt::format("({}, {}, {}) is not ({}, {}, {})", a.x, a.y, a.z, b.x, b.y, b.z);
}

/// A suite that runs once for each mesher, on `rough`.
class EachMesher : public testing::TestWithParam<std::string_view> {
 public:
  static auto all() { return testing::ValuesIn(mesher_names().begin(), mesher_names().end()); }
  static auto sealing() {
    std::vector<std::string_view> names;
    std::ranges::copy_if(mesher_names(), std::back_inserter(names), [](std::string_view name) {
      return make_mesher(name).value()->traits().seals;
    });
    return testing::ValuesIn(names);
  }
  static std::string name(const testing::TestParamInfo<std::string_view>& info) {
    std::string name(info.param);
    std::erase(name, '-');
    return name;
  }

 protected:
  [[nodiscard]] static bool seals() { return make_mesher(GetParam()).value()->traits().seals; }
  [[nodiscard]] static Ground walled_if_it_seals(double voxel = 1.0) {
    Recipe recipe = rough(GetParam(), voxel);
    recipe.wall = seals();
    return ground_of(recipe);
  }
};

}  // namespace tilescape
