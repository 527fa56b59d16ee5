#include <cmath>

#include "render/patches.hpp"
#include "tilescape/io/recipes.hpp"
#include "tilescape/look/colour.hpp"
#include "tilescape/world/bake.hpp"

namespace tilescape::test {
namespace {

/// Of fine detail, taken as the step from each pixel to the next, with itself `shift` pixels over.
double correlation(const Image& image, ivec2 shift) {
  const auto detail = [&](ivec2 at) {
    return double(brightness(image, at.x + 1, at.y) - brightness(image, at.x, at.y));
  };
  dvec3 sums(0.0);
  for (int y = 0; y + shift.y < image.height; ++y) {
    for (int x = 0; x + shift.x + 1 < image.width; ++x) {
      const double here = detail({x, y});
      const double there = detail(ivec2(x, y) + shift);
      sums += dvec3(here * there, here * here, there * there);
    }
  }
  return sums.x / std::sqrt(sums.y * sums.z);
}

TEST(FlatView, DetailRepeatsNoSoonerThanTheMappingSays) {
  const Surface surface = Patch{.origin = {-13, 0, -7}, .tiles = 24}.surface(Shading::tiled);
  const auto picture = [&](Mapping mapping, int side) {
    const Look look{.materials = {{.texture = noise_texture(1, side), .mapping = mapping}},
                    .outline = false};
    return picture_of(surface, from_above(4), look);
  };
  const Image stamped = picture({.span = 1}, 4);
  const Image usual = picture({}, 32);
  const Image hidden = picture({.hide_repeat = true}, 32);
  for (const ivec2 tile : {ivec2(4, 0), ivec2(0, 4)}) {
    EXPECT_GT(correlation(stamped, tile), 0.95);
    EXPECT_LT(std::abs(correlation(usual, tile)), 0.15);
    EXPECT_GT(correlation(usual, 8 * tile), 0.95);
    EXPECT_LT(std::abs(correlation(hidden, tile)), 0.15);
    EXPECT_LT(std::abs(correlation(hidden, 8 * tile)), 0.15);
  }
}

TEST(FlatView, ThePlainsDoNotRepeatFromOneTileToTheNext) {
  const RecipeOverrides part{.region = Region{{0, -8, 0}, {12, 8, 12}}};
  const Recipe plains = parse_recipe(built_in_recipe("plains").value(), "plains", {}, part)->recipe;
  EXPECT_FALSE(plains.look.outline);
  InlineExecutor executor;
  const Image image =
      render(bake(plains, executor).value(), plains.grid, plains.look, from_above(48)).value();
  ASSERT_EQ(image.width, 12 * 48);
  EXPECT_LT(std::abs(correlation(image, {48, 0})), 0.15);
  EXPECT_LT(std::abs(correlation(image, {0, 48})), 0.15);
}

TEST(FlatView, TilesAre48CrispAndEvenPixelsWhateverTheTarget) {
  const Texel dark{60, 60, 60, 128};
  const Texel light{180, 180, 180, 128};
  const auto chequer = std::make_shared<Texture>(Texture{
      .colour = texels_of(ivec2(16), [&](int x, int y) { return x / 8 == y / 8 ? dark : light; })});
  const Look look{
      .materials = {{.colour = mean_colour(*chequer), .texture = chequer, .mapping = {2}}},
      .outline = false};
  const Surface surface = Patch{.origin = {-1, 0, 0}, .tiles = 3}.surface(Shading::tiled);
  PictureOptions options = from_above(48);
  options.target = dvec3(0.007, 0.0, 0.993);
  const Image image = picture_of(surface, options, look);
  ASSERT_EQ(ivec2(image.width, image.height), ivec2(144));
  const ivec2 tones(brightness(image, 24, 24), brightness(image, 72, 24));
  EXPECT_NEAR(tones[0], 180, 10);
  EXPECT_NEAR(tones[1], 60, 10);
  for (int i = 0; i < 144 * 144; ++i) {
    const ivec2 at(i % 144, i / 144);
    const ivec2 inside = glm::min(at % 48, 47 - at % 48);
    const int tolerance = std::min(inside.x, inside.y) == 0 ? 25 : 1;
    ASSERT_NEAR(brightness(image, at.x, at.y), tones[(at.x / 48 + at.y / 48) % 2], tolerance) << i;
  }
}

TEST(Picture, ShowsNormalMapsBiomesAndOverlays) {
  const auto leaning = [](std::uint8_t red) {
    return std::make_shared<Texture>(Texture{.colour = {ivec2(1), {{128, 128, 128, 128}}},
                                             .normals = {ivec2(1), {{red, 128, 230, 0}}}});
  };
  const Look look{.materials = {{.texture = leaning(90)}, {.texture = leaning(166)}},
                  .overlays = {{.colour = {0.9F, 0.05F, 0.05F}}}};
  Surface surface = Patch().surface();
  add_biome(surface, 0, [](vec3 at) { return 2.5F - at.x; });
  add_biome(surface, 1, [](vec3 at) { return at.x - 1.5F; });
  add_overlay(surface, 0, [](vec3 at) { return at.z - 1.5F; });
  const Image image = picture_of(surface, from_above(4), look);
  EXPECT_GT(brightness(image, 2, 2), brightness(image, 14, 2) + 20) << "the sun is to the west";
  EXPECT_FALSE(is_red(pixel(image, 2, 2)));
  EXPECT_TRUE(is_red(pixel(image, 2, 14)));
}

/// Level water at y = 2.5 over the western half of `ground(16, 16)`.
Surface pool(float depth) {
  Surface water{.part = Part::water};
  add_face(water, Cell(0, 2, 0),
           std::array<vec3, 4>{
               {{-0.5, 2.5, -0.5}, {-0.5, 2.5, 15.5}, {7.5, 2.5, 15.5}, {7.5, 2.5, -0.5}}});
  water.depths.assign(4, depth);
  return water;
}

Image picture_of_all(const std::vector<Surface>& surfaces, const PictureOptions& options,
                     const Look& look = red_look()) {
  return render(surfaces, {}, look, options).value();
}

TEST(Water, FacesDecideWhatIsWetAndTheBackdropOnlyCarriesItOn) {
  PictureOptions options = from_above(2);
  options.width = 48;
  const Image dry = picture_of_all({ground(16, 16)}, options);
  const Image open = picture_of_all({ground(16, 16), pool(2.0F)}, options);
  EXPECT_EQ(pixel(open, 32, 16), pixel(dry, 32, 16)) << "a pit below sea level";
  EXPECT_LT(pixel(open, 18, 16).r, pixel(dry, 18, 16).r - 40);
  EXPECT_LT(pixel(open, 2, 16).r, pixel(dry, 2, 16).r - 20) << "open sea, not the slate backdrop";

  Surface pond = pool(2.0F);
  for (vec3& corner : pond.positions) corner.z = std::min(corner.z, 3.5F);
  EXPECT_EQ(pixel(picture_of_all({ground(16, 16), pond}, options), 2, 16), pixel(dry, 2, 16));

  Surface wall = ground(1, 1);
  wall.part = Part::wall;
  options.sea_level = 2.5;
  const Image walled = picture_of_all({ground(16, 16), pool(2.0F), wall}, options);
  EXPECT_EQ(pixel(walled, 2, 16), pixel(dry, 2, 16));
  EXPECT_GT(pixel(walled, 18, 16).r, pixel(walled, 18, 16).g / 2) << "the bed shows through";
}

TEST(Water, GoesFromTheShallowColourToTheDeepOnLevelAndCutFaces) {
  Surface wall = ground(16, 16);
  wall.part = Part::wall;
  const Look look{
      .water = {.shallow = {0.1F, 0.9F, 0.1F}, .deep = {0.1F, 0.1F, 0.9F}, .clarity = 2.0F}};
  const auto over = [&](float depth) {
    return pixel(picture_of_all({wall, pool(depth)}, from_above(1), look), 4, 8);
  };
  const ivec3 shallow = over(0.1F);
  const ivec3 deep = over(5.0F);
  EXPECT_GT(shallow.g, 2 * shallow.b);
  EXPECT_GT(deep.b, 2 * deep.g);

  Surface cut{.part = Part::water};
  add_face(cut, Cell(0),
           std::array<vec3, 4>{
               {{-0.5, 0.5, 15.5}, {15.5, 0.5, 15.5}, {15.5, 9, 15.5}, {-0.5, 9, 15.5}}});
  cut.depths.assign(4, 8.5F);
  const ivec3 side =
      pixel(picture_of_all({wall, cut}, {.width = 16, .height = 16, .azimuth = 180, .elevation = 0},
                           look),
            8, 8);
  EXPECT_GT(side.b, 2 * side.g);
}

}  // namespace
}  // namespace tilescape::test
