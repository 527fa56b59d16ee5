#include <limits>
#include <set>

#include "editing.hpp"

namespace tilescape::test {
namespace {

using Yield = std::map<MaterialId, std::uint64_t>;

double height_at(const World& world, double x, double z) {
  return world.ground().under({x, 100, z}).value().point.y;
}

TEST(Digging, YieldsWhatItRemovesAndNothingFromAir) {
  World world = loaded(level_ground(0.5F));
  edit(world, Paint{Region{{0, -1, 0}, {2, 5, 1}}, gold});
  // 3 x 2 x 3 solid voxels, of which 2 x 2 x 1 are gold.
  const Dig dig{Region{{0, -1, 0}, {3, 4, 3}}};
  const EditReport report = edit(world, dig);
  EXPECT_EQ(report.yield, (Yield{{rock, 14}, {gold, 4}}));
  EXPECT_EQ(report.cells.size(), 18U);

  const Revision revision = world.snapshot().revision;
  EXPECT_TRUE(edit(world, dig).cells.empty());
  EXPECT_TRUE(edit(world, Dig{Sphere{{0, 12, 0}, 5}}).cells.empty());
  EXPECT_EQ(world.snapshot().revision, revision);
  EXPECT_EQ(world.snapshot().edit_count, 4U);
}

TEST(Digging, RoundBrushesTakeTheVoxelsWhoseCentresAreInside) {
  World world = loaded(level_ground(15.0F));
  // The centre, 6 at distance 1, 12 at root 2 and 8 at root 3; not the 6 at distance 2.
  EXPECT_EQ(edit(world, Dig{Sphere{dvec3(0), 2}}).yield, (Yield{{rock, 27}}));
  // 11 crosses of five voxels, and one beyond each end.
  EXPECT_EQ(edit(world, Dig{Line{{-5, -8, 0}, {5, -8, 0}, 1.1}}).yield, (Yield{{rock, 57}}));
  EXPECT_EQ(edit(world, Paint{Sphere{{0, 8, 0}, 1.1}, gold}).cells.size(), 7U);
}

TEST(Digging, NeverChangesTheMaterialOfAVoxelBesideIt) {
  World world = loaded(painted(level_ground(0.5F)));
  const Region box{Cell(-4), Cell(4)};
  VoxelBox expected = world.read(box).value();
  EXPECT_EQ(expected.at({0, 0, 0}), grass);
  EXPECT_NE(expected.at({0, -1, 0}), grass) << "buried ground has no slope";
  edit(world, Dig{Region{{0, -2, 0}, {1, 1, 1}}});
  for (int y = -2; y < 1; ++y) expected.at({0, y, 0}) = no_material;
  EXPECT_TRUE(world.read(box).value() == expected);
}

TEST(Placing, InSolidOnlyReplacesItsMaterialAndInAHoleRestoresTheGround) {
  Recipe recipe = painted(scenes::gentle_hills(1));
  recipe.region = {Cell(-16), Cell(16)};
  World world = loaded(recipe);
  const Cell cell = world.ground().under({3, 50, 3}).value().owner;
  const auto shape = [&] {
    std::set<std::array<float, 3>> corners;
    for (const vec3 at : world.ground().surface(chunk_of(cell), Part::ground)->positions) {
      corners.insert({at.x, at.y, at.z});
    }
    return corners;
  };
  const auto original = shape();
  EXPECT_TRUE(edit(world, Place{cell, gold}).yield.empty());
  EXPECT_EQ(world.material_at(cell), gold);
  EXPECT_TRUE(shape() == original);
  edit(world, Dig{cell});
  EXPECT_FALSE(shape() == original);
  edit(world, Place{cell, rock});
  EXPECT_TRUE(shape() == original);
}

TEST(Unbreakable, SurvivesEveryToolUnlessForced) {
  World world = loaded(painted(level_ground(-19.1F, {Cell(-28), Cell(8)})));
  const Sphere ball{{0, -21, 0}, 3};
  const Region box{{-4, -25, -4}, {4, -19, 4}};
  const double height = height_at(world, 0, 0);
  const VoxelBox before = world.read(box).value();
  const VoxelBox air{box, std::vector(before.materials.size(), no_material)};
  for (const Edit& what :
       std::vector<Edit>{Dig{Cell(0, -20, 0)}, Dig{ball}, Place{box, gold}, Paint{ball, gold},
                         Lower{ball, 3}, Flatten{ball}, Raise{ball, 3}, Stamp{air}}) {
    const EditReport report = edit(world, what);
    EXPECT_GT(report.blocked, 0U) << what.index();
    EXPECT_TRUE(report.yield.empty() && report.added.empty()) << what.index();
    EXPECT_GE(height_at(world, 0, 0), height) << what.index();
    EXPECT_TRUE(world.read(box).value() == before) << what.index();
  }
  EXPECT_EQ(world.apply(Dig{box}, {.force = true}).value().yield, (Yield{{bedrock, 8 * 6 * 8}}));
}

TEST(Stamping, WritesBuriedCellsAndHoldsUnderAnotherRecipe) {
  World world = loaded(painted(level_ground(12.0F)));
  const Region box{{-20, -6, -3}, {3, 14, 2}};
  const VoxelBox original = world.read(box).value();
  const double volume = volume_in(world.snapshot(), world.recipe().region);
  EXPECT_TRUE(edit(world, Stamp{original}).cells.empty());
  EXPECT_NEAR(volume_in(world.snapshot(), world.recipe().region), volume, 1e-6);

  VoxelBox dungeon{box, std::vector(original.materials.size(), keep_voxel)};
  VoxelBox expected = original;
  for_each_cell({{-19, -5, -2}, {2, 0, 2}}, [&](Cell cell) {
    expected.at(cell) = dungeon.at(cell) = cell.y % 4 == -1 ? MaterialId{brick} : no_material;
  });
  edit(world, Stamp{dungeon});
  EXPECT_TRUE(world.read(box).value() == expected);
  for (const float height : {-50.0F, 50.0F}) {
    World moved = World::create(adopt(world.snapshot(), level_ground(height)).value()).value();
    EXPECT_TRUE(moved.read(box).value() == expected) << height;
  }
  world.undo();
  EXPECT_TRUE(world.read(box).value() == original);
}

TEST(Sculpting, RaiseAndLowerMoveTheCentreByTheAmountAndLeaveTheRim) {
  for (const double voxel : {1.0, 0.25}) {
    Recipe recipe = level_ground(static_cast<float>(0.3 * voxel));
    recipe.grid = Grid::square(voxel).value();
    recipe.mesher = marching_cubes_mesher();
    World world = loaded(recipe);
    const auto height = [&](double x) { return height_at(world, x * voxel, 0) / voxel; };
    const auto brush = [&] { return Sphere{{0, height(0) * voxel, 0}, 10 * voxel}; };
    edit(world, Paint{Region{{-12, 0, -12}, {12, 1, 12}}, grass});
    edit(world, Raise{brush(), 5 * voxel});
    EXPECT_NEAR(height(0), 5.3, 0.05);
    // Halfway out the bell is (1 - 1/4)^2.
    EXPECT_NEAR(height(5), 0.3 + 5 * 0.5625, 0.05);
    EXPECT_NEAR(height(11), 0.3, 0.002);
    EXPECT_EQ(world.material_at({0, 5, 0}), grass);
    for (int i = 0; i < 10; ++i) edit(world, Raise{brush(), 0.2 * voxel});
    EXPECT_NEAR(height(0), 7.3, 0.1);
    EXPECT_GT(edit(world, Lower{brush(), 9 * voxel}).yield.at(rock), 0U);
    EXPECT_NEAR(height(0), -1.7, 0.1);
  }
}

TEST(Sculpting, FlattenLevelsRoughGroundAndSmoothCalmsIt) {
  Recipe recipe = scenes::rough_ground(1);
  recipe.region = {Cell(-20), Cell(20)};
  recipe.mesher = marching_cubes_mesher();
  World world = loaded(recipe);
  const auto roughness = [&] {
    double sum = 0.0;
    for_each_cell({{-4, 0, -4}, {5, 1, 5}}, [&](Cell at) {
      sum += std::abs(height_at(world, at.x - 1, at.z) + height_at(world, at.x + 1, at.z) -
                      2 * height_at(world, at.x, at.z));
    });
    return sum;
  };
  const double rough = roughness();
  const double outside = height_at(world, 17, 0);
  for (int i = 0; i < 3; ++i) edit(world, Smooth{{{0, height_at(world, 0, 0), 0}, 14}});
  EXPECT_LT(roughness(), rough / 2);

  edit(world, Flatten{{{0, 1.3, 0}, 15}});
  for_each_cell({{-7, 0, -7}, {8, 1, 8}},
                [&](Cell at) { EXPECT_NEAR(height_at(world, at.x, at.z), 1.3, 0.01); });
  EXPECT_EQ(height_at(world, 17, 0), outside);
}

TEST(Sculpting, OnColumnsLeavesNothingAfloat) {
  Recipe recipe = scenes::rough_ground(2);
  recipe.region = {Cell(-16), Cell(16)};
  recipe.mesher = columns_mesher();
  const Sphere ball{dvec3(0), 14};
  for (const Edit& what : std::vector<Edit>{Raise{ball, 3}, Lower{ball, 3}, Flatten{ball}}) {
    World world = loaded(recipe);
    EXPECT_GT(edit(world, what).cells.size(), 300U);
    for (const Surface& surface : drawn(world)) {
      EXPECT_EQ(std::ranges::count(surface.faces, Side::down, &Face::side), 0) << what.index();
    }
  }
}

TEST(Tiles, AHoleInLevelOrGentleGroundIsAboutAVoxel) {
  const auto expect_a_voxel = [](World& world, Cell cell, bool dig) {
    const Region box{cell - 5, cell + 6};
    const double before = volume_in(world.snapshot(), box);
    edit(world, dig ? Edit{Dig{cell}} : Place{cell, rock});
    const double change = std::abs(volume_in(world.snapshot(), box) - before);
    EXPECT_TRUE(change >= 0.5 && change <= 1.1) << change;
    world.undo();
  };
  for (const float height : {4.001F, 4.2F, 4.5F, 4.8F, 5.0F}) {
    SCOPED_TRACE(height);
    World world = World::create(level_ground(height)).value();
    expect_a_voxel(world, {0, 4, 0}, true);
    expect_a_voxel(world, {0, 5, 0}, false);
  }
  World world = loaded(scenes::gentle_hills(3));
  for (int x = -40; x < 40; x += 5) {
    const Hit hit = world.ground().under({x, 50, 2 * x / 3}).value();
    expect_a_voxel(world, hit.owner, true);
    expect_a_voxel(world, hit.place, false);
  }
}

TEST(Tiles, DiggingAndPlacingFoldNoTile) {
  Recipe recipe = scenes::rough_ground(4);
  recipe.region = {Cell(-32), Cell(32)};
  World world = loaded(recipe);
  std::mt19937 random(4);
  std::vector<Edit> edits;
  for (int i = 0; i < 1500; ++i) {
    const Cell cell = random_owner(random, world);
    edits.push_back(i % 2 == 0 ? Edit{Dig{cell}} : Place{cell + Cell(0, 1, 0), 0});
  }
  ASSERT_TRUE(world.apply_all(edits));
  InlineExecutor executor;
  EXPECT_EQ(measure_tiles(drawn(world), recipe.density, {}, executor).folded_tiles.count, 0U);
}

TEST(Digging, ATunnelOneWideAndTwoHighHasRoomForAPerson) {
  for (const std::string_view mesher : {"tiles", "surface-nets", "columns"}) {
    Recipe recipe = level_ground(15.0F);
    recipe.mesher = make_mesher(mesher).value();
    World world = loaded(recipe);
    edit(world, Dig{Region{{-10, 0, 0}, {10, 2, 1}}});
    const Capsule person{{-9, -0.1, 0}, {-9, 1.1, 0}, 0.3};
    EXPECT_FALSE(world.ground().nearest(person)) << mesher;
    EXPECT_GT(world.ground().sweep(person, {1, 0, 0}).value().distance, 18.0) << mesher;
  }
}

TEST(Tiles, BrickIsSquareBesideRoundEarthByEditOrByRule) {
  Recipe recipe = painted(scenes::sphere(1));
  World painted_brick = loaded(recipe);
  edit(painted_brick, Paint{Region{{0, -19, -40}, Cell(40)}, brick});
  recipe.paint.insert(recipe.paint.begin(),
                      {.material = brick, .conditions = {{fields::coordinate(0), {.min = 0}}}});
  for (const auto& surfaces : {drawn(painted_brick), baked(recipe)}) {
    std::array<float, 2> furthest{};
    for (const Surface& surface : surfaces) {
      for (const Face& face : surface.faces) {
        const vec3 offset = glm::abs(glm::fract(surface.positions[surface.vertex(face, 0)]) - 0.5F);
        float& most = furthest[face.material == brick ? 1 : 0];
        most = std::max({most, offset.x, offset.y, offset.z});
      }
    }
    EXPECT_GT(furthest[0], 0.4F);
    EXPECT_LT(furthest[1], 0.003F);
    InlineExecutor executor;
    EXPECT_EQ(describe(audit_topology(surfaces, std::nullopt, executor).faults()), "");
  }
}

TEST(BadEdits, AreRefusedByNameAndChangeNothing) {
  World world = loaded(level_ground(0.0F));
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  const std::vector<std::pair<Edit, std::string_view>> cases{
      {Dig{Cell(cell_limit, 0, 0)}, "past the limit"},
      {Dig{Cell(0, std::numeric_limits<int>::max(), 0)}, "past the limit"},
      {Dig{Region{Cell(3), Cell(3)}}, "the box is empty"},
      {Dig{everywhere}, "split it up"},
      {Dig{Sphere{dvec3(0), 500}}, "split it up"},
      {Dig{Sphere{dvec3(0), nan}}, "radius must be above 0"},
      {Dig{Line{dvec3(0), {0, nan, 0}}}, "must be finite"},
      {Flatten{{dvec3(1e300), 1}}, "past the limit"},
      {Place{Cell(0), 5}, "no material 5"},
      {Paint{Cell(0), no_material}, "no material"},
      {Raise{{}, 33}, "from 0 to 32"},
      {Lower{{}, -1}, "from 0 to 32"},
      {Smooth{{}, nan}, "strength"},
      {Stamp{{{Cell(0), Cell(2)}, {0, 0}}}, "8 cells, but there are 2"},
      {Stamp{{{Cell(0), Cell(1)}, {77}}}, "no material 77"},
      {SetData{Cell(0), std::string(max_cell_data + 1, 'x')}, "limit for a cell"},
  };
  for (const auto& [what, words] : cases) {
    const auto result = world.apply_all(std::vector<Edit>{Dig{Cell(0, -1, 0)}, what});
    ASSERT_FALSE(result) << words;
    EXPECT_TRUE(says(result.error().message, words));
    EXPECT_TRUE(says(result.error().message, "edit 2"));
  }
  EXPECT_EQ(world.snapshot().revision, 0U);
  EXPECT_FALSE(world.read(everywhere));
}

}  // namespace
}  // namespace tilescape::test
