#include "compare.hpp"
#include "support/scenes.hpp"
#include "tilescape/io/files.hpp"
#include "tilescape/render/camera.hpp"
#include "tilescape/render/picture.hpp"

namespace tilescape::compare {
namespace {

/// A grassy bluff of banded sandstone over a meadow, small enough to read single tiles.
Recipe bluff() {
  using namespace fields;
  const FieldPtr from_summit =
      add(distance_from({-7, -8}), scenes::noise({.seed = 4, .wavelength = 8, .amplitude = 4.5F}));
  const FieldPtr profile =
      curve(from_summit, {{0, 8.2F}, {8, 7.4F}, {10.5F, 6.6F}, {13, 1.8F}, {17, 0.4F}, {27, -1}})
          .value();
  const FieldPtr height =
      add(profile, scenes::noise({.seed = 2, .wavelength = 7, .octaves = 2, .amplitude = 1.9F}));
  const FieldPtr depth = ground(height);
  const auto band = [](MaterialId material, float bottom, float top) {
    return PaintRule{.material = material, .conditions = {{coordinate(1), {bottom, top}}}};
  };
  return {.density = depth,
          .region = {{-10, -4, -10}, {10, 16, 10}},
          .look = {.materials = {{.name = "grass", .colour = {0.45F, 0.60F, 0.28F}},
                                 {.name = "pale rock", .colour = {0.76F, 0.68F, 0.56F}},
                                 {.name = "red rock", .colour = {0.68F, 0.51F, 0.38F}},
                                 {.name = "bedrock", .colour = {0.50F, 0.44F, 0.40F}}}},
          .paint = {{.material = 0, .slope = Interval{0, 46}, .conditions = {{depth, {-9, 1.3F}}}},
                    band(3, -9, -2.5F),
                    band(2, -2.5F, 0.5F),
                    band(2, 2.5F, 4.5F),
                    {.material = 1}}};
}

/// From one place, whatever the bounds of the surfaces.
Result<Image> picture_of(std::span<const Surface> surfaces, const Recipe& recipe) {
  constexpr dvec3 target(-0.5, 0.2, -0.5);
  constexpr double distance = 65.0;
  PictureOptions options{.width = 800,
                         .height = 660,
                         .azimuth = 146,
                         .elevation = 27,
                         .field_of_view = 24,
                         .target = target};
  const auto shot = frame_terrain(surfaces, recipe.grid, options);
  if (!shot) return fail(shot.error());
  options.zoom = glm::distance(shot->camera.eye, target) / distance;
  return render(surfaces, recipe.grid, recipe.look, options);
}

}  // namespace

Result<> draw_panels(const std::filesystem::path& folder, Executor& executor) {
  Recipe recipe = bluff();
  int number = 0;
  for (const auto& [label, mesher] : entrants()) {
    recipe.mesher = mesher;
    recipe.wall = mesher->traits().seals;
    const auto path = folder / fmt::format("{:02}-{}.png", ++number, label);
    const Result<> drawn =
        bake(recipe, executor)
            .and_then([&](const auto& all) { return picture_of(all, recipe); })
            .and_then(encode_png)
            .and_then([&](const std::string& png) { return write_file(path, png); });
    if (!drawn) return drawn;
  }
  return {};
}

}  // namespace tilescape::compare
