#include <algorithm>
#include <set>

#include "render/scenes.hpp"

namespace tilescape::test {
namespace {

/// The pixel that holds a coordinate, in a top view of 8 pixels a tile.
int at(double coordinate) {
  return static_cast<int>((coordinate + 0.5) * 8);
}

TEST(Lighting, AShadowEndsWhereGeometrySaysAndHasASoftEdge) {
  PictureOptions options = from_above(8);
  options.sun_azimuth = 270;
  // A wall 4 high, lit from the west, shades 4 / tan(elevation) to the east of x = 4.5.
  for (const auto& [elevation, end] : {std::pair(45.0, 8.5), std::pair(26.565, 12.5)}) {
    options.sun_elevation = elevation;
    const Image image = picture_of(walled_ground(), options);
    const int shaded = brightness(image, at(end - 0.9), 64);
    const int sunny = brightness(image, at(end + 0.5), 64);
    EXPECT_GT(sunny, shaded + 25);
    EXPECT_NEAR(brightness(image, at(end + 1.5), 64), sunny, 4);
    EXPECT_NEAR(brightness(image, at(end - 1.5), 64), shaded, 4);
    int partly = 0;
    for (int x = at(end - 0.9); x < at(end + 0.5); ++x) {
      const int value = brightness(image, x, 64);
      partly += value > shaded + 4 && value < sunny - 4 ? 1 : 0;
    }
    EXPECT_GE(partly, 2);
  }
}

TEST(Lighting, OpenGroundHasNoAcneEvenUnderALowSun) {
  PictureOptions options = from_above(8);
  options.sun_elevation = 4;
  const Image image = picture_of(ground(16, 16), options);
  std::set<int> values;
  for (int i = 0; i < 128 * 128; ++i) values.insert(brightness(image, i % 128, i / 128));
  EXPECT_LE(*values.rbegin() - *values.begin(), 1);
  // With the sun on the horizon, only the sky is left.
  options.sun_elevation = 0;
  EXPECT_GT(*values.begin(), brightness(picture_of(ground(16, 16), options), 64, 64) + 2);
}

TEST(Lighting, ACreaseIsDarkerThanOpenGroundAndARidgeIsNot) {
  PictureOptions options = from_above(8);
  options.sun_elevation = 90;
  const Image image = picture_of(walled_ground(), options);
  const int open = brightness(picture_of(ground(16, 16), options), 64, 64);
  EXPECT_LT(brightness(image, at(5.2), 64), open - 8);
  EXPECT_NEAR(brightness(image, at(15), 64), open, 3);
  EXPECT_NEAR(brightness(image, at(4), 64), open, 1);
}

TEST(Lighting, ACaveDarkensWithDepth) {
  // Looks north at the back wall of a recess in a cliff that faces away from the sun.
  const auto back_wall = [](int depth) {
    const Surface cliff = cubes({13, 13, 16}, [=](Cell cell) {
      const bool recess = std::abs(cell.x - 6) <= 2 && std::abs(cell.y - 6) <= 2;
      return Region{Cell(0), Cell(13, 13, recess ? 16 - depth : 16)}.contains(cell);
    });
    const PictureOptions options{
        .width = 65, .height = 65, .azimuth = 180, .elevation = 0, .sun_azimuth = 0};
    return brightness(picture_of(cliff, options), 32, 32);
  };
  const int shallow = back_wall(3);
  EXPECT_LT(shallow, back_wall(0) - 10);
  EXPECT_LT(back_wall(14), shallow - 10);
}

TEST(Lighting, SmoothSurfacesUseVertexNormalsAndTilesDoNot) {
  PictureOptions options = from_above(8);
  options.sun_azimuth = 90;
  const auto centre = [&](Shading shading, float lean) {
    Surface surface = ground(3, 3, shading);
    std::ranges::fill(surface.normals, vec3(lean, 0.8F, 0.0F));
    return brightness(picture_of(surface, options), 12, 12);
  };
  EXPECT_GT(centre(Shading::smooth, 0.6F), centre(Shading::smooth, -0.6F) + 40);
  EXPECT_EQ(centre(Shading::tiled, 0.6F), centre(Shading::tiled, -0.6F));
}

TEST(Lighting, BackFacesAreOneQuietToneWhateverTheirMaterial) {
  const Image image = picture_of(ground(8, 8, Shading::tiled),
                                 {.width = 64, .height = 64, .elevation = -90}, red_look());
  for (int x = 22; x < 42; ++x) {
    EXPECT_FALSE(is_red(pixel(image, x, 32)));
    EXPECT_NEAR(brightness(image, x, 32), brightness(image, 32, 32), 1);
  }
}

TEST(Sea, HidesMoreOfTheBedTheDeeperItIsAndLeavesLandDry) {
  const auto bed_under = [](double level) {
    PictureOptions options = from_above(1);
    options.sea_level = level;
    return pixel(picture_of(ground(32, 32), options, red_look()), 16, 16);
  };
  const ivec3 dry = pixel(picture_of(ground(32, 32), from_above(1), red_look()), 16, 16);
  const ivec3 shallow = bed_under(2.0);
  const ivec3 deep = bed_under(30.0);
  EXPECT_EQ(bed_under(0.0), dry);
  EXPECT_EQ(bed_under(0.5), deep) << "ground at sea level exactly is open sea";
  EXPECT_LT(shallow.r, dry.r - 20);
  EXPECT_LT(deep.r, shallow.r - 40);
  EXPECT_GT(deep.b, 2 * deep.r);
}

TEST(Sea, FoamsAtTheShoreOnly) {
  PictureOptions options = from_above(8);
  options.sea_level = 3.0;
  options.sun_azimuth = 90;
  const Image image = picture_of(walled_ground(), options, red_look());
  EXPECT_GT(pixel(image, at(4.7), 64).r, 170);
  EXPECT_GT(pixel(image, at(4.7), 64).g, 170);
  EXPECT_LT(pixel(image, at(12), 64).r, 100);
}

}  // namespace
}  // namespace tilescape::test
