#include <cmath>
#include <numeric>
#include <set>

#include "sampling.hpp"

namespace tilescape::test {
namespace {

std::vector<NoiseOptions> every_style() {
  std::vector<NoiseOptions> styles;
  for (const NoiseKind kind : {NoiseKind::perlin, NoiseKind::value}) {
    for (const int dimensions : {2, 3}) styles.push_back({.kind = kind, .dimensions = dimensions});
  }
  return styles;
}

double mean_product(const std::vector<float>& a, const std::vector<float>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) / static_cast<double>(a.size());
}

double correlation(const std::vector<float>& a, const std::vector<float>& b) {
  return mean_product(a, b) / std::sqrt(mean_product(a, a) * mean_product(b, b));
}

constexpr Lattice wide{.first = {-200, 0, -200}, .size = {400, 1, 400}};

TEST(Noise, ALatticeAndItsPointsGiveTheSameBits) {
  std::mt19937 random(1);
  for (NoiseOptions options : every_style()) {
    for (int round = 0; round < 24; ++round) {
      options.seed = random();
      options.wavelength = std::array{0.3, 1.0, 7.7, 160.0}[round % 4];
      options.octaves = 1 + round % 5;
      options.lacunarity = round % 3 == 0 ? 2.0 : 1.87;
      options.ridged = round % 8 >= 4;
      options.amplitude = round % 7 < 2 ? -3.0F : 40.0F;
      options.offset = 5.0F;
      expect_consistent(scenes::noise(options), random_lattice(random));
    }
    options.wavelength = 50;
    expect_consistent(scenes::noise(options), {.size = {1601, 18, 3}});
    expect_consistent(scenes::noise(options), {.size = {501, 1, 140}});
  }
}

TEST(Noise, FillsItsRangeAndStaysInIt) {
  for (NoiseOptions options : every_style()) {
    options.wavelength = 2.37;
    const std::vector<float> values = samples_of(scenes::noise(options), wide);
    const auto [least, most] = std::ranges::minmax(values);
    EXPECT_TRUE(least >= -1.0F && least < -0.8F) << least;
    EXPECT_TRUE(most <= 1.0F && most > 0.8F) << most;
    EXPECT_NEAR(mean_product(values, std::vector(values.size(), 1.0F)), 0.0, 0.015);
  }
}

TEST(Noise, SeedsAndDistantPlacesAreUnrelated) {
  for (NoiseOptions options : every_style()) {
    options.wavelength = 2;
    const FieldPtr field = scenes::noise(options);
    const std::vector<float> values = samples_of(field, wide);
    for (const dvec3 shift : {dvec3(4, 0, 0), dvec3(0, 0, 4), dvec3(4, 0, 4), dvec3(6, 0, 0),
                              dvec3(512, 0, 0), dvec3(0, 0, 0x1p17)}) {
      const Lattice moved{.first = wide.first + shift, .size = wide.size};
      EXPECT_NEAR(correlation(values, samples_of(field, moved)), 0.0, 0.04)
          << shift.x << " " << shift.z;
    }
    options.seed = 1;
    EXPECT_NEAR(correlation(values, samples_of(scenes::noise(options), wide)), 0.0, 0.04);
  }
}

TEST(Noise, IsAsSmoothAndFineFarFromTheOrigin) {
  for (NoiseOptions options : every_style()) {
    options.wavelength = 100;
    for (const double distance : {0.0, 1e6, 0x1p24, -0x1p30}) {
      const auto row =
          samples_of(scenes::noise(options), {.first = dvec3(distance), .size = {1000, 1, 1}});
      EXPECT_GT(std::set(row.begin(), row.end()).size(), 980U);
      for (std::size_t i = 2; i < row.size(); ++i) {
        ASSERT_NEAR(row[i] - row[i - 1], row[i - 1] - row[i - 2], 0.003F);
      }
    }
  }
}

TEST(Noise, EachOctaveHalvesTheWavelengthAndTheAmplitude) {
  const auto first = samples_of(scenes::noise({.wavelength = 8}), wide);
  auto second = samples_of(scenes::noise({.wavelength = 8, .octaves = 2}), wide);
  // Two octaves are (first + second / 2) / 1.5.
  for (std::size_t i = 0; i < first.size(); ++i) second[i] = 3 * second[i] - 2 * first[i];
  EXPECT_NEAR(mean_product(second, second) / mean_product(first, first), 1.0, 0.15);
  const auto roughness = [](const std::vector<float>& values) {
    return 1.0 -
           correlation({values.begin(), values.end() - 1}, {values.begin() + 1, values.end()});
  };
  EXPECT_NEAR(roughness(second) / roughness(first), 3.7, 0.5);
}

TEST(Noise, RidgesFoldIt) {
  const auto plain = samples_of(scenes::noise({}), wide);
  const auto ridged =
      samples_of(scenes::noise({.ridged = true, .amplitude = -3, .offset = 2}), wide);
  for (std::size_t i = 0; i < plain.size(); ++i) {
    ASSERT_NEAR(ridged[i], 2 - 3 * (1 - 2 * std::abs(plain[i])), 1e-5F);
  }
}

TEST(Noise, OptionsPastTheirLimitsAreNamed) {
  EXPECT_EQ(fields::noise({.octaves = 64}).error().message, "octaves must be from 1 to 16, not 64");
  EXPECT_FALSE(fields::noise({.dimensions = 4}));
  EXPECT_FALSE(fields::noise({.wavelength = 0}));
  EXPECT_FALSE(fields::noise({.gain = std::nanf("")}));
}

}  // namespace
}  // namespace tilescape::test
