#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <random>
#include <vector>

#include "support/scenes.hpp"
#include "tilescape/field/sampler.hpp"

namespace tilescape::test {

inline std::vector<float> samples_of(const FieldPtr& field, const Lattice& lattice) {
  std::vector<float> values(lattice.count());
  Sampler{}.sample(field, lattice, values);
  return values;
}

/// Expects the same bits on the lattice as at its points, and all within both kinds of bounds.
inline void expect_consistent(const FieldPtr& field, const Lattice& lattice) {
  std::vector<double> x;
  std::vector<double> y;
  std::vector<double> z;
  for (int i = 0; i < static_cast<int>(lattice.count()); ++i) {
    x.push_back(lattice.coordinate(0, i % lattice.size.x));
    z.push_back(lattice.coordinate(2, i / lattice.size.x % lattice.size.z));
    y.push_back(lattice.coordinate(1, i / lattice.size.x / lattice.size.z));
  }
  Sampler sampler;
  std::vector<float> scattered(x.size());
  sampler.sample(field, Points{x, y, z}, scattered);
  const std::vector<float> values = samples_of(field, lattice);
  const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
  EXPECT_TRUE(std::ranges::equal(values, scattered, {}, bits, bits));
  EXPECT_EQ(bits(sampler.sample(field, {x.back(), y.back(), z.back()})), bits(values.back()));

  const auto [least, most] = std::ranges::minmax(values);
  for (const Interval bounds : {field->bounds(lattice.box()), sampler.bounds(field, lattice)}) {
    EXPECT_LE(bounds.min, least);
    EXPECT_GE(bounds.max, most);
  }
}

inline Lattice random_lattice(std::mt19937& random) {
  const auto pick = [&](int least, int most) {
    return least + static_cast<int>(random() % (most - least + 1));
  };
  return {.first = {pick(-60, 40), pick(-60, 40), pick(-60, 40)},
          .size = {pick(1, 40), pick(1, 14), pick(1, 14)},
          .step = std::array{1.0, 0.1, 0.75, 3.3}[pick(0, 3)]};
}

}  // namespace tilescape::test
