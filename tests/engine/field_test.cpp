#include <atomic>

#include "sampling.hpp"

namespace tilescape::test {
namespace {

using namespace fields;

float at(const FieldPtr& field, dvec3 point = dvec3(0)) {
  return Sampler{}.sample(field, point);
}

TEST(Shapes, AreSignedDistances) {
  EXPECT_FLOAT_EQ(at(sphere({1, 1, 1}, 2), {4, 5, 1}), -3);
  const FieldPtr slab = box({10, 0, 0}, {4, 2, 6});
  EXPECT_FLOAT_EQ(at(slab, {10, 0.25, 0}), 0.75F);
  EXPECT_FLOAT_EQ(at(slab, {15, 5, 0}), -5);
  EXPECT_FLOAT_EQ(at(box({0, 0, 0}, {4, 4, 4}, 1), {4, 5, 0}), -4);
  const FieldPtr rod = capsule({0, 0, 0}, {0, 10, 0}, 1);
  EXPECT_FLOAT_EQ(at(rod, {3, 5, 4}), -4);
  EXPECT_FLOAT_EQ(at(rod, {0, 14, 3}), -4);
  EXPECT_FLOAT_EQ(at(capsule({1, 0, 0}, {1, 0, 0}, 3)), 2);
  EXPECT_FLOAT_EQ(at(distance_from({1, 2}), {4, 99, 6}), 5);
  EXPECT_FLOAT_EQ(at(coordinate(2), {4, 99, 6}), 6);
}

TEST(Operators, CombineValues) {
  const FieldPtr two = constant(2);
  const FieldPtr three = constant(3);
  EXPECT_EQ(at(add(two, three)), 5);
  EXPECT_EQ(at(multiply(two, three)), 6);
  EXPECT_EQ(at(remap(two, -4, 1)), -7);
  EXPECT_EQ(at(unite(two, three)), 3);
  EXPECT_EQ(at(intersect(two, three)), 2);
  EXPECT_EQ(at(subtract(two, three)), -3);
  EXPECT_EQ(at(ground(three), {0, 1, 0}), 2);
  EXPECT_EQ(at(warp(coordinate(0), two, three, nullptr), {5, 0, 0}), 7);
}

TEST(Operators, ABlendRoundsOnlyTheCrease) {
  EXPECT_EQ(at(unite(constant(1), constant(1), 4)), 2);
  EXPECT_EQ(at(intersect(constant(1), constant(3), 4)), 0.75F);
  EXPECT_EQ(at(subtract(constant(1), constant(-1), 4)), 0);
  EXPECT_EQ(at(unite(constant(1), constant(5), 4)), 5);
}

TEST(Curve, PassesThroughItsPointsAndNeverOvershoots) {
  const std::vector<vec2> points{{0, 0}, {1, 10}, {5, 10.5F}, {6, -3}};
  const FieldPtr smooth = curve(coordinate(0), points).value();
  for (const vec2 point : points) EXPECT_FLOAT_EQ(at(smooth, {point.x, 0, 0}), point.y);
  EXPECT_EQ(at(smooth, {-9, 0, 0}), 0);
  EXPECT_EQ(at(smooth, {99, 0, 0}), -3);
  EXPECT_TRUE(std::ranges::is_sorted(samples_of(smooth, {.size = {51, 1, 1}, .step = 0.1})));
  EXPECT_FLOAT_EQ(at(curve(coordinate(0), points, false).value(), {0.25, 0, 0}), 2.5F);
  EXPECT_EQ(curve(smooth, {{0, 0}, {0, 1}}).error().message,
            "a curve's inputs must rise, but point 2 has 0 after 0");
  EXPECT_FALSE(curve(smooth, {{0, 0}}));
}

FieldPtr random_field(std::mt19937& random, int depth) {
  const auto number = [&] { return static_cast<float>(random() % 800) / 10 - 40; };
  const auto place = [&] { return dvec3{number(), number(), number()}; };
  const auto input = [&] { return random_field(random, depth - 1); };
  const float blend = random() % 2 == 0 ? 0.0F : 6.0F;
  switch (depth == 0 ? random() % 8 : 8 + random() % 9) {
    case 0:
      return constant(number());
    case 1:
      return sphere(place(), 20);
    case 2:
      return box(place(), {30, 9, 50}, blend);
    case 3:
      return capsule(place(), place(), 7);
    case 4:
      return distance_from(place());
    case 5:
      return coordinate(static_cast<int>(random() % 3));
    case 6:
      return scenes::noise({.seed = random(), .wavelength = 9, .amplitude = number()});
    case 7:
      return scenes::noise({.dimensions = 3, .wavelength = 30, .amplitude = number()});
    case 8:
      return add(input(), input());
    case 9:
      return multiply(input(), input());
    case 10:
      return unite(input(), input(), blend);
    case 11:
      return intersect(input(), input(), blend);
    case 12:
      return subtract(input(), input(), blend);
    case 13:
      return ground(input());
    case 14:
      return remap(input(), number() / 10, number());
    case 15:
      return curve(input(), {{-30, number()}, {1, number()}, {9, number()}}).value();
    default:
      return warp(input(), input(), blend > 0 ? input() : nullptr, input());
  }
}

TEST(Fields, AnyCompositionKeepsItsBitsAndItsBounds) {
  for (unsigned seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const FieldPtr field = random_field(random, static_cast<int>(seed % 4));
    expect_consistent(field, random_lattice(random));
  }
}

TEST(Fields, AnInputWithNoBoundsLeavesNone) {
  const FieldPtr unknown = from_function([](dvec3 point) { return static_cast<float>(point.x); });
  for (const FieldPtr& field :
       {multiply(unknown, constant(0)), remap(unknown, 0, 1), subtract(unknown, unknown, 2),
        unite(unknown, constant(1), 2), warp(sphere(dvec3(0), 3), unknown, nullptr, nullptr)}) {
    expect_consistent(field, {.size = ivec3(5)});
  }
}

TEST(Sampler, AColumnSamplesAPlanarFieldOnce) {
  struct Counting final : Field {
    void sample_points(const Points& points, std::span<float> out,
                       Sampler& /*sampler*/) const override {
      count += points.size();
      std::ranges::copy(points.x, out.begin());
    }
    bool is_planar() const override { return true; }
    mutable std::size_t count = 0;
  };
  const auto height = std::make_shared<Counting>();
  const FieldPtr density = ground(height);
  Sampler sampler;
  std::vector<float> values(64);
  for (const double y : {0.0, 4.0, 8.0}) {
    const Lattice lattice{.first = {2, y, 0}, .size = ivec3(4)};
    EXPECT_EQ(sampler.bounds(density, lattice), (Interval{-1 - float(y), 5 - float(y)}));
    sampler.sample(density, lattice, values);
    EXPECT_EQ(values.back(), 2 - y);
  }
  EXPECT_EQ(height->count, 16U);
}

}  // namespace
}  // namespace tilescape::test
