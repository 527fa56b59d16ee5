#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <random>

#include "tilescape/field/heightmap.hpp"
#include "tilescape/field/sampler.hpp"
#include "tilescape/field/volume.hpp"

namespace tilescape {
namespace {

/// Of wildly different sizes, where rounding is at its worst, and with some -0.
std::vector<float> wild_values(std::size_t count) {
  std::mt19937 random(1);
  std::vector<float> values(count);
  for (float& value : values) {
    value = std::ldexp(std::uniform_real_distribution(-1.0F, 1.0F)(random), int(random() % 30));
    if (random() % 8 == 0) value = -0.0F;
  }
  return values;
}

void expect_lattice_matches_points_and_bounds(const FieldPtr& field, const Lattice& lattice) {
  Sampler sampler;
  std::vector<float> values(lattice.count());
  field->sample_lattice(lattice, values, sampler);
  const Interval bounds = field->bounds(lattice.box());
  for (int i = 0; i < std::ssize(values); ++i) {
    const dvec3 point(lattice.coordinate(0, i % lattice.size.x),
                      lattice.coordinate(1, i / lattice.size.x / lattice.size.z),
                      lattice.coordinate(2, i / lattice.size.x % lattice.size.z));
    ASSERT_EQ(std::bit_cast<std::uint32_t>(values[i]),
              std::bit_cast<std::uint32_t>(sampler.sample(field, point)));
    ASSERT_TRUE(bounds.contains(values[i]));
  }
}

TEST(StoredFields, LatticesMatchPointsBitForBitWithinTheBounds) {
  const FieldPtr map =
      *fields::heightmap({{211, 197}, {0.1, 0.135}, {-1.0, 2.0}, wild_values(211 * 197)});
  const FieldPtr volume =
      *fields::volume({{61, 58, 55}, 0.1, {-1.0, 0.0, 2.0}, wild_values(61 * 58 * 55)});
  std::mt19937 random(2);
  const auto pick = [&random](int low, int high) {
    return std::uniform_int_distribution(low, high)(random);
  };
  for (const double step : {0.1, 0.03, 0.17, 0.2, 2.3}) {
    for (int trial = 0; trial < 40; ++trial) {
      const Lattice lattice{{pick(-20, 30), pick(-5, 30), pick(-5, 40)},
                            {pick(1, 12), pick(1, 5), pick(1, 12)},
                            step};
      expect_lattice_matches_points_and_bounds(map, lattice);
      expect_lattice_matches_points_and_bounds(volume, lattice);
    }
  }
}

TEST(StoredFields, AreExactAtTheirSamples) {
  const std::vector<float> values = wild_values(3000);
  for (const double spacing : {0.1, 68.5, 1.0 / 3.0, 92.5692}) {
    const FieldPtr field = *fields::heightmap({{1000, 3}, dvec2(spacing), {}, values});
    std::vector<float> sampled(values.size());
    Sampler().sample(field, Lattice{{}, {1000, 1, 3}, spacing}, sampled);
    EXPECT_EQ(sampled, values) << spacing;
  }
}

TEST(HeightmapField, BlendsColumnsAlongXAndRowsAlongZ) {
  const Heightmap map{{2, 2}, {2.0, 4.0}, {10.0, 20.0}, {0, 8, 16, 40}};
  EXPECT_EQ(map.height_at({12.0, 20.0}), 8.0F);
  EXPECT_EQ(map.height_at({10.0, 21.0}), 4.0F);
  EXPECT_EQ(Sampler().sample(*fields::heightmap(map), {11.0, 99.0, 22.0}), 16.0F);
  EXPECT_EQ(map.extent().min, dvec3(10.0, 0.0, 20.0));
  EXPECT_EQ(map.extent().max, dvec3(12.0, 40.0, 24.0));
}

TEST(HeightmapField, IsFlatToTheRimAndSaysWhereTheDataEnds) {
  for (const ivec2 size : {ivec2(33, 17), ivec2(1, 1), ivec2(1, 9)}) {
    const Heightmap map{size, dvec2(0.1), {}, std::vector(std::size_t(size.x) * size.y, -10.0F)};
    const FieldPtr field = *fields::heightmap(map);
    EXPECT_EQ(Sampler().bounds(field, {{-5, 0, -5}, {50, 1, 50}, 0.1}), (Interval{-10, -10}));
    EXPECT_EQ(field->bounds({dvec3(-INFINITY), dvec3(INFINITY)}), (Interval{-10, -10}));
    const dvec2 corner = dvec2(size - 1) * 0.1;
    EXPECT_EQ(map.height_at(corner), -10.0F);
    EXPECT_FALSE(map.height_at(corner + dvec2(0.01, 0.0)));
    EXPECT_FALSE(map.height_at({0.0, -0.01}));
  }
}

TEST(HeightmapField, AVoidInASlopeIsFilledByTheSlope) {
  const auto slope = [](int i) {
    const int row = i / 150;
    return static_cast<float>(3 * (i % 150) - 2 * row);
  };
  Heightmap map{.size = {150, 131}, .spacing = {68.5, 92.6}};
  for (int i = 0; i < 150 * 131; ++i) {
    const bool in_void = glm::length(dvec2(i % 150 - 70, i / 150 - 61)) < 50.0;
    map.heights.push_back(in_void ? NAN : slope(i));
  }
  ASSERT_TRUE(fill_voids(map));
  // The slope climbs 360 m across the void.
  for (int i = 0; i < 150 * 131; ++i) ASSERT_NEAR(map.heights[i], slope(i), 2.0) << i;
}

TEST(HeightmapField, OneHeightIsEnoughToFillFrom) {
  Heightmap map{.size = {37, 5}, .heights = std::vector(37 * 5, NAN)};
  EXPECT_FALSE(fields::heightmap(map));
  map.heights.back() = 12.0F;
  ASSERT_TRUE(fill_voids(map));
  EXPECT_EQ(map.heights, std::vector(37 * 5, 12.0F));
}

TEST(VolumeField, IsStoredXThenYThenZAndBoundedTightly) {
  Volume volume{.size = {96, 64, 80}, .densities = std::vector(96 * 64 * 80, -1.0F)};
  volume.densities[40 + 96 * (10 + 64 * 70)] = 3.0F;
  const FieldPtr field = *fields::volume(volume);
  EXPECT_EQ(Sampler().sample(field, {40.0, 10.0, 70.0}), 3.0F);
  EXPECT_EQ(Sampler().sample(field, {40.5, 9.5, 70.5}), -0.5F);
  EXPECT_EQ(field->bounds({{31, -1, 63}, {64, 32, 96}}), (Interval{-1, 3}));
  EXPECT_EQ(field->bounds({{-1, -1, 63}, {36, 32, 96}}), (Interval{-1, -1}));
  EXPECT_EQ(field->bounds(volume.extent()), (Interval{-1, 3}));
}

TEST(StoredFields, RefuseWhatTheyCannotSample) {
  EXPECT_FALSE(fields::heightmap({}));
  EXPECT_FALSE(fields::heightmap({.size = {2, 2}, .heights = {1, 2, 3}}));
  EXPECT_FALSE(fields::heightmap({.size = {1, 1}, .spacing = {0.0, 1.0}, .heights = {1}}));
  EXPECT_FALSE(fields::volume({.size = {2, 1, 1}, .densities = {1}}));
  EXPECT_FALSE(fields::volume({.size = {2, 1, 1}, .densities = {1, INFINITY}}));
}

}  // namespace
}  // namespace tilescape
