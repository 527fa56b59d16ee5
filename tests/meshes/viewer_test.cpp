#include <fmt/format.h>
#include <gtest/gtest.h>
#include <png.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <glm/exponential.hpp>

#include "support/files.hpp"
#include "tilescape/io/mesh_writer.hpp"
#include "tilescape/io/recipes.hpp"
#include "tilescape/render/camera.hpp"
#include "tilescape/render/picture.hpp"
#include "tilescape/world/bake.hpp"
#include "tilescape/world/thread_pool.hpp"

namespace tilescape::test {
namespace {

namespace fs = std::filesystem;

constexpr int width = 800;
constexpr int height = 450;
/// How far round a pixel its surroundings reach.
constexpr int reach = 4;

/// The logarithm of each pixel's sRGB, in which more or less light is only an offset.
using Picture = std::vector<vec3>;

Picture picture_of(std::span<const std::uint8_t> rgb) {
  Picture picture;
  for (std::size_t i = 0; i < rgb.size(); i += 3) {
    picture.push_back(glm::log(vec3(rgb[i], rgb[i + 1], rgb[i + 2]) + 16.0F));
  }
  return picture;
}

Picture read_picture(const fs::path& path) {
  png_image png{.version = PNG_IMAGE_VERSION};
  std::vector<std::uint8_t> rgb(std::size_t{3} * width * height);
  const bool opened = png_image_begin_read_from_file(&png, path.string().c_str()) != 0;
  png.format = PNG_FORMAT_RGB;
  EXPECT_TRUE(opened && PNG_IMAGE_SIZE(png) == rgb.size() &&
              png_image_finish_read(&png, nullptr, rgb.data(), 0, nullptr))
      << path;
  return picture_of(rgb);
}

/// A pixel's surroundings.
struct Patch {
  vec3 mean{0.0F};
  vec3 min{99.0F};
  vec3 max{0.0F};

  Patch(const Picture& picture, int pixel, int radius) {
    for (int y = -radius; y <= radius; ++y) {
      for (int x = -radius; x <= radius; ++x) {
        const vec3 value = picture[pixel + y * width + x];
        mean += value / static_cast<float>((2 * radius + 1) * (2 * radius + 1));
        min = glm::min(min, value);
        max = glm::max(max, value);
      }
    }
  }
};

/// The pixels that have only land round them.
std::vector<int> land_in(const Picture& mask) {
  std::vector<int> land;
  for (int y = reach; y < height - reach; ++y) {
    for (int x = reach; x < width - reach; ++x) {
      if (Patch(mask, y * width + x, reach).min.g > std::log(265.0F)) land.push_back(y * width + x);
    }
  }
  return land;
}

/// How alike two pictures are, in ways that different lighting hardly affects.
struct Likeness {
  /// The correlation of their fine detail.
  double detail = 0.0;
  /// The mean difference in hue and saturation.
  double tint = 0.0;
  /// The share of pixels that stand out from all those near them in the reference.
  double seams = 0.0;

  Likeness(const Picture& shot, const Picture& reference, std::span<const int> land) {
    dvec3 sums(0.0);
    for (const int pixel : land) {
      const vec3 shot_mean = Patch(shot, pixel, reach).mean;
      const vec3 reference_mean = Patch(reference, pixel, reach).mean;
      // Clamping keeps a few strong edges from outweighing the texture between them.
      const double one = std::clamp(shot[pixel].g - shot_mean.g, -0.05F, 0.05F);
      const double other = std::clamp(reference[pixel].g - reference_mean.g, -0.05F, 0.05F);
      sums += dvec3(one * other, one * one, other * other);

      const vec3 offset = shot_mean - reference_mean;
      tint += glm::length(offset - (offset.r + offset.g + offset.b) / 3.0F);

      const Patch near(reference, pixel, 1);
      const vec3 value = shot[pixel] - offset;
      const vec3 beyond = glm::abs(value - glm::clamp(value, near.min, near.max));
      seams += std::max({beyond.r, beyond.g, beyond.b}) > 0.12F ? 1 : 0;
    }
    detail = sums.x / std::sqrt(sums.y * sums.z);
    tint /= static_cast<double>(land.size());
    seams /= static_cast<double>(land.size());
  }
};

std::string list(dvec3 value) {
  return fmt::format("[{},{},{}]", value.x, value.y, value.z);
}

class ThreeJs : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (fs::exists(TILESCAPE_VALIDATOR_DIR "/node_modules/three") && fs::exists(TILESCAPE_CHROMIUM))
      return;
    const char* const remedy = "install chromium, and run `npm ci` in " TILESCAPE_VALIDATOR_DIR;
    if (std::getenv("CI") != nullptr) FAIL() << remedy;
    GTEST_SKIP() << remedy;
  }

  void TearDown() override {
    if (const char* keep = std::getenv("TILESCAPE_KEEP_SHOTS")) {
      fs::remove_all(folder / "profile");
      fs::copy(folder.path(), fs::path(keep) / GetParam(),
               fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    }
  }

  [[nodiscard]] bool shoot(const Camera& camera) const {
    folder.write(
        "shots.json",
        fmt::format(
            R"({{"width":{},"height":{},"eye":{},"forward":{},"up":{},"fieldOfView":{},"shots":[
        {{"name":"baked","file":"baked.glb"}},
        {{"name":"plain","file":"plain.glb"}},
        {{"name":"mask","file":"plain.glb","change":"mask"}},
        {{"name":"flipped","file":"baked.glb","change":"flipped"}},
        {{"name":"unpadded","file":"baked.glb","change":"unpadded"}}]}})",
            width, height, list(camera.eye), list(camera.forward), list(camera.up),
            camera.field_of_view));
    const std::string command =
        fmt::format(R"(node "{}/viewer/shoot.js" "{}" "{}")", TILESCAPE_VALIDATOR_DIR,
                    TILESCAPE_CHROMIUM, folder.path().string());
    return std::system(command.c_str()) == 0;
  }

  TempFolder folder;
};
INSTANTIATE_TEST_SUITE_P(Recipes, ThreeJs, testing::Values("island", "biomes"),
                         [](const auto& each) { return each.param; });

TEST_P(ThreeJs, ShowsTheFileAsRenderDoesAndWouldNotIfItWereWrong) {
  const auto loaded = built_in_recipe(GetParam()).and_then([](std::string_view text) {
    return parse_recipe(text, GetParam());
  });
  ASSERT_TRUE(loaded) << loaded.error().message;
  const Recipe& recipe = loaded->recipe;
  const auto executor = make_thread_pool();
  const std::vector<Surface> surfaces = *bake(recipe, *executor);
  ASSERT_TRUE(write_mesh(folder / "baked.glb", surfaces, recipe.grid, recipe.look, *executor));
  ASSERT_TRUE(write_mesh(folder / "plain.glb", surfaces, recipe.grid, recipe.look, *executor,
                         {.texture_size = 0}));

  // A plain viewer has no shadows, and none show with the sun behind the camera.
  const PictureOptions options{
      .width = width,
      .height = height,
      .azimuth = 168,
      .elevation = 45,
      .zoom = 2.4,
      .sun_azimuth = 168,
      .sun_elevation = 45,
      .sea_level = recipe.sea ? std::optional(recipe.sea->level) : std::nullopt};
  const Result<Image> rendered = render(surfaces, recipe.grid, recipe.look, options);
  ASSERT_TRUE(rendered) << rendered.error().message;
  folder.write("render.png", *encode_png(*rendered));
  ASSERT_TRUE(shoot(frame_terrain(surfaces, recipe.grid, options)->camera));

  const std::vector<int> land = land_in(read_picture(folder / "mask.png"));
  ASSERT_GT(land.size(), width * height / 4);
  const auto likeness = [&](const std::string& name) {
    const Likeness found(read_picture(folder / (name + ".png")), picture_of(rendered->rgb), land);
    fmt::print("{}: detail {:.3f}, tint {:.3f}, seams {:.5f}\n", name, found.detail, found.tint,
               found.seams);
    return found;
  };
  // Each lies between what a right file and a wrong one score.
  constexpr double least_detail = 0.68;
  constexpr double most_tint = 0.07;
  constexpr double most_seams = 0.003;
  const Likeness baked = likeness("baked");
  EXPECT_GT(baked.detail, least_detail);
  EXPECT_LT(baked.tint, most_tint);
  EXPECT_LT(baked.seams, most_seams);
  EXPECT_LT(likeness("plain").detail, least_detail);
  EXPECT_GT(likeness("flipped").tint, most_tint);
  EXPECT_GT(likeness("unpadded").seams, most_seams);
}

}  // namespace
}  // namespace tilescape::test
