#include "render/patches.hpp"
#include "tilescape/look/colour.hpp"
#include "tilescape/look/tables.hpp"

namespace tilescape::test {
namespace {

ivec3 bytes(const Shade& shade) {
  return {to_srgb_byte(shade.albedo.r), to_srgb_byte(shade.albedo.g), to_srgb_byte(shade.albedo.b)};
}

/// Red counts the columns and green the rows, in steps of 20 from 60.
TexturePtr chart(ivec2 size, std::uint8_t blue = 100) {
  return std::make_shared<Texture>(Texture{.colour = texels_of(size, [blue](int x, int y) {
                                             return Texel{std::uint8_t(60 + 20 * x),
                                                          std::uint8_t(60 + 20 * y), blue, 128};
                                           })});
}

ivec2 chart_texel(const Shade& shade) {
  return (ivec2(bytes(shade)) - 50) / 20;
}

Look wearing(const TexturePtr& texture, int span) {
  return {.materials = {{.colour = mean_colour(*texture), .texture = texture, .mapping = {span}}}};
}

ivec2 texel_at(const Shader& shader, const Patch& patch, vec2 place) {
  return chart_texel(patch.shade(shader, patch.surface(), place));
}

TEST(Colour, FollowsTheSrgbStandard) {
  EXPECT_NEAR(to_linear(vec3(0.5F)).r, 0.214041, 1e-6);
  EXPECT_NEAR(to_srgb(vec3(0.5F)).r, 0.735357, 1e-6);
  for (int byte = 0; byte < 256; ++byte) {
    for (const float off : {-0.49F, 0.49F}) {
      EXPECT_EQ(to_srgb_byte(to_linear(vec3((float(byte) + off) / 255)).r), byte);
    }
  }
  const Texture stripes{.colour = {{2, 1}, {{0, 0, 0, 0}, {255, 255, 255, 0}}}};
  EXPECT_NEAR(mean_colour(stripes).g, 0.735357, 1e-6);
}

TEST(Colour, WaterDarkensAndThickensWithDepth) {
  const WaterLook water{.shallow = vec3(1.0F), .deep = vec3(0.0F), .clarity = 4.0F};
  EXPECT_EQ(water_colour(water, 0.0F), glm::vec4(1.0F, 1.0F, 1.0F, 0.25F));
  EXPECT_NEAR(water_colour(water, 1.0F).r, 0.472, 0.005);
  EXPECT_LT(water_colour(water, 4.0F).r, 0.08F);
  EXPECT_GT(water_colour(water, 4.0F).a, 0.97F);
}

TEST(Shader, EachTileShowsItsOwnPartHoweverFarOut) {
  struct Case {
    int span;
    Cell cell;
    ivec2 part;
  };
  // 2^30 is 1 more than a multiple of 7 and of 3, and 4 more than one of 5.
  for (const auto& [span, cell, part] :
       {Case{8, {0, 0, 0}, {0, 0}}, Case{8, {11, 5, 6}, {3, 6}}, Case{8, {-1, 0, -10}, {7, 6}},
        Case{7, {cell_limit, 0, -cell_limit}, {1, 6}},
        Case{5, {-cell_limit, cell_limit, cell_limit - 2}, {1, 2}},
        Case{3, {cell_limit - 3, 0, -4}, {1, 2}}}) {
    const Shader shader(wearing(chart(ivec2(span)), span), {});
    for (const vec2 place : {vec2(0.1F, 0.9F), vec2(0.9F, 0.1F)}) {
      EXPECT_EQ(texel_at(shader, {.origin = cell}, place), part) << span << " " << cell.x;
    }
  }
}

TEST(Shader, SidesAreUprightAndUnmirrored) {
  Look look = wearing(chart(ivec2(8)), 8);
  look.materials[0].side_texture = chart(ivec2(8), 200);
  const Shader shader(look, {});
  const vec3 x(1, 0, 0);
  const vec3 y(0, 1, 0);
  const vec3 z(0, 0, 1);
  struct Case {
    vec3 right;
    vec3 down;
    ivec2 first;
  };
  // The south, north, east and west faces of cell (2, 1, 3), and its roof.
  for (const auto& [right, down, first] :
       {Case{x, -y, {2, 6}}, Case{-x, -y, {5, 6}}, Case{-z, -y, {4, 6}}, Case{z, -y, {3, 6}},
        Case{-x, z, {5, 3}}}) {
    const Patch patch{{2, 1, 3}, (glm::cross(down, right) - right - down) / 2.0F, right, down};
    EXPECT_EQ(texel_at(shader, patch, {0.2F, 0.2F}), first);
    EXPECT_EQ(texel_at(shader, patch, {1.8F, 0.8F}), first + ivec2(1, 0));
    EXPECT_EQ(texel_at(shader, patch, {0.8F, 1.2F}), first + ivec2(0, 1));
    EXPECT_NEAR(bytes(patch.shade(shader, patch.surface(), vec2(0.5F))).b, 200, 1);
  }
}

TEST(Shader, KeepsTheTexelsOfAWideTextureSquare) {
  const Shader shader(wearing(chart({8, 2}), 8), {});
  EXPECT_EQ(texel_at(shader, {}, {3.5F, 1.5F}), ivec2(3, 1));
  EXPECT_EQ(texel_at(shader, {}, {3.5F, 2.5F}), ivec2(3, 0));
}

TEST(Shader, FromAfarATextureIsItsMaterialsColour) {
  const Shader shader(
      {.materials = {{.colour = {0.6F, 0.4F, 0.2F}, .texture = noise_texture(1, 8)}}}, {});
  const ivec3 seen = bytes(Patch().shade(shader, Patch().surface(), vec2(1.0F), 100.0F));
  for (int i = 0; i < 3; ++i) EXPECT_NEAR(seen[i], ivec3(153, 102, 51)[i], 1);
}

TEST(Shader, NormalMapsLeanRightWithRedAndUpWithGreen) {
  Texture texture = *chart(ivec2(1));
  texture.normals = {ivec2(1), {{128 + 25, 128 + 50, 128 + 100, 0}}};
  const Shader shader(wearing(std::make_shared<Texture>(texture), 8), {});
  const auto expect = [&](const Patch& patch, vec3 leaning) {
    const vec3 normal = patch.shade(shader, patch.surface(), vec2(0.5F)).normal;
    EXPECT_LT(glm::distance(normal, glm::normalize(leaning)), 1e-4F);
  };
  expect({}, {0.25F, 1.0F, -0.5F});
  expect({.right = {0, 0, -1}, .down = {0, -1, 0}}, {1.0F, 0.5F, -0.25F});
}

TEST(Shader, BiomesFadeByWeightAndWhatIsHigherShowsThrough) {
  Surface surface = Patch().surface();
  add_biome(surface, 0, [](vec3 at) { return 1.0F - (at.x + 0.5F) / 5; });
  add_biome(surface, 1, [](vec3 at) { return (at.x + 0.5F) / 5; });
  Look look{.materials = {{.colour = vec3(0.0F)}, {.colour = vec3(1.0F)}}};
  const auto white_at = [&](vec2 place) {
    return Patch().shade({look, {}}, surface, place).albedo.r;
  };
  EXPECT_NEAR(white_at({1.0F, 1.0F}), 0.2, 1e-5);
  EXPECT_NEAR(white_at({2.5F, 1.0F}), 0.5, 1e-5);

  look.materials[1].mapping.span = 2;
  look.materials[1].texture = std::make_shared<Texture>(
      Texture{.colour = {{1, 2}, {{255, 255, 255, 28}, {255, 255, 255, 228}}}});
  EXPECT_LT(white_at({2.5F, 0.5F}), 0.05);
  EXPECT_GT(white_at({2.5F, 1.5F}), 0.95);
  EXPECT_NEAR(white_at({0.0F, 1.5F}), 0.0, 1e-5);
}

TEST(Shader, OverlaysLieInOrderThroughTheirMasksOnTheirMaterials) {
  Look look{.materials = {{.colour = vec3(0.0F)}, {.colour = vec3(0.0F)}}};
  look.overlays.resize(40);
  look.overlays[3] = {.colour = {1, 0, 0}, .opacity = 0.5F};
  look.overlays[20] = {.colour = {0, 0, 1}, .materials = {1}};
  look.overlays[39] = {.colour = {0, 1, 0}, .mapping = {2}};
  look.overlays[39].texture = std::make_shared<Texture>(
      Texture{.colour = {{1, 2}, {{255, 255, 255, 0}, {255, 255, 255, 255}}}});
  Surface surface = Patch().surface();
  const Shader shader(look, {});
  EXPECT_TRUE(shader.is_plain(surface, 0));
  for (const int overlay : {3, 20, 39}) add_overlay(surface, overlay, [](vec3) { return 0.8F; });
  EXPECT_FALSE(shader.is_plain(surface, 0));
  surface.faces[1].material = 1;
  const auto expect = [&](vec2 place, vec3 albedo) {
    EXPECT_LT(glm::distance(Patch().shade(shader, surface, place).albedo, albedo), 1e-4F);
  };
  expect({0.5F, 0.5F}, {0.4F, 0.0F, 0.0F});
  expect({0.5F, 1.5F}, {0.08F, 0.8F, 0.0F});
  expect({1.5F, 0.5F}, {0.08F, 0.0F, 0.8F});
}

TEST(Shader, HidingTheRepeatLeavesNoSeamAndKeepsTheContrast) {
  // One smooth wave each way, so that any jump is a seam.
  const Texture waves{.colour = texels_of(ivec2(256), [](int x, int y) {
                        const auto wave = [](int at) {
                          return std::uint8_t(90 + std::abs(at - 128) / 2);
                        };
                        return Texel{wave(x), wave(y), 100, 128};
                      })};
  const Patch patch{.origin = {-cell_limit + 5, 0, -9}, .tiles = 18};
  const Surface surface = patch.surface();
  Look look = wearing(std::make_shared<Texture>(waves), 3);
  look.materials[0].mapping.hide_repeat = true;
  const Shader shader(look, {});
  for (const bool along_x : {true, false}) {
    const auto at = [&](int step) {
      const vec2 place(float(step) / 1000, 1.3F);
      return patch.shade(shader, surface, along_x ? place : vec2(place.y, place.x)).albedo;
    };
    for (int step = 0; step < 18'000; ++step)
      ASSERT_LT(glm::distance(at(step), at(step + 1)), 0.01F);
  }

  look = wearing(noise_texture(2, 32), 3);
  const auto variance = [&](bool hide_repeat) {
    look.materials[0].mapping.hide_repeat = hide_repeat;
    const Shader noisy(look, {});
    dvec2 sums(0.0);
    for (int i = 0; i < 192 * 192; ++i) {
      const vec2 place = (vec2(ivec2(i % 192, i / 192)) + 0.5F) * (3.0F / 32);
      const double red = patch.shade(noisy, surface, place).albedo.r;
      sums += dvec2(red, red * red) / (192.0 * 192.0);
    }
    return sums.y - sums.x * sums.x;
  };
  EXPECT_NEAR(variance(true) / variance(false), 1.0, 0.03);
}

TEST(Shader, AMissingMaterialIsStone) {
  Surface surface = Patch().surface();
  surface.faces[0].material = 60'000;
  const Shade shade = Patch().shade({wearing(chart(ivec2(2)), 2), {}}, surface, vec2(0.5F));
  EXPECT_LT(glm::distance(shade.albedo, to_linear(stone().colour)), 1e-6F);
}

TEST(LookTables, ShareTexturesAndKeepToTheSideAllowed) {
  const TexturePtr texture = noise_texture(3, 200, true);
  const Look look{.materials = {{.texture = texture}, {.side_texture = texture}}};
  EXPECT_EQ(make_tables(look).side, 256);
  const LookTables tables = make_tables(look, 100);
  EXPECT_EQ(tables.side, 64);
  EXPECT_EQ(tables.layers, 2);
  EXPECT_EQ(tables.levels.size(), 7U);
}

}  // namespace
}  // namespace tilescape::test
