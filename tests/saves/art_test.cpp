#include <gtest/gtest.h>

#include "tilescape/art/built_in_textures.hpp"
#include "tilescape/field/patches.hpp"
#include "worlds.hpp"

namespace tilescape::test {
namespace {

/// Noise, which holds bits that would be NaNs if they were taken for floats.
TexturePtr own_texture(unsigned seed) {
  std::mt19937 random(seed);
  const auto picture = [&](ivec2 size) {
    Texels texels{size, std::vector<Texel>(static_cast<std::size_t>(size.x) * size.y)};
    for (Texel& texel : texels.values)
      texel = std::bit_cast<Texel>(static_cast<std::uint32_t>(random()));
    return texels;
  };
  return std::make_shared<const Texture>(
      Texture{"tiles.png", picture({200, 150}), picture({3, 5})});
}

Recipe dressed(const TexturePtr& own) {
  Recipe recipe = plain_recipe();
  Look& look = recipe.look;
  look.materials[brick].texture = look.materials[turf].side_texture = own;
  look.materials[turf].texture = must(built_in_texture("grass"));
  look.materials[turf].mapping = {5, true};
  look.overlays = {{"moss", must(fields::patches({})), vec3(0.25F), 0.5F, own, {3}, {turf, brick}}};
  look.water = {vec3(0.1F), vec3(0.2F), 3.0F};
  recipe.sea = Sea{1.5};
  recipe.biomes = Biomes{{"east", "west"},
                         must(fields::biome_map({{0, {{fields::coordinate(0), {.min = 6}}}}, {1}})),
                         5,
                         2,
                         9};
  recipe.paint[0].biomes = {1};
  return recipe;
}

Result<Snapshot> reopened(const std::filesystem::path& path, const HostParts& host = {}) {
  return must(SaveFile::open_to_read(path, {.host = host})).read();
}

TEST(SavedArt, ComesBackWithOverlaysBiomesAndTheSea) {
  const TempFolder folder;
  const Snapshot world = edited(dressed(own_texture(1)));
  must(must(SaveFile::open(folder / "a.tscape")).write(world));
  const Snapshot again = must(reopened(folder / "a.tscape"));
  EXPECT_EQ(hash(again), hash(world));
  EXPECT_EQ(mesh_hash(again), mesh_hash(world));

  const Look& look = again.recipe->look;
  const Material& grass = look.materials[turf];
  EXPECT_TRUE(grass.side_texture->colour == own_texture(1)->colour);
  EXPECT_TRUE(grass.side_texture->normals == own_texture(1)->normals);
  EXPECT_TRUE(painted(grass.texture)->colour == world.recipe->look.materials[turf].texture->colour);
  EXPECT_EQ(grass.side_texture, look.overlays.at(0).texture);
  EXPECT_EQ(grass.mapping, (Mapping{5, true}));
  EXPECT_EQ(look.overlays[0].materials, (std::vector{turf, brick}));
  EXPECT_EQ(look.overlays[0].opacity, 0.5F);
  EXPECT_EQ(look.water, world.recipe->look.water);
  EXPECT_EQ(again.recipe->biomes->names, world.recipe->biomes->names);
}

TEST(SavedArt, ThatTheGameSuppliesGoesByNameAlone) {
  const TempFolder folder;
  const Snapshot world = dressed(own_texture(1));
  must(must(SaveFile::open(folder / "held.tscape")).write(world));
  must(must(SaveFile::open(folder / "named.tscape", {.host = {.textures = {own_texture(1)}}}))
           .write(world));
  EXPECT_GT(std::filesystem::file_size(folder / "held.tscape"),
            std::filesystem::file_size(folder / "named.tscape") + 100'000);
  EXPECT_TRUE(says(error_of(reopened(folder / "named.tscape")), R"(own texture "tiles.png")"));

  const TexturePtr repainted = own_texture(2);
  const Snapshot again = must(reopened(folder / "named.tscape", {.textures = {repainted}}));
  EXPECT_EQ(again.recipe->look.materials[brick].texture, repainted);
  EXPECT_EQ(hash(again), hash(world));
}

}  // namespace
}  // namespace tilescape::test
