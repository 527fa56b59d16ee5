#include <gtest/gtest.h>

#include <bit>
#include <cstring>

#include "tilescape/field/description.hpp"
#include "tilescape/field/sampler.hpp"
#include "worlds.hpp"

namespace tilescape::test {
namespace {

using namespace fields;

FieldPtr own_field(std::string_view name = "ripples", int version = 2) {
  return named(name, version, from_function([](dvec3 at) { return static_cast<float>(at.x / 7); }));
}

/// Each with options that are not the defaults.
std::vector<FieldPtr> every_field() {
  const FieldPtr lumps = must(
      noise({NoiseKind::value, 3, ~std::uint64_t{5}, 9.5, 3, 2.25, 0.625F, true, 4.0F, -1.0F}));
  const FieldPtr ball = sphere({4.1, 2.2, 3.3}, 6.7F);
  const FieldPtr map = rough_map({7, 5});
  return {
      constant(-0.0F),
      coordinate(2),
      distance_from({0.1, 7.0}),
      ball,
      box({3.0, 1.1, 2.0}, {9.1F, 5.0F, 7.3F}, 0.7F),
      capsule({0.1, 0.2, 0.3}, {9.7, 3.0, 5.0}, 2.1F),
      lumps,
      must(noise({.wavelength = 7.0})),
      map,
      must(volume({{2, 3, 2}, 4.5, {1.0, -2.0, 0.5}, {1, -2, 3, -4, 5, -6, 7, 8, -9, 1, 2, -3}})),
      remap(ball, -0.3F, 0.7F),
      must(curve(lumps, {{-3.0F, 1.0F}, {0.1F, -2.0F}, {2.0F, 4.0F}})),
      must(curve(lumps, {{-3.0F, 1.0F}, {2.0F, 4.0F}}, false)),
      ground(map),
      add(ball, lumps),
      multiply(ball, lumps),
      unite(ball, lumps, 1.5F),
      intersect(ball, lumps, 2.5F),
      subtract(ball, lumps, 0.5F),
      warp(ball, lumps, nullptr, map),
      warp(map, nullptr, lumps, lumps),
      own_field()};
}

Recipe recipe_with(const FieldPtr& density) {
  Recipe recipe = plain_recipe(constant(0.0F));
  recipe.density = density;
  return recipe;
}

Recipe rich_recipe() {
  Recipe recipe = recipe_with(ground(constant(3.0F)));
  for (const FieldPtr& field : every_field())
    recipe.density = add(recipe.density, remap(field, 0.1F, 0.0F));
  recipe.grid = must(Grid::square(0.75));
  recipe.mesher = tiles_mesher({.roundness = 0.5F});
  recipe.wall = true;
  recipe.look.outline = false;
  recipe.look.materials.push_back({"g\xFFold",
                                   {0.1F, 0.2F, 0.3F},
                                   0.25F,
                                   0.5F,
                                   true,
                                   {{"glows", true},
                                    {"hardness", std::int64_t{-3}},
                                    {"mass", 0.1},
                                    {"drops", std::string("x")}}});
  recipe.paint.insert(recipe.paint.begin(),
                      {3, Interval{10.0F, 50.0F}, {{coordinate(0), {.max = 9.0F}}}});
  return recipe;
}

Result<Recipe> rebuilt(const RecipeDescription& description,
                       const HostParts& host = {{own_field()}}) {
  const auto samples = [&](const SamplesWanted& wanted) -> Result<std::vector<float>> {
    const auto found = description.samples.find(wanted.digest);
    if (found == description.samples.end()) return fail("no samples");
    std::vector<float> words(found->second.size() / 4);
    std::memcpy(words.data(), found->second.data(), found->second.size());
    return words;
  };
  return rebuild_recipe(description.bytes, samples, host);
}

std::vector<std::uint32_t> bits_of(const FieldPtr& field) {
  const Lattice lattice{.first = dvec3(-3.3), .size = ivec3(9), .step = 1.7};
  std::vector<float> values(lattice.count());
  Sampler().sample(field, lattice, values);
  std::vector<std::uint32_t> bits(values.size());
  std::ranges::transform(values, bits.begin(),
                         [](float v) { return std::bit_cast<std::uint32_t>(v); });
  return bits;
}

TEST(RecipeDescription, EveryFieldComesBackBitForBit) {
  std::set<std::string> kinds;
  std::set<std::uint64_t> hashes;
  for (const FieldPtr& field : every_field()) {
    SCOPED_TRACE(field->describe().kind);
    const Recipe recipe = recipe_with(field);
    const Recipe again = must(rebuilt(must(describe(recipe))));
    EXPECT_EQ(bits_of(again.density), bits_of(field));
    EXPECT_EQ(again.density->is_planar(), field->is_planar());
    EXPECT_EQ(hash(again), hash(recipe));
    kinds.insert(field->describe().kind);
    hashes.insert(hash(recipe));
  }
  EXPECT_EQ(kinds.size(), 15U);
  EXPECT_EQ(hashes.size(), every_field().size());
}

TEST(RecipeDescription, AllElseComesBack) {
  const Recipe recipe = rich_recipe();
  const Recipe again = must(rebuilt(must(describe(recipe))));
  EXPECT_EQ(mesh_hash(again), mesh_hash(recipe));
  EXPECT_EQ(again.region, recipe.region);
  EXPECT_EQ(again.grid.voxel(), 0.75);
  EXPECT_TRUE(again.wall);
  EXPECT_FALSE(again.look.outline);
  const auto members = [](const Material& m) {
    return std::tie(m.name, m.colour, m.roughness, m.roundness, m.unbreakable, m.properties);
  };
  EXPECT_TRUE(
      std::ranges::equal(again.look.materials, recipe.look.materials, {}, members, members));
}

TEST(RecipeDescription, SharedFieldsStaySharedAndDoNotChangeTheHash) {
  const FieldPtr map = rough_map({7, 5});
  const Recipe shared = recipe_with(add(map, map));
  const Recipe apart = recipe_with(add(map, rough_map({7, 5})));
  const auto inputs = must(rebuilt(must(describe(shared)))).density->describe().inputs;
  EXPECT_EQ(inputs.at("a"), inputs.at("b"));
  EXPECT_EQ(hash(shared), hash(apart));
  EXPECT_EQ(must(describe(apart)).samples.size(), 1U);
}

TEST(RecipeHash, FollowsTheContentAlone) {
  const std::function<void(Recipe&)> changes[] = {
      [](Recipe& r) { r.density = ground(rough_map({48, 40}, 2)); },
      [](Recipe& r) { r.density = ground(rough_map({40, 48})); },
      [](Recipe& r) { r.grid = must(Grid::square(2.0)); },
      [](Recipe& r) { r.mesher = surface_nets_mesher(); },
      [](Recipe& r) { r.mesher = tiles_mesher({.roundness = 0.5F}); },
      [](Recipe& r) { r.look.outline = false; },
      [](Recipe& r) { r.look.materials[1].name = "tile"; },
      [](Recipe& r) { r.look.materials[1].colour.g = 0.0F; },
      [](Recipe& r) { r.look.materials[1].roughness = 0.0F; },
      [](Recipe& r) { r.look.materials[1].roundness = 1.0F; },
      [](Recipe& r) { r.look.materials[1].unbreakable = true; },
      [](Recipe& r) { r.look.materials[1].properties["a"] = true; },
      [](Recipe& r) { r.look.materials[1].properties["a"] = std::int64_t{1}; },
      [](Recipe& r) { r.paint[0].material = brick; },
      [](Recipe& r) { r.paint[0].slope = Interval{}; },
      [](Recipe& r) { r.paint[0].conditions[0].range.min = 1.0F; },
      [](Recipe& r) { std::swap(r.paint[0], r.paint[1]); }};
  std::set<std::uint64_t> hashes{hash(plain_recipe())};
  for (const auto& change : changes) {
    Recipe recipe = plain_recipe();
    change(recipe);
    EXPECT_TRUE(hashes.insert(hash(recipe)).second) << "change " << &change - changes;
  }
  Recipe bounded = plain_recipe();
  bounded.region.max += 5;
  bounded.wall = true;
  EXPECT_EQ(hash(bounded), hash(plain_recipe()));
}

// Released worlds are known by these. If one changes, mend the code and not the number.
TEST(RecipeHash, NeverChanges) {
  EXPECT_EQ(hash(rich_recipe()), 0x12F6E6871707B57FU);
  const std::pair<const char*, std::uint64_t> meshers[] = {{"tiles", 0x1B124116042E14D3U},
                                                           {"surface-nets", 0xC8ABB7C995964700U},
                                                           {"marching-cubes", 0x1A784724C6CF45D3U},
                                                           {"columns", 0x5DD9E6A9BC205EA4U},
                                                           {"planes", 0xFEDE0210726B43F1U}};
  for (const auto& [name, expected] : meshers) {
    Recipe recipe = plain_recipe();
    recipe.mesher = must(make_mesher(name, {.roundness = 1.0F, .fit = Fit::corners, .step = 0.5}));
    EXPECT_EQ(hash(recipe), expected) << name;
  }
}

TEST(RecipeDescription, AHostsFieldGoesByNameAndVersion) {
  const Recipe recipe = recipe_with(ground(own_field()));
  const RecipeDescription description = must(describe(recipe));
  EXPECT_TRUE(says(error_of(rebuilt(description, {{own_field("waves"), constant(1.0F)}})),
                   R"(version 2 of the game's own field "ripples", and it was not supplied)"));
  EXPECT_TRUE(says(error_of(rebuilt(description, {{own_field("ripples", 3)}})),
                   "but version 3 was supplied"));
  EXPECT_EQ(hash(must(rebuilt(description, {{own_field("ripples", 3), own_field()}}))),
            hash(recipe));

  Recipe unnamed = plain_recipe();
  unnamed.paint[0].conditions[0].field = from_function([](dvec3 /*at*/) { return 1.0F; });
  EXPECT_TRUE(says(error_of(describe(unnamed)), R"(a paint rule for "turf" uses a field)"));
  EXPECT_TRUE(says(error_of(describe(unnamed)), "fields::named"));

  Recipe columns = recipe_with(named("land", 1, plain_recipe().density));
  Recipe direct = plain_recipe();
  columns.mesher = direct.mesher = columns_mesher();
  EXPECT_EQ(mesh_hash(columns), mesh_hash(direct));
}

class OwnMesher final : public Mesher {
 public:
  explicit OwnMesher(std::string_view name) : name_(name) {}
  [[nodiscard]] MesherTraits traits() const override { return {.name = name_}; }
  void mesh(const Block& /*block*/, Surface& /*out*/, Scratch& /*scratch*/) const override {}

 private:
  std::string_view name_;
};

TEST(RecipeDescription, AHostsMesherGoesByAName) {
  Recipe recipe = plain_recipe();
  for (const char* name : {"", "tiles"}) {
    recipe.mesher = std::make_shared<OwnMesher>(name);
    EXPECT_TRUE(says(error_of(describe(recipe)), "no name of its own"));
  }
  recipe.mesher = std::make_shared<OwnMesher>("shards");
  const RecipeDescription description = must(describe(recipe));
  EXPECT_TRUE(says(error_of(rebuilt(description)), R"(mesher "shards", and it was not supplied)"));
  EXPECT_EQ(must(rebuilt(description, {.meshers = {recipe.mesher}})).mesher, recipe.mesher);
}

TEST(RecipeDescription, HasLimits) {
  FieldPtr chain = constant(1.0F);
  for (int depth = 1; depth < max_described_depth; ++depth) chain = remap(chain, 1.0F, 1.0F);
  const Recipe deepest = must(rebuilt(must(describe(recipe_with(chain)))));
  EXPECT_EQ(Sampler().sample(deepest.density, dvec3(0.0)), 1024.0F);
  EXPECT_TRUE(says(error_of(describe(recipe_with(ground(chain)))), "more than 1024 deep"));

  FieldPtr doubling = constant(1.0F);
  for (int level = 0; level < 80; ++level) doubling = add(doubling, doubling);
  EXPECT_TRUE(says(error_of(describe(recipe_with(doubling))), "more than 65536 fields"));
}

TEST(RecipeDescription, WhatIsUnknownIsRefusedAndNotIgnored) {
  const Recipe recipe = rich_recipe();
  // Each stands for what a later release might add.
  for (const std::string word :
       {"unbreakable", "conditions", "capsule", "square", "unite", "wall"}) {
    RecipeDescription description = must(describe(recipe));
    description.bytes[description.bytes.find(word) + word.size() - 1] = '_';
    const std::string error = error_of(rebuilt(description));
    EXPECT_TRUE(says(error, word == "unite" ? "\"operation\"" : "newer Tilescape")) << word;
  }
}

TEST(FieldDescription, IsNotTrusted) {
  const auto refusal = [](const FieldPtr& field, const auto& change,
                          std::vector<float> samples = {}) {
    FieldDescription description = field->describe();
    change(description);
    return error_of(rebuild_field(description, std::move(samples)));
  };
  const auto set = [](const char* name, const Parameter& value) {
    return [=](FieldDescription& description) { description.parameters[name] = value; };
  };
  const FieldPtr map = rough_map({2, 1});
  const auto as_it_is = [](FieldDescription& /*description*/) {};
  EXPECT_TRUE(says(refusal(coordinate(0), set("axis", std::int64_t{3})), "from 0 to 2"));
  EXPECT_TRUE(says(refusal(coordinate(0), set("axis", std::int64_t{1} << 32)), "\"axis\""));
  EXPECT_TRUE(says(refusal(constant(0.0F), set("value", 1e300)), "\"value\""));
  EXPECT_TRUE(says(refusal(map, set("size", std::vector{2.5, 1.0}), {1, 2}), "\"size\""));
  EXPECT_TRUE(says(refusal(map, as_it_is, {1, 2, 3}), "it has 3 heights"));
  EXPECT_TRUE(says(refusal(map, as_it_is, {1, Interval{}.max}), "not a finite number"));
  EXPECT_TRUE(says(refusal(constant(0.0F), as_it_is, {1}), "takes none"));
  EXPECT_TRUE(
      says(refusal(ground(map), [](auto& d) { d.inputs.clear(); }), "\"height\" is missing"));
}

TEST(RecipeDescription, AnyChangedByteGivesAnErrorOrAUsableRecipe) {
  const Recipe recipe = rich_recipe();
  const RecipeDescription sound = must(describe(recipe));
  std::mt19937 random(7);
  std::size_t refused = 0;
  for (std::size_t place = 0; place < sound.bytes.size(); ++place) {
    RecipeDescription description = sound;
    description.bytes[place] = static_cast<char>(sound.bytes[place] ^ (1 + random() % 255));
    if (const auto changed = rebuilt(description)) {
      EXPECT_EQ(bits_of(changed->density).size(), 729U);
    } else {
      ++refused;
    }
    description.bytes = sound.bytes.substr(0, place);
    if (place % 16 == 0) {
      EXPECT_TRUE(says(error_of(rebuilt(description)), "cut short"));
    }
  }
  EXPECT_GT(refused, sound.bytes.size() / 2);
}

}  // namespace
}  // namespace tilescape::test
