#include <numeric>

#include "engine/sampling.hpp"
#include "lands.hpp"
#include "support/says.hpp"
#include "tilescape/field/biome_reader.hpp"
#include "tilescape/field/description.hpp"

namespace tilescape::test {
namespace {

/// Points on a plane, `side` to each of its edges.
struct Sheet {
  Sheet(dvec3 first, dvec3 across, dvec3 down, int side) {
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column)
        add(first + 1.0 * column * across + 1.0 * row * down);
    }
  }
  Sheet() = default;

  void add(dvec3 point) {
    x.push_back(point.x);
    y.push_back(point.y);
    z.push_back(point.z);
  }
  [[nodiscard]] std::vector<float> values_of(const FieldPtr& field) const {
    std::vector<float> values(x.size());
    Sampler{}.sample(field, Points{x, y, z}, values);
    return values;
  }

  std::vector<double> x;
  std::vector<double> y;
  std::vector<double> z;
};

double mean_of(const std::vector<float>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

TEST(Patches, CoverWhatWasAskedOfAnySurface) {
  const std::vector<std::pair<dvec3, dvec3>> planes{
      {{1, 0, 0}, {0, 0, 1}},
      {{1, 0, 0}, {0, 1, 0}},
      {{0, 1, 0}, {0, 0, 1}},
      {{0.8, 0.6, 0}, {0, 0, 1}},
      {{1, -1, 0}, {0, 1, 1}},
      // A plane of the noise's own lattice, where plain value noise is at its least even.
      {{2, -1, 2}, {2, 2, -1}}};
  std::uint64_t seed = 0;
  for (const float coverage : {0.0F, 0.03F, 0.15F, 0.3F, 0.5F, 0.8F, 0.97F, 1.0F}) {
    for (const float softness : {0.0F, 0.5F, 1.0F}) {
      for (const auto& [across, down] : planes) {
        const FieldPtr patches =
            fields::patches({.seed = ++seed, .coverage = coverage, .softness = softness}).value();
        const dvec3 first(-400, 1.37 * static_cast<double>(seed), seed % 2 == 0 ? -400 : 0x1p30);
        const auto weights = Sheet(first, across * 9.1, down * 9.1, 100).values_of(patches);
        const auto above = std::ranges::count_if(weights, [](float w) { return w > 0.5F; });
        EXPECT_NEAR(mean_of(weights), coverage, 0.03) << seed;
        EXPECT_NEAR(static_cast<double>(above) / 1e4, coverage, 0.03) << seed;
      }
    }
  }
}

TEST(Patches, VaryAlikeInEveryDirection) {
  const FieldPtr patches = fields::patches({.coverage = 0.5F}).value();
  const auto change_along = [&](dvec3 step) {
    const dvec3 across(7.3, 0.4, 0);
    const dvec3 down(0, 2.9, 6.1);
    std::vector<float> here = Sheet(dvec3(0), across, down, 150).values_of(patches);
    const std::vector<float> there = Sheet(step, across, down, 150).values_of(patches);
    std::ranges::transform(here, there, here.begin(),
                           [](float a, float b) { return std::abs(a - b); });
    return mean_of(here);
  };
  const double eastward = change_along({2, 0, 0});
  EXPECT_GT(eastward, 0.1);
  for (const dvec3 way : {dvec3(0, 1, 0), dvec3(0, 0, 1), dvec3(1, 1, 1), dvec3(2, -1, 2)}) {
    EXPECT_NEAR(change_along(2.0 * glm::normalize(way)), eastward, 0.1 * eastward);
  }
}

/// Biome 1 lies beyond a straight line through the origin.
Biomes halves(dvec2 normal, double band, double wander) {
  const auto beyond =
      fields::add(fields::remap(fields::coordinate(0), static_cast<float>(normal.x), 0),
                  fields::remap(fields::coordinate(2), static_cast<float>(normal.y), 0));
  return {
      {"near", "far"}, fields::biome_map({{1, {{beyond, {.min = 0}}}}, {0}}).value(), band, wander};
}

/// How far beyond that line biome 1 reaches each of 10%, 50% and 90%, at places along it.
std::vector<dvec3> crossings(const Biomes& biomes, dvec2 normal, double spacing) {
  const FieldPtr weight = fields::biome_weight(biomes, 1).value();
  const double reach = biomes.band + biomes.wander;
  const double step = reach / 200;
  std::vector<dvec3> found;
  for (int place = -100; place < 100; ++place) {
    Sheet line;
    for (int i = 0; i <= 400; ++i) {
      const dvec2 point =
          dvec2(-normal.y, normal.x) * (place * spacing) + normal * (i * step - reach);
      line.add({point.x, 0, point.y});
    }
    const std::vector<float> weights = line.values_of(weight);
    EXPECT_EQ(weights.front(), 0.0F);
    EXPECT_EQ(weights.back(), 1.0F);
    const auto reaches = [&](float level) {
      const auto past = std::ranges::find_if(weights, [&](float w) { return w >= level; });
      return (static_cast<double>(past - weights.begin()) - 0.5) * step - reach;
    };
    found.emplace_back(reaches(0.1F), reaches(0.5F), reaches(0.9F));
  }
  return found;
}

TEST(Biomes, FadeAcrossTheBandAlongAStraightLineInAnyDirection) {
  for (const double band : {8.0, 50.0}) {
    for (const double angle : {0.0, 0.03, 0.3, 0.4636, 0.77, 0.7854, 1.55, 2.2, 4.0}) {
      const dvec2 normal(std::cos(angle), std::sin(angle));
      const Biomes biomes = halves(normal, band, 0);
      for (const dvec3 at : crossings(biomes, normal, band / 9)) {
        // A triangle as wide as the band holds 80% of its area in 1 - sqrt(0.2) of its width.
        ASSERT_NEAR(at.z - at.x, 0.553 * band, 0.03 * band) << angle;
        ASSERT_NEAR(at.y, 0, 0.02 * band) << angle;
      }
      EXPECT_LT(biome_weights(biomes, normal * (-band / 2))[1], 0.01F);
      EXPECT_GT(biome_weights(biomes, normal * (band / 2))[1], 0.99F);
    }
  }
}

TEST(Biomes, WanderAsFarAsSetAndKeepTheirBand) {
  for (const auto& [band, wander] : {std::pair(8.0, 3.0), {8.0, 1.0}, {4.0, 10.0}}) {
    const dvec2 normal(0.6, 0.8);
    std::vector<double> strays;
    std::vector<double> widths;
    for (const dvec3 at : crossings(halves(normal, band, wander), normal, 17)) {
      strays.push_back(at.y);
      widths.push_back(at.z - at.x);
    }
    const auto [least, most] = std::ranges::minmax(strays);
    EXPECT_LT(std::max(-least, most), wander + 0.02 * band);
    EXPECT_GT(std::min(-least, most), 0.7 * wander);
    // These are measured across the straight line, which is no shorter than across the bent one.
    std::ranges::sort(widths);
    EXPECT_GT(widths.front(), 0.52 * band);
    EXPECT_LT(widths[widths.size() / 2], 0.6 * band);
  }
}

TEST(Biomes, AddUpToOneWithNoJumpWhereFourMeet) {
  const Biomes biomes = scenes::climates(24);
  constexpr int side = 400;
  const Lattice lattice{.first = {-200, 0, -200}, .size = {side, 1, side}, .step = 0.25};
  BiomeReader reader;
  Sampler sampler;
  reader.weigh(biomes, lattice, sampler);
  ASSERT_EQ(reader.present().size(), 4U);
  int junctions = 0;
  float worst_sum = 0;
  float steepest = 0;
  for (std::size_t i = 0; i + side < lattice.count(); ++i) {
    float sum = 0;
    float least = 1;
    for (std::size_t biome = 0; biome < 4; ++biome) {
      const std::span<const float> w = reader.weights(biome);
      sum += w[i];
      least = std::min(least, w[i]);
      steepest = std::max(steepest, std::abs(w[i + side] - w[i]));
      if ((i + 1) % side != 0) steepest = std::max(steepest, std::abs(w[i + 1] - w[i]));
    }
    worst_sum = std::max(worst_sum, std::abs(sum - 1));
    junctions += least > 0.15F ? 1 : 0;
  }
  EXPECT_GT(junctions, 50);
  EXPECT_LT(worst_sum, 1e-6F);
  EXPECT_LE(steepest, 1.0001 * 2 / biomes.band * lattice.step);
}

TEST(Biomes, GiveTheSameBitsInAnyCompany) {
  std::mt19937 random(1);
  const Biomes biomes = scenes::climates(24);
  BiomeReader reader;
  Sampler sampler;
  for (const double spread : {1.0, 40.0, 3000.0, 0x1p31}) {
    Sheet points;
    const auto pick = [&] { return (static_cast<double>(random()) * 0x1p-32 - 0.5) * spread; };
    for (int i = 0; i < 101; ++i) points.add({pick(), 0, pick()});
    reader.weigh(biomes, Points{points.x, points.y, points.z}, sampler);
    std::vector<std::uint8_t> heaviest(points.x.size());
    reader.find_heaviest(heaviest, sampler.scratch());
    for (std::size_t i = 0; i < points.x.size(); ++i) {
      std::vector<float> together(4);
      for (std::size_t k = 0; k < reader.present().size(); ++k) {
        together[reader.present()[k]] = reader.weights(k)[i];
      }
      ASSERT_EQ(together, biome_weights(biomes, {points.x[i], points.z[i]}));
      ASSERT_EQ(reader.present()[heaviest[i]], biome_at(biomes, {points.x[i], points.z[i]}));
    }
  }
}

const PaintedMap islands{{3, 2}, {20, 30}, {-20, -10}, {0, 3, 3, 1, 1, 0}};

TEST(BiomeMaps, APaintedOneKeepsItsNumbersAndInventsNone) {
  const FieldPtr map = fields::painted_map(islands).value();
  Sampler sampler;
  EXPECT_EQ(sampler.sample(map, {-10.1, 0, -10}), 0);
  EXPECT_EQ(sampler.sample(map, {-9.9, 0, -10}), 3);
  EXPECT_EQ(sampler.sample(map, {0, 0, 20}), 1);
  EXPECT_EQ(sampler.sample(map, {1e9, 0, -1e9}), 3);
  const auto numbers = samples_of(map, {.first = {-40, 0, -40}, .size = {80, 1, 80}});
  EXPECT_EQ(std::ranges::count(numbers, 2.0F), 0);
  EXPECT_EQ(biome_weights({{"a", "b", "c", "d"}, map}, {-10, -60})[2], 0.0F);
}

TEST(BiomeMaps, TheFirstRuleThatHoldsWins) {
  const FieldPtr x = fields::coordinate(0);
  const FieldPtr z = fields::coordinate(2);
  const FieldPtr map =
      fields::biome_map({{5, {{x, {0, 1}}, {z, {1, 1}}}}, {2, {{x, {1, 2}}}}, {7, {{x, {9, 9}}}}})
          .value();
  EXPECT_EQ(samples_of(map, {.size = {4, 1, 2}}), (std::vector<float>{7, 2, 2, 7, 5, 5, 2, 7}));
}

TEST(BiomeFields, AMixIsEachInputInItsOwnBiomeAndTheirMeanBetween) {
  const FieldPtr mix =
      fields::biome_mix(halves({1, 0}, 8, 0), {fields::constant(10), fields::constant(30)}).value();
  EXPECT_EQ(samples_of(mix, {.first = {-1, 0, 0}, .size = {3, 1, 1}, .step = 6}),
            (std::vector<float>{10, 20, 30}));
}

TEST(BiomeFields, AreConsistentBoundedAndRebuiltFromTheirDescriptions) {
  const Biomes biomes = scenes::climates(24);
  const auto hills = [](std::uint64_t seed) { return scenes::hills_height(seed); };
  const FieldPtr painted = fields::painted_map(islands).value();
  std::mt19937 random(2);
  for (const FieldPtr& field :
       {fields::patches({.seed = 3, .wavelength = 5, .coverage = 0.4F, .softness = 0.9F}).value(),
        biomes.map, painted, fields::biome_weight(biomes, 2).value(),
        fields::biome_weight({biomes.names, painted, 5, 1, 9}, 3).value(),
        fields::biome_mix(biomes, {hills(1), hills(2), fields::constant(-3), hills(3)}).value(),
        fields::biome_mix({{"west", "east"}, fields::remap(fields::coordinate(0), 0.2F, 0), 3, 2},
                          {fields::constant(1), fields::constant(7)})
            .value()}) {
    const FieldDescription description = field->describe();
    SCOPED_TRACE(description.kind);
    const FieldPtr rebuilt =
        rebuild_field(description, {description.samples.begin(), description.samples.end()})
            .value();
    for (int i = 0; i < 20; ++i) {
      Lattice lattice = random_lattice(random);
      if (i % 4 == 0) lattice.first += dvec3(0x1p30, 0, -0x1p30);
      expect_consistent(field, lattice);
      EXPECT_EQ(samples_of(rebuilt, lattice), samples_of(field, lattice));
    }
  }
}

TEST(BiomeFields, NameWhatIsWrong) {
  const auto error = [](const Result<FieldPtr>& made) { return made ? "" : made.error().message; };
  const Biomes biomes = scenes::climates(24);
  const FieldPtr y = fields::coordinate(1);
  EXPECT_TRUE(says(error(fields::patches({.coverage = 20})), "coverage must be from 0 to 1"));
  EXPECT_TRUE(says(error(fields::patches({.wavelength = 0})), "wavelength"));
  EXPECT_TRUE(says(error(fields::biome_map({})), "from 1 to 256 rules"));
  EXPECT_TRUE(says(error(fields::biome_map({{0}, {1, {{y, {}}}}})), "rule 2"));
  EXPECT_TRUE(says(error(fields::painted_map({{2, 2}, {1, 1}, {0, 0}, {1}})), "it has 1 numbers"));
  EXPECT_TRUE(says(error(fields::biome_weight(biomes, 4)), "from 0 to 3, not 4"));
  EXPECT_TRUE(says(error(fields::biome_mix(biomes, {y})), "each of the 4 biomes"));
  EXPECT_TRUE(says(error(fields::biome_mix(biomes, {y, y, y, y})), "\"meadow\""));

  FieldDescription damaged = biomes.map->describe();
  damaged.parameters["rules"] = std::int64_t{-1};
  EXPECT_FALSE(rebuild_field(damaged));
  const FieldPtr painted = fields::painted_map(islands).value();
  EXPECT_TRUE(says(error(rebuild_field(painted->describe(), {0, 1, 2, 3, 4, 0.5F})), "0.5"));
}

}  // namespace
}  // namespace tilescape::test
