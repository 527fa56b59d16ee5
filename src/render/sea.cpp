#include "sea.hpp"

#include <algorithm>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace tilescape::drawing {
namespace {

/// In voxels. Ground at sea level exactly, as the sea is in a survey, lies under the water.
constexpr double lift = 0.04;
/// Open water round the terrain, in voxels, for the surf to fade out in.
constexpr double margin = 8.0;

glm::vec4 area_of(const Bounds& box) {
  return {box.min.x - margin, box.min.z - margin, box.size().x + 2 * margin,
          box.size().z + 2 * margin};
}

}  // namespace

Sea::Sea(const Scene& scene, const Programs& programs, const ShadowMaps& sky, double level)
    : level_(level),
      height_(scene.from_metres(dvec3(level)).y + lift),
      terrain_(scene.bounds()),
      area_(area_of(terrain_)),
      shore_(ivec2(glm::min(vec2(area_.z, area_.w) * 4.0F, 1024.0F)), {GL_RGBA8}) {
  const gl::Target land(shore_.size(), {GL_RGBA8, GL_DEPTH_COMPONENT32F});
  land.bind();
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  programs.land.use();
  const dvec3 corner(area_.x, height_, area_.y);
  const double reach = std::max(terrain_.max.y - height_, 0.0) + 1.0;
  scene.draw(programs.land, glm::ortho<double>(0.0, area_.z, 0.0, area_.w, 0.0, reach) *
                                glm::lookAt(corner, corner + dvec3(0, 1, 0), dvec3(0, 0, 1)));

  shore_.bind();
  programs.shore.use();
  programs.shore.set_texture("land", 0, land.texture(0));
  programs.shore.set("area", area_);
  programs.shore.set("sea_height", height_);
  sky.apply(programs.shore, 1);
  gl::cover_viewport();
}

void Sea::apply(const gl::Program& program, int unit) const {
  program.set_texture("shore_map", unit, shore_.texture(0));
  program.set("shore_area", area_);
  program.set("sea_height", height_);
  program.set("terrain_min", vec3(terrain_.min));
  program.set("terrain_max", vec3(terrain_.max));
}

}  // namespace tilescape::drawing
