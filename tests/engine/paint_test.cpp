#include <functional>

#include "meshing.hpp"

namespace tilescape::test {
namespace {

/// Expects each face to have the material that `expected` gives its owner, and both to be seen.
void expect_materials(Recipe recipe, PaintRule rule, const std::function<bool(dvec3)>& expected) {
  recipe.look.materials = {{.name = "a"}, {.name = "b"}, {.name = "c"}};
  rule.material = 2;
  recipe.paint = {rule, {.material = 0, .slope = Interval{200, 100}}, {.material = 1}};
  for (const std::string_view mesher : mesher_names()) {
    recipe.mesher = make_mesher(mesher).value();
    if (!takes_caves(recipe.mesher->traits()) && !recipe.density->ground_height()) continue;
    std::array<int, 3> counts{};
    for (const Surface& surface : surfaces_of(recipe)) {
      for (const Face& face : surface.faces) {
        const dvec3 owner = recipe.grid.to_metres(surface.owner(face));
        ASSERT_EQ(face.material, expected(owner) ? 2 : 1) << mesher;
        ++counts[face.material];
      }
    }
    EXPECT_GT(std::min(counts[1], counts[2]), 20);
  }
}

TEST(Paint, ByHeightInMetres) {
  Recipe recipe = scenes::cliffs(1);
  recipe.grid = Grid::square(0.5).value();
  expect_materials(recipe, {.conditions = {{fields::coordinate(1), {-2, 6}}}},
                   [](dvec3 owner) { return owner.y >= -2 && owner.y <= 6; });
}

TEST(Paint, BySlope) {
  // The central differences of this ball point exactly along its radius.
  const FieldPtr ball = fields::from_function(
      [](dvec3 point) { return static_cast<float>(400 - glm::dot(point, point)); });
  const Recipe recipe{.density = ball, .region = {Cell(-24), Cell(24)}};
  const auto slope = [](dvec3 owner) {
    return std::acos(glm::normalize(owner).y) * 180 / std::numbers::pi;
  };
  expect_materials(recipe, {.slope = Interval{0, 33}}, [&](dvec3 p) { return slope(p) <= 33; });
  expect_materials(recipe, {.slope = Interval{.min = 90}}, [](dvec3 p) { return p.y <= 0; });
}

TEST(Paint, ByDepthAndAVeinTogether) {
  const FieldPtr height = scenes::noise({.wavelength = 40, .amplitude = 9, .offset = 10});
  const FieldPtr vein = scenes::noise({.dimensions = 3, .wavelength = 9});
  const Recipe recipe{
      .density = fields::subtract(fields::ground(height), fields::sphere(dvec3(0), 18)),
      .region = {Cell(-24), Cell(24)}};
  Sampler sampler;
  expect_materials(recipe,
                   {.conditions = {{fields::ground(height), {.min = 5}}, {vein, {0, 0.3F}}}},
                   [&](dvec3 owner) {
                     return sampler.sample(height, owner) - owner.y >= 5 &&
                            Interval{0, 0.3F}.contains(sampler.sample(vein, owner));
                   });
}

}  // namespace
}  // namespace tilescape::test
