#include <hwy/targets.h>

#include <map>
#include <set>
#include <thread>

#include "dice.hpp"
#include "terrains.hpp"
#include "tilescape/world/world.hpp"

namespace tilescape {
namespace {

using GroundOf = EachMesher;
INSTANTIATE_TEST_SUITE_P(, GroundOf, EachMesher::all(), EachMesher::name);

void add(Ground& ground, Surface surface) {
  ground.set(Ground::prepare(std::make_shared<const Surface>(std::move(surface))));
}

/// Rays, sweeps and overlaps round `centre`, from points on quarters of a cell, so that many tie.
std::vector<Found> answers(const Ground& ground, dvec3 centre = dvec3(0.0)) {
  Dice dice(1);
  std::vector<Found> all;
  for (int i = 0; i < 200; ++i) {
    const dvec3 point = centre + glm::round(dice.point(dvec3(-40.0), dvec3(40.0))) / 4.0;
    const dvec3 direction = i % 2 == 0 ? -up : dice.direction();
    const Capsule shape{point, point + dvec3(0.25, 1.0, 0.0), 0.4};
    all.push_back(ground.cast({point, direction}));
    all.push_back(ground.sweep(shape, direction, 20.0));
    all.push_back(ground.nearest(shape, 1.0));
  }
  return all;
}

std::vector<FaceRef> faces_in(const Ground& ground, const Box& box) {
  std::vector<FaceRef> faces;
  ground.visit_faces(box, [&](const FaceView& view) { faces.push_back(view.ref); });
  return faces;
}

/// Calls `visit(FaceView)` for every face, using no table.
template <class Visit>
void visit_all(const Ground& ground, const Visit& visit) {
  for (const auto& surface : ground.surfaces()) {
    for (std::uint32_t i = 0; i < surface->faces.size(); ++i) {
      visit(ground.face({chunk_of(surface->origin), surface->part, i}).value());
    }
  }
}

TEST(Ground, SaysThatThereIsNoDataOutsideAMap) {
  for (const ivec2 size : {ivec2(33, 17), ivec2(1, 1), ivec2(1, 40)}) {
    const Heightmap map{.size = size, .heights = std::vector<float>(size.x * size.y, -10.0F)};
    const Ground ground = ground_of({.density = fields::ground(fields::heightmap(map).value()),
                                     .region = {{0, -16, 0}, {size.x, 0, size.y}}});
    for_each_cell({{-2, 0, -2}, {size.x + 2, 1, size.y + 2}}, [&](Cell cell) {
      const Found found = ground.under({cell.x, 5000.0, cell.z});
      if (ground.region().contains({cell.x, -10, cell.z})) {
        EXPECT_NEAR(found.value().point.y, -10.0, 0.001);
      } else {
        EXPECT_EQ(found, missed(Miss::no_data));
      }
    });
    EXPECT_NEAR(ground.cast({{-3000.0, 990.0, 0.0}, {3.0, -1.0, 0.0}}).value().point.x, 0.0, 0.01);
    EXPECT_EQ(ground.cast({{0.0, -5.0, 0.0}, up}), missed(Miss::clear));
  }
}

TEST(Ground, TellsLoadedAirFromChunksThatAreNotLoaded) {
  Ground ground(Grid::square(0.1).value());
  const Ray ray{{-1.6, 1.6, 1.6}, east, 3.2};
  ground.set_loaded({-1, 0, 0}, true);
  EXPECT_TRUE(ground.is_loaded({-1, 0, 0}));
  EXPECT_FALSE(ground.is_loaded({0, 0, 0}));
  EXPECT_EQ(ground.cast(ray), missed(Miss::no_data));
  ground.set_loaded({0, 0, 0}, true);
  EXPECT_EQ(ground.cast(ray), missed(Miss::clear));
  EXPECT_EQ(ground.cast({ray.origin, east}), missed(Miss::no_data));
  EXPECT_TRUE(ground.has_data({{-3.0, 0.2, 0.2}, {3.0, 3.0, 3.0}}));
  // The faces of the chunk below could reach this far.
  EXPECT_FALSE(ground.has_data({{-3.0, 0.0, 0.2}, {3.0, 3.0, 3.0}}));
  EXPECT_FALSE(ground.has_data({dvec3(-endless), dvec3(endless)}));

  Ground whole = ground_of(floor_and_block());
  EXPECT_EQ(whole.cast({{-5.0, 5.0, 5.0}, east}), missed(Miss::clear));
  whole.set_loaded({0, 0, 0}, false);
  EXPECT_EQ(whole.cast({{-5.0, 5.0, 5.0}, east}), missed(Miss::no_data));
  EXPECT_EQ(whole.cast({{-5.0, 5.0, 5.0}, -east}), missed(Miss::clear));
}

TEST(Ground, ReplacesAndErasesSurfacesAndSeesNoWater) {
  Ground ground = ground_of(floor_and_block());
  const dvec3 above(-5.0, 9.0, 5.0);
  const Hit floor = ground.under(above).value();
  Surface lake = *ground.surface(floor.face.chunk, Part::ground);
  lake.faces[floor.face.index].role = Role::water;
  add(ground, lake);
  EXPECT_EQ(ground.under(above), missed(Miss::clear));
  EXPECT_EQ(ground.sweep(ball(above, 0.3), -up), missed(Miss::clear));
  EXPECT_TRUE(ground.under(above + east));
  EXPECT_EQ(ground.surfaces().size(), 4U);

  ground.erase(floor.face.chunk, Part::ground);
  EXPECT_EQ(ground.under(above + east), missed(Miss::clear));
  EXPECT_EQ(ground.surface(floor.face.chunk, Part::ground), nullptr);
  EXPECT_FALSE(ground.face(floor.face));
  add(ground, Surface{});
  EXPECT_EQ(ground.under({1.0, 9.0, 5.0}), missed(Miss::clear));
}

TEST(Ground, CrossesTheWholeRangeOfCellsBetweenTwoIslands) {
  Ground ground{Grid{}};
  const int far = cell_limit - chunk_size;
  for (const int x : {-far, far}) {
    for (Surface surface : baked(floor_and_block())) {
      surface.origin.x += x;
      add(ground, surface);
    }
  }
  EXPECT_EQ(ground.cast({{10.0 - far, 2.0, 0.0}, east}).value().owner, Cell(far + 4, 2, 0));
  EXPECT_EQ(ground.sweep(ball({far, 2.0, 0.0}, 0.3), -east).value().owner, Cell(8 - far, 2, 0));
  EXPECT_EQ(faces_in(ground, {dvec3(-endless), dvec3(endless)}).size(), 2U * (24 * 24 + 4 * 10));
}

TEST(Ground, GivesATileItsCornersInMetres) {
  Recipe recipe = floor_and_block();
  recipe.grid = Grid::square(0.25).value();
  recipe.density = fields::ground(fields::constant(0.125F));
  const Ground ground = ground_of(recipe);
  int triangles = 0;
  const dvec3 middle(-0.25, 0.125, 0.5);
  ground.visit_triangles({middle, middle}, [&](const FaceView& view, const auto& corners) {
    ++triangles;
    EXPECT_EQ(view.owner(), Cell(-1, 0, 2));
    EXPECT_EQ(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), up / 16.0);
    for (const dvec3 corner : corners) EXPECT_EQ(glm::abs(corner - middle), dvec3(1, 0, 1) / 8.0);
  });
  EXPECT_EQ(triangles, 2);
}

TEST(Ground, TakesAChunkWithAFaceOnEverySideOfEveryOtherCell) {
  const auto chequers = [](dvec3 point) {
    const ivec3 cell(glm::round(point));
    return ((cell.x + cell.y + cell.z) & 1) == 0 ? 1.0F : -1.0F;
  };
  const Ground ground = ground_of({.density = fields::from_function(chequers),
                                   .region = cells_of_chunk({0, 0, 0}),
                                   .mesher = tiles_mesher({.roundness = 0.0F})});
  EXPECT_EQ(faces_in(ground, {dvec3(-1.0), dvec3(32.0)}).size(), 3U * 32 * 32 * 32);
  EXPECT_EQ(ground.under({31.0, 31.0, 31.0}).value().owner, Cell(31, 30, 31));
}

TEST_P(GroundOf, ListsTheFacesOfEachCellAndBox) {
  const Ground ground = walled_if_it_seals(0.1);
  std::map<Cell, std::multiset<FaceRef>, LayerOrder> owned;
  std::vector<std::pair<FaceRef, Box>> bounds;
  visit_all(ground, [&](const FaceView& view) {
    owned[view.owner()].insert(view.ref);
    Box box{dvec3(endless), dvec3(-endless)};
    for (unsigned i = 0; i < view.face.corners; ++i) {
      box = {glm::min(box.min, ground.corner(view, i)), glm::max(box.max, ground.corner(view, i))};
    }
    bounds.emplace_back(view.ref, box);
  });
  ASSERT_GT(owned.size(), 1000U);
  for_each_cell({ground.region().min - 1, ground.region().max + 1}, [&](Cell cell) {
    std::multiset<FaceRef> found;
    ground.visit_faces_of(cell, [&](const FaceView& view) { found.insert(view.ref); });
    ASSERT_EQ(found, owned[cell]);
  });

  Dice dice(2);
  for (int i = 0; i < 100; ++i) {
    const dvec3 low = glm::round(dice.point(dvec3(-36.0), dvec3(24.0))) * 0.05;
    const Box box{low, low + dice.point(dvec3(0.0), dvec3(1.0))};
    std::vector<FaceRef> expected;
    for (const auto& [face, its] : bounds) {
      if (glm::all(glm::lessThanEqual(glm::max(its.min, box.min), glm::min(its.max, box.max)))) {
        expected.push_back(face);
      }
    }
    std::vector<FaceRef> found = faces_in(ground, box);
    std::sort(found.begin(), found.end());
    ASSERT_EQ(found, expected) << i;
  }
}

TEST_P(GroundOf, AnswersTheSameInAnyOrderOfLoadingAndOnAnyThread) {
  const Ground first = walled_if_it_seals();
  auto surfaces = first.surfaces();
  std::ranges::reverse(surfaces);
  Ground second(first.grid(), first.region(), {});
  add(second, Surface{.origin = Cell(64 * chunk_size)});
  for (const auto& surface : surfaces) second.set(Ground::prepare(surface));
  EXPECT_EQ(second.surface(Cell(0), Part::ground), first.surface(Cell(0), Part::ground));
  const Box box{dvec3(-9.0), dvec3(9.0)};
  EXPECT_EQ(faces_in(second, box), faces_in(first, box));

  std::vector<Found> theirs;
  std::thread other([&] { theirs = answers(second); });
  const std::vector<Found> ours = answers(second);
  other.join();
  EXPECT_TRUE(ours == answers(first));
  EXPECT_TRUE(ours == theirs);
}

TEST_P(GroundOf, AnswersTheSameOnEveryInstructionSet) {
  const Ground best = walled_if_it_seals();
  const std::vector<Found> expected = answers(best);
  for (std::int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
    hwy::SetSupportedTargetsForTest(targets);
    hwy::GetChosenTarget().Update(targets);
    Ground ground(best.grid(), best.region(), {});
    for (const auto& surface : best.surfaces()) ground.set(Ground::prepare(surface));
    EXPECT_TRUE(answers(ground) == expected) << hwy::TargetName(targets & -targets);
  }
  hwy::SetSupportedTargetsForTest(0);
  hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

TEST_P(GroundOf, IsAsExactFarFromTheOriginAsAtIt) {
  const Ground here = walled_if_it_seals();
  const std::vector<Found> expected = answers(here);
  for (const int far : {1 << 24, cell_limit - chunk_size}) {
    const Cell shift(far, -far, far);
    std::vector<Surface> surfaces;
    for (const auto& surface : here.surfaces()) surfaces.emplace_back(*surface).origin += shift;
    const Region region{here.region().min + shift, here.region().max + shift};
    const std::vector<Found> found = answers(Ground(Grid{}, region, surfaces), shift);
    for (std::size_t i = 0; i < found.size(); ++i) {
      ASSERT_EQ(found[i].has_value(), expected[i].has_value()) << i;
      if (!found[i]) continue;
      ASSERT_EQ(found[i]->distance, expected[i]->distance) << i;
      ASSERT_EQ(found[i]->normal, expected[i]->normal) << i;
      ASSERT_EQ(found[i]->owner - shift, expected[i]->owner) << i;
      ASSERT_TRUE(close(found[i]->point - dvec3(shift), expected[i]->point, 1e-6));
    }
  }
}

TEST_P(GroundOf, IsCurrentAfterEachDigAndPlacement) {
  Recipe recipe = rough(GetParam());
  recipe.look.materials = {{.name = "earth"}, {.name = "brick"}};
  World world = World::create(recipe, {.executor = std::make_shared<InlineExecutor>()}).value();
  ASSERT_TRUE(world.load());
  Dice dice(3);
  int edits = 0;
  int bricks = 0;
  for (int i = 0; i < 150; ++i) {
    const Ray ray{dice.point({-9.0, 11.0, -6.0}, {5.0, 11.4, 10.0}), dice.direction() - 3.0 * up};
    const Found hit = world.ground().cast(ray);
    if (!hit || hit->distance < 2.0) continue;
    ++edits;
    ASSERT_EQ(hit->material, world.material_at(hit->owner)) << i;
    const bool dig = i % 2 == 0;
    const Cell cell = dig ? hit->owner : hit->place;
    const auto report = world.apply(dig ? Edit(Dig{cell}) : Edit(Place{cell, 1}));
    ASSERT_EQ(report.value().cells, std::vector{cell}) << i;
    const Found next = world.ground().cast(ray);
    ASSERT_FALSE(dig && next && next->owner == cell) << i;
    bricks += !dig && next && next->owner == cell && next->material == 1 ? 1 : 0;
  }
  EXPECT_GT(edits, 100);
  EXPECT_GT(bricks, edits / 4);
}

TEST_P(GroundOf, NeverPlacesInAWholeVoxel) {
  const Recipe recipe = rough(GetParam());
  const Ground ground = ground_of(recipe);
  std::set<Cell, LayerOrder> places;
  visit_all(ground, [&](const FaceView& view) {
    const dvec3 middle =
        (ground.corner(view, 0) + ground.corner(view, 1) + ground.corner(view, 2)) / 3.0;
    const Hit hit = ground.nearest(ball(middle, 0.01)).value();
    const ivec3 step = glm::abs(hit.place - hit.owner);
    ASSERT_LE(step.x + step.y + step.z, 1);
    if (recipe.region.contains(hit.place)) places.insert(hit.place);
  });
  ASSERT_GT(places.size(), 1000U);

  // Filling a voxel that is already whole changes no cell.
  World world = World::create(recipe).value();
  for (const Cell cell : places) ASSERT_EQ(world.apply(Place{cell}).value().cells.size(), 1U);
  EXPECT_TRUE(world.apply(Place{*places.begin()}).value().cells.empty());
}

TEST(Ground, PlacesInAColumnsOwnVoxelUnlessTheTileIsOnItsTop) {
  const auto place_on = [](float height) {
    const Ground ground = ground_of({.density = fields::ground(fields::constant(height)),
                                     .region = {Cell(-4), Cell(4)},
                                     .mesher = columns_mesher()});
    const Hit hit = ground.under({1.0, 9.0, -2.0}).value();
    return std::pair(hit.owner.y, hit.place.y);
  };
  EXPECT_EQ(place_on(1.5F), std::pair(1, 2));
  EXPECT_EQ(place_on(1.25F), std::pair(1, 1));
  EXPECT_EQ(place_on(0.75F), std::pair(1, 1));
}

}  // namespace
}  // namespace tilescape
