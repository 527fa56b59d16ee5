#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <set>

#include "loading.hpp"

namespace tilescape::test {
namespace {

template <class Height>
Heightmap map_of(ivec2 size, dvec2 spacing, Height height) {
  Heightmap map{.size = size, .spacing = spacing};
  for (int row = 0; row < size.y; ++row) {
    for (int column = 0; column < size.x; ++column) {
      map.heights.push_back(static_cast<float>(height(column, row)));
    }
  }
  return map;
}

Heightmap level_map(ivec2 size, dvec2 spacing, double height) {
  return map_of(size, spacing, [height](int /*column*/, int /*row*/) { return height; });
}

RecipeHost host_with(const Heightmap& map) {
  return {.load_heightmap = [map](const HeightmapSource& /*source*/) { return map; }};
}

std::size_t face_count(const Recipe& recipe) {
  std::size_t count = 0;
  for (const Surface& surface : surfaces_of(recipe)) count += surface.faces.size();
  return count;
}

TEST(BareHeightmap, ALevelMapOfAnyShapeIsOneSheetToItsRim) {
  for (const ivec2 size : {ivec2(33, 17), ivec2(1, 1), ivec2(1, 9)}) {
    for (const double height : {-10.0, 0.0, 31.5}) {
      const Heightmap map = level_map(size, {1, 1}, height);
      EXPECT_EQ(face_count(must(recipe_of(map))), size.x * size.y);
      const ivec2 cubes = glm::max(size - 1, 1);
      EXPECT_EQ(face_count(must(recipe_of(map, {.mesher = "marching-cubes"}))),
                2 * cubes.x * cubes.y);
    }
  }
}

TEST(BareHeightmap, TheRegionKeepsTheGroundsExtentAndAllOfItsRelief) {
  const Heightmap map =
      map_of({11, 5}, {0.1, 0.25}, [](int column, int row) { return column * 0.31 - row * 0.52; });
  Recipe recipe = must(recipe_of(map));
  EXPECT_EQ(recipe.grid.voxel(), 0.1);
  // The heights run from -2.08 to 3.1.
  EXPECT_EQ(ivec2(recipe.region.min.x, recipe.region.min.z), ivec2(0, 0));
  EXPECT_EQ(ivec2(recipe.region.max.x, recipe.region.max.z), ivec2(11, 11));
  EXPECT_NEAR(recipe.region.min.y, -21, 1);
  EXPECT_NEAR(recipe.region.max.y, 32, 1);
  const std::size_t faces = face_count(recipe);
  recipe.region.min.y -= 40;
  recipe.region.max.y += 40;
  EXPECT_EQ(face_count(recipe), faces);
}

TEST(BareHeightmap, ARegionIsCutToTheData) {
  const Heightmap map = level_map({20, 10}, {2, 2}, 5.0);
  EXPECT_EQ(must(recipe_of(map, {.region = Region{{-50, -3, 4}, {50, 90, 50}}})).region,
            (Region{{0, -3, 4}, {20, 90, 10}}));
  EXPECT_EQ(error_of(recipe_of(map, {.region = Region{{20, 0, 0}, {30, 9, 9}}})),
            "there is no data in that region; the data covers the cells x 0 to 20, z 0 to 10");
  EXPECT_TRUE(error_of(recipe_of(map, {.region = Region{{5, 0, 0}, {3, 9, 9}}}))
                  .starts_with("the region is empty"));
}

TEST(BareHeightmap, HeightsPastTheLimitOfCellsAreRefused) {
  EXPECT_NE(error_of(recipe_of(level_map({2, 2}, {1, 1}, 1e20))).find("in range"),
            std::string::npos);
}

TEST(BareHeightmap, TheSeaIsWhereACoastIsExactlyZero) {
  // The land is less than one voxel high, as on a survey with coarse spacing.
  const auto coast = [](int column, int /*row*/) { return std::max(column - 29, 0); };
  auto counts = faces_by_material(must(recipe_of(map_of({40, 10}, {90, 90}, coast))));
  EXPECT_EQ(counts["sea"], 300);

  const auto through_zero = [](int column, int /*row*/) { return column - 10; };
  counts = faces_by_material(must(recipe_of(map_of({20, 10}, {9, 9}, through_zero))));
  EXPECT_FALSE(counts.contains("sea"));
  EXPECT_EQ(faces_by_material(must(recipe_of(level_map({4, 4}, {1, 1}, 0.0)))),
            (std::map<std::string, int>{{"meadow", 16}}));
}

TEST(BareHeightmap, ColoursFollowRelativeHeightAndSlope) {
  for (const double base : {-400.0, 3000.0}) {
    const auto ramp = [base](int column, int /*row*/) {
      return base + 0.3 * column + (column >= 100 ? 5.0 : 0.0);
    };
    Heightmap map = map_of({200, 4}, {1, 1}, ramp);
    map.heights[50] = std::numeric_limits<float>::quiet_NaN();
    const auto most_of = [&map](int from, int to) {
      const Region strip{{from, -1000, 0}, {to, 4000, 4}};
      const auto counts = faces_by_material(must(recipe_of(map, {.region = strip})));
      return std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })
          ->first;
    };
    EXPECT_EQ(most_of(0, 8), "meadow");
    EXPECT_EQ(most_of(100, 101), "stone");
    EXPECT_EQ(most_of(196, 200), "snow");
  }
}

TEST(BareVolume, EachSampleIsOneVoxel) {
  Volume volume{.size = {4, 5, 6}, .densities = std::vector<float>(120, -1.0F)};
  volume.densities[1 + 4 * (2 + 5 * 3)] = 1.0F;
  const Recipe recipe = must(recipe_of(volume, {.voxel = 0.1}));
  EXPECT_EQ(recipe.region, (Region{{0, 0, 0}, {4, 5, 6}}));
  const Surface surface = surfaces_of(recipe).at(0);
  ASSERT_EQ(surface.faces.size(), 6U);
  EXPECT_EQ(surface.owner(surface.faces[0]), Cell(1, 2, 3));

  EXPECT_EQ(must(recipe_of(volume, {.mesher = "marching-cubes"})).region.max, Cell(3, 4, 5));
  EXPECT_EQ(must(recipe_of(volume, {.region = Region{Cell(-9), Cell(5)}})).region,
            (Region{{0, 0, 0}, {4, 5, 5}}));
  EXPECT_TRUE(error_of(recipe_of(volume, {.region = Region{{0, 5, 0}, {4, 9, 4}}}))
                  .starts_with("there is no data"));
}

TEST(DataInARecipe, TheHostGetsThePathAndTheKeys) {
  HeightmapSource asked;
  const RecipeHost host{.load_heightmap = [&asked](const HeightmapSource& source) {
    asked = source;
    return fail("it is cut off");
  }};
  const auto loaded = parse_recipe(R"([terrain.height]
    type = "heightmap"
    file = 'maps\a.r16'
    size = [3, 2]
    spacing = 4
    height_range = [-1, 7]
    encoding = "terrarium"
    byte_order = "big")",
                                   "game/world.toml", host);
  EXPECT_EQ(error_of(loaded), "game/world.toml: line 3: it is cut off");
  EXPECT_EQ(asked.path, "game/maps/a.r16");
  EXPECT_EQ(asked.size, ivec2(3, 2));
  EXPECT_EQ(asked.spacing, dvec2(4, 4));
  EXPECT_EQ(asked.height_range, (Interval{-1, 7}));
  EXPECT_EQ(asked.encoding, "terrarium");
  EXPECT_EQ(asked.byte_order, "big");
}

TEST(DataInARecipe, WithNoRegionItCoversTheTerrainsDataAndWhatIsBuiltOnIt) {
  const Recipe recipe = load(R"(
    [terrain]
    height = { of = "map", scale = 3 }
    add = { type = "sphere", centre = [0, 80, 4], radius = 9 }
    cut = { type = "perlin", dimensions = 3, above = 0.4 }
    [fields]
    map = { type = "heightmap", file = "a", origin = [-10, 0] }
    unused = { type = "heightmap", file = "a", origin = [500, 500] })",
                             {}, host_with(level_map({11, 3}, {2, 4}, 7.0)));
  EXPECT_EQ(recipe.grid.voxel(), 2.0);
  EXPECT_EQ(recipe.region.min, Cell(-5, 10, 0));
  EXPECT_EQ(recipe.region.max, Cell(6, 45, 5));
}

TEST(DataInARecipe, AVolumeIsPlacedAndCovered) {
  const RecipeHost host{.load_volume = [](const std::filesystem::path& /*path*/, ivec3 size) {
    return Volume{.size = size, .densities = {1, 2, 3, 4, 5, 6}};
  }};
  const Recipe recipe = load(
      "terrain.density = { type = 'volume', file = 'a', size = [1, 2, 3], spacing = 2, origin = "
      "[0, -4, 10] }",
      {}, host);
  EXPECT_EQ(recipe.region, (Region{{0, -2, 5}, {1, 0, 8}}));
  EXPECT_EQ(density_at(recipe, {0, -2, 12}), 4.0F);
}

TEST(BareHeightmap, AWallStandsOnAConstantBaseAndShowsStrata) {
  for (const int side : {8, 64}) {
    const Heightmap map =
        map_of({side, side}, {2, 2}, [](int column, int /*row*/) { return 41 + column; });
    const int open = must(recipe_of(map)).region.min.y;
    // The lowest ground is at 20.5 cells, and the floor is half a cell under the first layer.
    EXPECT_EQ(open, 20);
    EXPECT_EQ(must(recipe_of(map, {.wall = true, .base = 40})).region.min.y, 1);
    const Recipe walled = must(recipe_of(map, {.wall = true}));
    EXPECT_EQ(walled.region.min.y, 13);

    std::set<std::string> on_wall;
    std::set<std::string> on_ground;
    for (const Surface& surface : surfaces_of(walled)) {
      for (const Face& face : surface.faces) {
        (face.role == Role::wall ? on_wall : on_ground)
            .insert(walled.look.materials[face.material].name);
      }
    }
    for (const char* soil : {"topsoil", "subsoil"}) {
      EXPECT_TRUE(on_wall.contains(soil)) << soil;
      EXPECT_FALSE(on_ground.contains(soil)) << soil;
    }
  }
}

TEST(BareHeightmap, TheRegionHoldsEveryColumnHoweverFarItOvershoots) {
  const Heightmap map = map_of({17, 17}, {1, 1}, [](int column, int row) {
    return (column * 7 + row * row) % 5 < 2 ? 90 : 0;
  });
  for (const Fit fit : {Fit::hermite, Fit::centre, Fit::corners}) {
    for (const double step : {0.0, 170.0}) {
      Recipe recipe =
          must(recipe_of(map, {.voxel = 1.5, .mesher = "columns", .fit = fit, .step = step}));
      const std::size_t faces = face_count(recipe);
      recipe.region.min.y -= 1000;
      recipe.region.max.y += 1000;
      EXPECT_EQ(faces, face_count(recipe));
    }
  }
}

TEST(Columns, StepsAreMetresAndEveryTileShowsTheTopLayer) {
  const Recipe recipe = load(small_region + R"(mesher = "columns"
    voxel = 0.5
    step = 1.5
    terrain.height = { of = "x", offset = -2 }
    materials = [{ name = "turf", colour = "#00ff00", depth = [0, 0.5] }, { name = "stone" }])");
  std::set<double> heights;
  for (const Surface& surface : surfaces_of(recipe)) {
    for (const Face& face : surface.faces) {
      if (face.role != Role::surface) continue;
      EXPECT_EQ(face.material, 0);
      heights.insert(
          recipe.grid.to_metres(surface.origin, surface.positions[surface.vertex(face, 0)]).y);
    }
  }
  EXPECT_EQ(heights, (std::set{-1.5, 0.0, 1.5}));
}

}  // namespace
}  // namespace tilescape::test
