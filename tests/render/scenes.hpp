#pragma once

#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "tilescape/render/picture.hpp"

/// Scenes built by hand, with no mesher, so that what a picture should show can be worked out.
namespace tilescape::test {

/// Adds a convex polygon with counter-clockwise corners.
inline void add_face(Surface& surface, Cell owner, std::span<const vec3> corners,
                     MaterialId material = 0) {
  const auto first = static_cast<std::uint32_t>(surface.positions.size());
  surface.faces.push_back({.first_index = static_cast<std::uint32_t>(surface.indices.size()),
                           .owner = owner,
                           .corners = static_cast<std::uint8_t>(corners.size()),
                           .material = material});
  for (const vec3 corner : corners) surface.positions.push_back(corner);
  for (std::uint32_t i = 2; i < corners.size(); ++i) {
    for (const std::uint32_t index : {0U, i - 1, i}) surface.indices.push_back(first + index);
  }
  surface.normals.resize(surface.positions.size(), face_normal(surface, surface.faces.back()));
}

/// The cube faces between solid and air in the first `size` cells. Smooth shading keeps the tiles'
/// tints and outlines out of the way.
inline Surface cubes(Cell size, const std::function<bool(Cell)>& solid,
                     Shading shading = Shading::smooth) {
  Surface surface{.shading = shading};
  for (int i = 0; i < size.x * size.y * size.z; ++i) {
    const Cell cell(i % size.x, i / size.x % size.y, i / size.x / size.y);
    for (int side = 0; side < 6 && solid(cell); ++side) {
      vec3 out(0.0F);
      vec3 u(0.0F);
      out[side / 2] = side % 2 == 0 ? 1.0F : -1.0F;
      u[(side / 2 + 1) % 3] = 0.5F;
      const vec3 v = glm::cross(out, u);
      const vec3 middle = vec3(cell) + out / 2.0F;
      if (solid(cell + Cell(out))) continue;
      add_face(surface, cell,
               std::array{middle - u - v, middle + u - v, middle + u + v, middle - u + v});
    }
  }
  return surface;
}

/// Level ground at y = 0.5.
inline Surface ground(int width, int depth, Shading shading = Shading::smooth) {
  return cubes({width, 1, depth}, [](Cell cell) { return cell.y <= 0; }, shading);
}

/// 16 x 16 cells of ground, with a wall 4 high on it from x = 3.5 to 4.5.
inline Surface walled_ground() {
  return cubes({16, 5, 16}, [](Cell cell) { return cell.y <= (cell.x == 4 ? 4 : 0); });
}

inline PictureOptions from_above(int tile_pixels) {
  return {.view = View::top, .tile_pixels = tile_pixels};
}

inline Image picture_of(const Surface& surface, const PictureOptions& options,
                        const Look& look = {}, const Grid& grid = {}) {
  const auto image = render(std::span(&surface, 1), grid, look, options);
  EXPECT_TRUE(image) << image.error().message;
  return image.value();
}

inline ivec3 pixel(const Image& image, int x, int y) {
  const std::size_t at = std::size_t{3} * (y * image.width + x);
  return {image.rgb.at(at), image.rgb.at(at + 1), image.rgb.at(at + 2)};
}

inline int brightness(const Image& image, int x, int y) {
  const ivec3 colour = pixel(image, x, y);
  return (colour.r + colour.g + colour.b) / 3;
}

inline bool is_red(ivec3 colour) {
  return colour.r > colour.b && colour.r > 2 * colour.g;
}

inline Look red_look() {
  return {.materials = {{.name = "red", .colour = {0.9F, 0.05F, 0.05F}}}};
}

}  // namespace tilescape::test
