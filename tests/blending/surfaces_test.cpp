#include <hwy/targets.h>

#include <map>

#include "engine/meshing.hpp"
#include "lands.hpp"
#include "support/says.hpp"
#include "tilescape/world/flat_view.hpp"
#include "tilescape/world/world.hpp"

namespace tilescape::test {
namespace {

/// Four biomes, each with its own shape, across the corner of four chunks.
Recipe land(const MesherPtr& mesher, Cell centre = Cell(0)) {
  const Biomes biomes = scenes::climates(30);
  const auto relief = [](std::uint64_t seed, float amplitude) {
    return scenes::noise({.seed = seed, .wavelength = 20, .octaves = 2, .amplitude = amplitude});
  };
  const FieldPtr height =
      fields::biome_mix(biomes, {relief(1, 3), relief(2, 14), fields::constant(-4), relief(3, 9)})
          .value();
  return scenes::dressed({.density = fields::ground(height),
                          .region = {centre - Cell(22, 14, 20), centre + Cell(20, 14, 23)},
                          .grid = Grid::square(0.75).value(),
                          .mesher = mesher,
                          .wall = mesher->traits().seals},
                         height, biomes);
}

/// At a vertex: the weights of the four biomes, which are all 0 if there is no blend, and then of
/// the two overlays.
std::array<int, 6> weights_at(const Blend& blend, std::size_t vertex) {
  std::array<int, 6> weights{};
  for (std::size_t i = 0; i < blend.biomes.size(); ++i) {
    weights.at(blend.biomes[i]) = blend.weights_of_biome(i)[vertex];
  }
  for (std::size_t i = 0; i < blend.overlays.size(); ++i) {
    weights.at(4 + blend.overlays[i]) = blend.weights_of_overlay(i)[vertex];
  }
  return weights;
}

class Blending : public MesherTest {};
INSTANTIATE_TEST_SUITE_P(Meshers, Blending,
                         MesherTest::all_where([](const MesherTraits&) { return true; }),
                         MesherTest::label);

TEST_P(Blending, WeightsAreThoseOfThePlaceAndEqualAcrossEveryEdge) {
  for (const Cell centre : {Cell(0), Cell(cell_limit - 64, 0, 64 - cell_limit)}) {
    const Recipe recipe = land(mesher_, centre);
    std::map<std::array<double, 3>, std::pair<std::array<int, 6>, Cell>> seen;
    int across_chunks = 0;
    Sampler sampler;
    for (const Surface& surface : surfaces_of(recipe)) {
      for (std::size_t i = 0; i < surface.positions.size(); ++i) {
        const dvec3 point = recipe.grid.to_metres(surface.origin, surface.positions[i]);
        std::array<int, 6> weights = weights_at(surface.blend, i);
        if (surface.blend.biomes.empty()) {
          weights.at(biome_at(*recipe.biomes, {point.x, point.z})) = full_weight;
        }
        ASSERT_EQ(weights[0] + weights[1] + weights[2] + weights[3], full_weight);
        const auto& [first, origin] =
            seen.try_emplace({point.x, point.y, point.z}, weights, surface.origin).first->second;
        ASSERT_EQ(weights, first);
        across_chunks += origin != surface.origin ? 1 : 0;
        if (i % 16 != 0) continue;
        std::vector<float> exact = biome_weights(*recipe.biomes, {point.x, point.z});
        for (const Overlay& overlay : recipe.look.overlays) {
          exact.push_back(sampler.sample(overlay.weight, point));
        }
        for (int k = 0; k < 6; ++k) ASSERT_NEAR(weights[k], exact[k] * full_weight, 1.0);
      }
    }
    if (mesher_->traits().seals) {
      EXPECT_GT(across_chunks, 80);
    }
  }
}

/// The same terrain, painted everywhere as one biome is.
Recipe all_as(Recipe recipe, std::uint16_t biome) {
  std::erase_if(recipe.paint, [&](const PaintRule& rule) {
    return !rule.biomes.empty() && rule.biomes.front() != biome;
  });
  for (PaintRule& rule : recipe.paint) rule.biomes.clear();
  recipe.biomes.reset();
  return recipe;
}

/// Digs a pit and paints a patch with material 7.
World edited(const Recipe& recipe) {
  World world = World::create(recipe, {.executor = std::make_shared<InlineExecutor>()}).value();
  EXPECT_TRUE(world.apply(Dig{Region{{-3, -9, -3}, {4, 9, 4}}}));
  EXPECT_TRUE(world.apply(Paint{Region{{2, -14, -9}, {20, 14, -5}}, 7}, {}));
  return world;
}

std::vector<Surface> baked(const World& world) {
  InlineExecutor executor;
  return bake(world.snapshot(), executor).value();
}

TEST_P(Blending, AFaceHasItsVoxelsMaterialAndWhatItWouldBeInEachBiome) {
  const Recipe recipe = land(mesher_);
  World world = edited(recipe);
  const VoxelBox voxels = world.read(recipe.region).value();
  std::vector<std::vector<Surface>> alone;
  for (std::uint16_t biome = 0; biome < 4; ++biome) {
    // The same edits, on a terrain that is all this biome.
    InlineExecutor executor;
    alone.push_back(bake(adopt(world.snapshot(), all_as(recipe, biome)).value(), executor).value());
  }
  const std::vector<Surface> surfaces = baked(world);
  int differing = 0;
  for (std::size_t s = 0; s < surfaces.size(); ++s) {
    const Surface& surface = surfaces[s];
    for (std::size_t i = 0; i < surface.faces.size(); ++i) {
      const Face& face = surface.faces[i];
      for (std::size_t k = 0; k < surface.blend.biomes.size(); ++k) {
        const MaterialId there = surface.blend.materials_of_biome(k)[i];
        ASSERT_EQ(there, alone[surface.blend.biomes[k]][s].faces[i].material);
        differing += there != face.material ? 1 : 0;
      }
      const Cell owner = surface.owner(face);
      if (surface.part != Part::ground || !recipe.region.contains(owner)) continue;
      ASSERT_EQ(face.material, voxels.at(owner));
      if (i % 16 != 0) continue;
      const dvec3 centre = recipe.grid.to_metres(owner);
      ASSERT_EQ(face.material,
                alone[biome_at(*recipe.biomes, {centre.x, centre.z})][s].faces[i].material);
    }
  }
  EXPECT_GT(differing, 1000);
}

TEST_P(Blending, AnyPartOfASurfaceBlendsAsItDoesInTheWhole) {
  const World world = edited(land(mesher_));
  Blender blender;
  VoxelReader reader;
  for (const Surface& whole : baked(world)) {
    Surface part = whole;
    part.blend.clear();
    blender.blend(world.snapshot(), reader, part);
    EXPECT_TRUE(part.blend == whole.blend);

    part.faces.resize((whole.faces.size() + 4) / 5);
    part.positions.resize((whole.positions.size() + 4) / 5);
    blender.blend(world.snapshot(), reader, part);
    for (std::size_t k = 0; k < part.blend.biomes.size(); ++k) {
      const auto same = static_cast<std::size_t>(
          std::ranges::find(whole.blend.biomes, part.blend.biomes[k]) - whole.blend.biomes.begin());
      ASSERT_LT(same, whole.blend.biomes.size());
      EXPECT_TRUE(
          std::ranges::equal(part.blend.materials_of_biome(k),
                             whole.blend.materials_of_biome(same).first(part.faces.size())));
      EXPECT_TRUE(
          std::ranges::equal(part.blend.weights_of_biome(k),
                             whole.blend.weights_of_biome(same).first(part.positions.size())));
    }
  }
}

TEST(BlendingGolden, EveryInstructionSetGivesTheseHashes) {
  const std::map<std::string_view, std::uint64_t> golden{
      {"tiles", 0x5a56f3f7080a83b8},          {"surface-nets", 0x118e896641fcd18d},
      {"marching-cubes", 0x398c87a7e5ba9b7a}, {"columns", 0x31f5ca61e5ac3cff},
      {"planes", 0xb4a8617f546d4179},
  };
  for (std::int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
    hwy::SetSupportedTargetsForTest(targets);
    hwy::GetChosenTarget().Update(targets);
    for (const auto& [mesher, expected] : golden) {
      const std::uint64_t found = report_of(land(make_mesher(mesher).value())).hash;
      EXPECT_EQ(found, expected) << fmt::format("{} on {}: {:#x}", mesher,
                                                hwy::TargetName(targets & -targets), found);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(PaintByBiome, AVoxelThatMeetsNoRuleTakesTheLastOfItsBiome) {
  const FieldCondition never{fields::constant(1), {.max = 0}};
  const std::vector<PaintRule> rules{{.material = 1, .conditions = {never}, .biomes = {0, 1}},
                                     {.material = 2, .conditions = {never}, .biomes = {1}},
                                     {.material = 3, .biomes = {2}}};
  std::array<MaterialId, 4> found{};
  Sampler sampler;
  choose_level_materials(rules, std::array<std::uint16_t, 4>{0, 1, 2, 3}, {}, {Cell(0), Cell(1)},
                         found, sampler);
  EXPECT_EQ(found, (std::array<MaterialId, 4>{1, 2, 3, 3}));
}

void expect_same_tile(const FlatView& view, const Surface& surface, std::size_t index) {
  const Face& face = surface.faces[index];
  const Cell owner = surface.owner(face);
  const std::size_t tile = view.index_of({owner.x, owner.z});
  ASSERT_EQ(view.materials[tile], face.material);
  ASSERT_EQ(view.blend.biomes, surface.blend.biomes);
  for (std::size_t k = 0; k < view.blend.biomes.size(); ++k) {
    ASSERT_EQ(view.blend.materials_of_biome(k)[tile], surface.blend.materials_of_biome(k)[index]);
  }
  const auto place_of = [&](unsigned corner) {
    const vec3 position = surface.positions[surface.vertex(face, corner % 4)];
    return vec2(position.x, position.z);
  };
  unsigned start = 0;
  while (start < 4 && place_of(start) != view.corners[view.quads[tile][0]]) ++start;
  for (unsigned corner = 0; corner < 4; ++corner) {
    ASSERT_EQ(place_of(start + corner), view.corners[view.quads[tile][corner]]);
    ASSERT_EQ(weights_at(view.blend, view.quads[tile][corner]),
              weights_at(surface.blend, surface.vertex(face, (start + corner) % 4)));
  }
}

TEST(FlatView, IsLevelGroundIn3D) {
  for (const MesherPtr& mesher : {tiles_mesher({.roundness = 0}), surface_nets_mesher()}) {
    for (const ivec2 first : {ivec2(-32, 0), ivec2(cell_limit - 64, 32 - cell_limit)}) {
      const FieldPtr height = fields::constant(2 * 5.5F);
      const Cell corner(first.x, 0, first.y);
      const Recipe level = scenes::dressed({.density = fields::ground(height),
                                            .region = {corner, corner + chunk_size},
                                            .grid = Grid::square(2).value(),
                                            .mesher = mesher},
                                           height, scenes::climates(30));
      // Its rules measure depth from hills that a flat view never reads.
      const Recipe flat = scenes::dressed({.grid = level.grid, .mesher = nullptr},
                                          scenes::hills_height(1), *level.biomes);
      const FlatView view = flat_view(flat, {.first = first, .layer = 5}).value();
      const Surface surface = surfaces_of(level).at(0);
      ASSERT_EQ(view.quads.size(), surface.faces.size());
      EXPECT_EQ(view.blend.biomes.size(), 4U);
      EXPECT_EQ(view.blend.overlays.size(), 2U);
      for (std::size_t i = 0; i < surface.faces.size() && !HasFailure(); ++i) {
        expect_same_tile(view, surface, i);
      }
    }
  }
}

TEST(FlatView, EachTileShowsItsOwnPartOfTheTexture) {
  using Uvs = std::array<vec2, 4>;
  EXPECT_EQ(tile_uvs({1, 2}, {}),
            (Uvs{{{0.125F, 0.25F}, {0.125F, 0.375F}, {0.25F, 0.375F}, {0.25F, 0.25F}}}));
  EXPECT_EQ(tile_uvs({-1, -4}, {.span = 4}),
            (Uvs{{{0.75F, 0}, {0.75F, 0.25F}, {1, 0.25F}, {1, 0}}}));
  // 2^30 leaves 1 over when divided by 3.
  EXPECT_EQ(tile_uvs({cell_limit - 2, -cell_limit}, {.span = 3}), tile_uvs({2, 2}, {.span = 3}));
  EXPECT_EQ(tile_uvs({2, 2}, {.span = 3})[2], vec2(1));
}

TEST(FlatView, RefusesWhatItCannotShow) {
  EXPECT_EQ(flat_view({}, {.size = {3, 2}}).value().materials, std::vector<MaterialId>(6, 0));
  EXPECT_TRUE(says(flat_view({}, {.size = {0, 4}}).error().message, "width"));
  EXPECT_TRUE(says(flat_view({}, {.size = {4, 513}}).error().message, "512"));
  EXPECT_TRUE(says(flat_view({}, {.first = {cell_limit, 0}}).error().message, "first x"));
  EXPECT_TRUE(says(flat_view({.biomes = Biomes{}}, {}).error().message, "biomes"));
}

TEST(Dressing, ValidationNamesWhatIsWrong) {
  const auto error_after = [](const std::function<void(Recipe&)>& change) {
    Recipe recipe = land(tiles_mesher());
    change(recipe);
    const Result<> valid = validate(recipe);
    return valid ? "" : valid.error().message;
  };
  const auto torn = std::make_shared<Texture>(Texture{"torn", {{2, 2}, {Texel{}}}});
  const auto bare = std::make_shared<Texture>(Texture{"bare", {{1, 1}, {Texel{}}}, {{4, 4}, {}}});
  const std::vector<std::pair<std::function<void(Recipe&)>, std::string_view>> faults{
      {[](Recipe& r) { r.biomes->band = 0; }, "band must be"},
      {[](Recipe& r) { r.biomes->wander = -1; }, "wander must be"},
      {[](Recipe& r) { r.biomes->map = r.density; }, "varies with y"},
      {[](Recipe& r) { r.biomes->map = nullptr; }, "no map"},
      {[](Recipe& r) { r.biomes->names.resize(257); }, "not 257"},
      {[](Recipe& r) { r.biomes->names[0] = "moor"; }, "two biomes are named \"moor\""},
      {[](Recipe& r) { r.biomes->names.pop_back(); }, "names biome 3"},
      {[](Recipe& r) { r.biomes.reset(); }, "names biome 0"},
      {[](Recipe& r) { r.look.overlays[1].weight = nullptr; }, "\"stains\": it has no weight"},
      {[](Recipe& r) { r.look.overlays[0].materials = {13}; }, "material 13"},
      {[](Recipe& r) { r.look.overlays[0].opacity = 2; }, "opacity"},
      {[](Recipe& r) { r.look.materials[0].mapping.span = 0; }, "\"stone\": span"},
      {[&](Recipe& r) { r.look.materials[0].side_texture = torn; }, "is 2 x 2, but has 1 texels"},
      {[&](Recipe& r) { r.look.overlays[0].texture = bare; }, "normal map of the texture \"bare\""},
  };
  EXPECT_EQ(error_after([](Recipe& /*recipe*/) {}), "");
  for (const auto& [change, words] : faults) EXPECT_TRUE(says(error_after(change), words));
}

}  // namespace
}  // namespace tilescape::test
