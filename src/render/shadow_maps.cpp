#include "shadow_maps.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "tilescape/render/camera.hpp"

namespace tilescape::drawing {
namespace {

/// As in `shadows.glsl`.
constexpr std::size_t most_layers = 48;
constexpr std::size_t fewest_sky_layers = 8;
/// The triangles to draw over all of the sky's layers.
constexpr std::size_t sky_budget = 12'000'000;

glm::dmat4 view_from(dvec3 direction) {
  const dvec3 up = direction.y > 0.999 ? dvec3(0.0, 0.0, -1.0) : dvec3(0.0, 1.0, 0.0);
  return glm::lookAt(dvec3(0.0), -direction, up);
}

/// Makes the bound texture array answer "is this depth lit?", with yes beyond its edges.
void allocate_layers(int side, std::size_t layers) {
  constexpr GLenum array = GL_TEXTURE_2D_ARRAY;
  glTexImage3D(array, 0, GL_DEPTH_COMPONENT32F, side, side, static_cast<GLsizei>(layers), 0,
               GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
  glTexParameteri(array, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(array, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  // A layer has an empty margin, which clamping spreads outwards.
  glTexParameteri(array, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(array, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

}  // namespace

ShadowMaps::ShadowMaps(const Scene& scene, const gl::Program& depth_only,
                       std::span<const dvec3> directions, double density, int longest_side) {
  std::vector<Bounds> boxes;
  double extent = 1.0;
  for (const dvec3 direction : directions) {
    const dvec3 size = boxes.emplace_back(scene.bounds(view_from(direction))).size();
    extent = std::max({extent, size.x, size.y});
  }
  const int side = static_cast<int>(std::clamp<double>(extent * density, 64, longest_side));
  constexpr int margin = 2;
  texel_ = extent / (side - 2 * margin);

  glBindTexture(GL_TEXTURE_2D_ARRAY, texture_);
  allocate_layers(side, directions.size());
  const gl::Target target(ivec2(side), {});
  target.bind();
  glReadBuffer(GL_NONE);
  depth_only.use();
  const glm::dmat4 unit_cube = glm::scale(glm::translate(glm::dmat4(1.0), dvec3(0.5)), dvec3(0.5));
  for (std::size_t layer = 0; layer < directions.size(); ++layer) {
    const dvec3 min = boxes[layer].min - margin * texel_;
    const dvec3 max = boxes[layer].max + margin * texel_;
    const glm::dmat4 to_clip =
        glm::ortho(min.x, max.x, min.y, max.y, -max.z, -min.z) * view_from(directions[layer]);
    to_map_.emplace_back(unit_cube * to_clip);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture_, 0, GLint(layer));
    glClear(GL_DEPTH_BUFFER_BIT);
    scene.draw(depth_only, to_clip);
  }
}

void ShadowMaps::apply(const gl::Program& program, int unit) const {
  program.set_texture("shadow_maps", unit, texture_, GL_TEXTURE_2D_ARRAY);
  program.set("to_shadow_map", to_map_);
  program.set("shadow_layers", static_cast<int>(to_map_.size()));
  program.set("shadow_texel", texel_);
}

ShadowMaps sun_shadows(const Scene& scene, const gl::Program& depth_only, dvec3 sun) {
  return {scene, depth_only, std::span(&sun, 1), 16.0, 4096};
}

ShadowMaps sky_shadows(const Scene& scene, const gl::Program& depth_only) {
  const std::size_t count =
      std::clamp(sky_budget / (scene.triangles() + 1), fewest_sky_layers, most_layers);
  // A Fibonacci spiral: even steps in height give each direction an equal patch of sky.
  constexpr double golden_angle = 137.50776405;
  std::vector<dvec3> directions;
  for (std::size_t i = 0; i < count; ++i) {
    const double height = (double(i) + 0.5) / double(count);
    directions.push_back(direction_of(golden_angle * double(i), glm::degrees(std::asin(height))));
  }
  return {scene, depth_only, directions, 3.0, count > most_layers / 3 ? 640 : 1536};
}

}  // namespace tilescape::drawing
