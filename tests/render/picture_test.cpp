#include <png.h>

#include <cmath>
#include <limits>
#include <numbers>
#include <set>

#include "render/scenes.hpp"

namespace tilescape::test {
namespace {

Surface ball(int diameter) {
  return cubes(
      Cell(diameter),
      [=](Cell cell) { return glm::length(vec3(cell * 2 + 1 - diameter)) < float(diameter); },
      Shading::tiled);
}

/// The first and last red pixels on each axis.
std::pair<ivec2, ivec2> red_extent(const Image& image) {
  ivec2 min(image.width, image.height);
  ivec2 max(-1);
  for (int i = 0; i < image.width * image.height; ++i) {
    const ivec2 place(i % image.width, i / image.width);
    if (!is_red(pixel(image, place.x, place.y))) continue;
    min = glm::min(min, place);
    max = glm::max(max, place);
  }
  return {min, max};
}

TEST(Framing, TerrainOfAnyShapeFitsTightlyAndIsCentred) {
  const Surface tower =
      cubes({2, 30, 2}, [](Cell c) { return Region{{}, {2, 30, 2}}.contains(c); });
  for (const Surface& surface : {ball(15), ground(60, 9), tower}) {
    const ivec2 size(160, 100);
    const auto [min, max] = red_extent(picture_of(surface, {size.x, size.y}, red_look()));
    const ivec2 after = size - 1 - max;
    EXPECT_GT(std::min({min.x, min.y, after.x, after.y}), 0);
    const vec2 share = vec2(max - min + 1) / vec2(size);
    EXPECT_GT(std::max(share.x, share.y), 0.88F);
    EXPECT_NEAR(min.x, after.x, 4);
    EXPECT_NEAR(min.y, after.y, 4);
  }
}

TEST(Framing, PlaceAndVoxelSizeDoNotChangeThePicture) {
  Surface surface = walled_ground();
  const Image near = picture_of(surface, {.width = 96});
  surface.origin = {1 << 30, -(1 << 20), -(1 << 24)};
  const Image far = picture_of(surface, {.width = 96}, {}, Grid::square(68.5).value());
  ASSERT_EQ(near.height, 54);
  int different = 0;
  for (std::size_t i = 0; i < near.rgb.size(); ++i) {
    different += std::abs(near.rgb[i] - far.rgb.at(i)) > 1 ? 1 : 0;
  }
  EXPECT_LT(different, 10);
}

TEST(Framing, ZoomMagnifiesAndTheTargetIsInTheMiddle) {
  PictureOptions options{.width = 100, .height = 100, .zoom = 0.25};
  const auto [min, max] = red_extent(picture_of(ball(9), options, red_look()));
  EXPECT_NEAR(max.y - min.y + 1, 93 / 4.0, 3);

  // From the south, level with a target on the ball's east side, the ball ends in the middle.
  options = {.width = 100, .height = 100, .azimuth = 180, .elevation = 0, .zoom = 0.5};
  options.target = dvec3(8.5, 4, 4);
  const auto [left, right] = red_extent(picture_of(ball(9), options, red_look()));
  EXPECT_NEAR(right.x, 49, 1);
  EXPECT_NEAR(left.y + right.y, 99, 2);
}

TEST(Framing, AnEmptyWorldShowsTheSkyAboveTheSea) {
  const auto image =
      render({}, {}, {}, {.width = 64, .height = 64, .elevation = 0, .sea_level = 0});
  ASSERT_TRUE(image) << image.error().message;
  EXPECT_GT(brightness(*image, 32, 28), brightness(*image, 32, 63) + 20);
  EXPECT_TRUE(render({}, {}, {}, from_above(1)));
}

TEST(TopView, HasNorthUpAndTheGivenPixelsATile) {
  Surface surface = ground(7, 5);
  for (Face& face : surface.faces) face.material = surface.owner(face) == Cell(5, 0, 1) ? 0 : 1;
  const Image image = picture_of(surface, from_above(12), red_look(), Grid::square(0.1).value());
  EXPECT_EQ(ivec2(image.width, image.height), ivec2(84, 60));
  EXPECT_EQ(red_extent(image), std::pair(ivec2(60, 12), ivec2(71, 23)));
}

TEST(Tiles, HaveAFineOutlineThatCanBeSwitchedOff) {
  const Surface tiles = ground(4, 4, Shading::tiled);
  const Image lined = picture_of(tiles, from_above(32));
  const Image plain = picture_of(tiles, from_above(32), {.outline = false});
  for (int i = 32; i < 64; ++i) {
    const int darker = brightness(plain, i, 48) - brightness(lined, i, 48);
    if (i == 32 || i == 63) {
      EXPECT_GT(darker, 20);
      EXPECT_LT(brightness(lined, 48, i), brightness(plain, 48, i) - 20);
    } else if (i > 33 && i < 62) {
      EXPECT_EQ(darker, 0);
      EXPECT_EQ(pixel(lined, i, i), pixel(plain, i, i)) << "the diagonal is no edge";
    }
  }
  EXPECT_EQ(picture_of(ground(4, 4), from_above(32)).rgb,
            picture_of(ground(4, 4), from_above(32), {.outline = false}).rgb);
  // Too small to make out, it fades away.
  EXPECT_EQ(picture_of(tiles, from_above(1)).rgb,
            picture_of(tiles, from_above(1), {.outline = false}).rgb);
}

TEST(Tiles, OfThreeToEightCornersAreOutlinedOnEverySideAndNotWithin) {
  for (const int count : {3, 5, 8}) {
    std::vector<vec3> corners;
    for (int i = 0; i < count; ++i) {
      const float angle = 2 * std::numbers::pi_v<float> * float(i) / float(count);
      corners.emplace_back(std::cos(angle) / 2, 0.0F, -std::sin(angle) / 2);
    }
    Surface tile{.shading = Shading::tiled};
    add_face(tile, Cell(0), corners);
    const Image image = picture_of(tile, from_above(200));
    const auto at = [&](vec3 p) {
      return brightness(image, int(100 + 200 * p.x), int(100 + 200 * p.z));
    };
    for (int i = 0; i < count; ++i) {
      const vec3 middle = (corners[i] + corners[(i + 1) % count]) / 2.0F;
      EXPECT_LT(at(middle - glm::normalize(middle) / 140.0F), at(vec3(0.0F)) - 10) << count;
      EXPECT_NEAR(at(middle * 0.8F), at(vec3(0.0F)), 1) << count;
    }
  }
}

TEST(Tiles, DifferSlightlyInShade) {
  const Image image = picture_of(ground(8, 8, Shading::tiled), from_above(8));
  std::set<int> shades;
  for (int i = 0; i < 64; ++i) shades.insert(brightness(image, i % 8 * 8 + 4, i / 8 * 8 + 4));
  EXPECT_GT(shades.size(), 4);
  EXPECT_LT(*shades.rbegin() - *shades.begin(), 20);
}

TEST(Edges, AreBlended) {
  // Four samples a pixel give three steps between the two sides of a slanting edge.
  Surface halves;
  add_face(halves, Cell(0), std::array<vec3, 3>{{{-1, 0, -0.1F}, {0, 0, 9}, {1, 0, 0.1F}}}, 0);
  add_face(halves, Cell(0), std::array<vec3, 3>{{{1, 0, 0.1F}, {0, 0, -9}, {-1, 0, -0.1F}}}, 1);
  const Look look{.materials = {{.colour = vec3(0.0F)}, {.colour = vec3(0.8F)}}};
  const Image image = picture_of(halves, from_above(40), look);
  std::set<int> steps;
  for (int i = 0; i < 40 * 40; ++i) steps.insert(brightness(image, i % 40, i / 40));
  EXPECT_EQ(steps.size(), 5);
}

TEST(Options, OutOfRangeAreRefusedByName) {
  const Surface wide = ground(100, 1);
  const std::vector<std::pair<PictureOptions, std::string>> cases{
      {{.width = 8193}, "width must be from 1 to 8192, not 8193"},
      {{.height = 0}, "height"},
      {{.tile_pixels = 8}, "top view only"},
      {{.elevation = 91}, "elevation"},
      {{.zoom = 0}, "zoom"},
      {{.sea_level = std::numeric_limits<double>::quiet_NaN()}, "sea level"},
      {from_above(82), "8200 x 82 pixels"},
  };
  for (const auto& [options, words] : cases) {
    const auto image = render(std::span(&wide, 1), {}, {}, options);
    ASSERT_FALSE(image) << words;
    EXPECT_NE(image.error().message.find(words), std::string::npos) << image.error().message;
  }
}

TEST(Png, DecodesToTheSamePixels) {
  const Image image{.width = 1, .height = 3, .rgb = {1, 2, 3, 250, 128, 0, 9, 8, 7}};
  const std::string bytes = encode_png(image).value();
  png_image png{.version = PNG_IMAGE_VERSION};
  ASSERT_TRUE(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()));
  ASSERT_EQ(PNG_IMAGE_SIZE(png), 9);
  std::vector<std::uint8_t> pixels(9);
  ASSERT_TRUE(png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr));
  EXPECT_EQ(png.height, 3);
  EXPECT_EQ(pixels, image.rgb);
  EXPECT_FALSE(encode_png({.width = 2, .height = 3, .rgb = pixels}));
}

TEST(Picture, SlicingDoesNotShowOnATile) {
  // One level tile, whole and then as two fragments whose owners are in different layers.
  Surface whole{.shading = Shading::tiled};
  Surface sliced{.shading = Shading::sliced};
  const auto add_strip = [](Surface& surface, int layer, float from, float to) {
    add_face(surface, {0, layer, 0},
             std::array<vec3, 4>{
                 {{from, 0.5, -0.5}, {from, 0.5, 0.5}, {to, 0.5, 0.5}, {to, 0.5, -0.5}}});
    surface.faces.back().side = Side::up;
  };
  add_strip(whole, 0, -0.5F, 0.5F);
  add_strip(sliced, 0, -0.5F, 0.125F);
  add_strip(sliced, 1, 0.125F, 0.5F);
  const Image expected = picture_of(whole, from_above(48));
  const Image found = picture_of(sliced, from_above(48));
  for (int x = 0; x < 48; ++x)
    EXPECT_NEAR(brightness(found, x, 24), brightness(expected, x, 24), 1) << x;
  EXPECT_LT(brightness(found, 0, 24) + 15, brightness(found, 30, 24));
}

}  // namespace
}  // namespace tilescape::test
