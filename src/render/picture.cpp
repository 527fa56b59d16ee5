#include "tilescape/render/picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "bounds.hpp"
#include "gl.hpp"
#include "parts.hpp"
#include "tilescape/render/headless_context.hpp"
#include "tilescape/render/renderer.hpp"

namespace tilescape {
namespace {

dvec3 sun_of(const PictureOptions& options) {
  // Relief seen from above reads the right way up only when it is lit from the top of the page.
  const double usual = options.view == View::top ? 315.0 : options.azimuth + 76.0;
  return direction_of(options.sun_azimuth.value_or(usual), options.sun_elevation);
}

/// The height of the lowest level water on the rim of terrain with no wall, if half of it is wet.
std::optional<double> open_sea_level(std::span<const Surface> surfaces, const Grid& grid) {
  if (!drawing::has_part(surfaces, Part::water) || drawing::has_part(surfaces, Part::wall))
    return {};
  drawing::Bounds all;
  for (const Surface& surface : surfaces) {
    for (const vec3 position : surface.positions) all.add(grid.to_metres(surface.origin, position));
  }
  std::optional<double> level;
  double wet_metres = 0.0;
  const auto measure = [&](const Surface& surface, const Face& face) {
    const auto corner = [&](unsigned k) {
      return grid.to_metres(surface.origin,
                            surface.positions[surface.vertex(face, k % face.corners)]);
    };
    for (unsigned k = 0; k < face.corners; ++k) {
      const dvec3 middle = (corner(k) + corner(k + 1)) / 2.0;
      const dvec3 inside = glm::min(middle - all.min, all.max - middle);
      // The ground's own rim wavers by up to half a voxel; the next edges of water are further in.
      const dvec3 along = glm::abs(corner(k + 1) - corner(k));
      if ((along.x > along.z ? inside.z : inside.x) >= grid.voxel() / 2) continue;
      wet_metres += along.x + along.z;
      level = std::min(middle.y, level.value_or(middle.y));
    }
  };
  for (const Surface& surface : surfaces) {
    if (surface.part != Part::water) continue;
    for (const Face& face : surface.faces) measure(surface, face);
  }
  const dvec3 size = all.max - all.min;
  return wet_metres >= size.x + size.z ? level : std::nullopt;
}

Image read_pixels(ivec2 size) {
  const std::size_t row = std::size_t{3} * size.x;
  Image image{size.x, size.y, std::vector<std::uint8_t>(row * size.y)};
  for (int y = 0; y < size.y; ++y) {
    glReadPixels(0, size.y - 1 - y, size.x, 1, GL_RGB, GL_UNSIGNED_BYTE, &image.rgb[row * y]);
  }
  return image;
}

}  // namespace

Result<> validate(const PictureOptions& options) {
  struct Limit {
    std::string_view name;
    std::optional<double> value;
    double min;
    double max;
  };
  constexpr double farthest = cell_limit * Grid::largest_voxel;
  const dvec3 target = options.target.value_or(dvec3(0.0));
  const std::array<Limit, 13> limits{{
      {"width", options.width, 1, max_picture_side},
      {"height", options.height, 1, max_picture_side},
      {"tile pixels", options.tile_pixels, 1, max_picture_side},
      {"azimuth", options.azimuth, -360, 360},
      {"elevation", options.elevation, -90, 90},
      {"field of view", options.field_of_view, 1, 120},
      {"zoom", options.zoom, 0.01, 1000},
      {"target x", target.x, -farthest, farthest},
      {"target y", target.y, -farthest, farthest},
      {"target z", target.z, -farthest, farthest},
      {"sun azimuth", options.sun_azimuth, -360, 360},
      {"sun elevation", options.sun_elevation, 0, 90},
      {"sea level", options.sea_level, -farthest, farthest},
  }};
  for (const auto& [name, value, min, max] : limits) {
    if (value && (std::isnan(*value) || *value < min || *value > max)) {
      return fail("the picture's {} must be from {:g} to {:g}, not {}", name, min, max, *value);
    }
  }
  if (options.tile_pixels && options.view != View::top) {
    return fail("tile pixels apply to the top view only; choose that view, or leave them out");
  }
  return {};
}

Result<Image> render(std::span<const Surface> surfaces, const Grid& grid, const Look& look,
                     const PictureOptions& options) {
  if (auto valid = validate(options); !valid) return fail(valid.error());
  PictureOptions settled = options;
  if (!settled.sea_level) settled.sea_level = open_sea_level(surfaces, grid);
  const auto shot = frame_terrain(surfaces, grid, settled);
  if (!shot) return fail(shot.error());

  const auto context = HeadlessContext::create();
  if (!context) return fail(context.error());
  auto renderer = Renderer::create(grid, look);
  if (!renderer) return fail(renderer.error());
  for (const Surface& surface : surfaces) renderer->set(surface);

  const gl::Target picture(shot->size, {GL_RGBA8});
  picture.bind();
  return renderer->draw({.shot = *shot, .sun = sun_of(options), .sea_level = settled.sea_level})
      .map([&] { return read_pixels(shot->size); });
}

}  // namespace tilescape
