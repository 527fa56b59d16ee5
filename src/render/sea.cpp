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
/// The depth, in voxels, past which the water takes no colour from its bed.
constexpr double shallows = 10.0;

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
  // Looks straight up or down from the sea's surface.
  const auto look = [&](double reach) {
    gl::Target seen(shore_.size(), {GL_RGBA8, GL_DEPTH_COMPONENT32F});
    seen.bind();
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    const dvec3 corner(area_.x, height_, area_.y);
    scene.draw(programs.land, glm::ortho<double>(0.0, area_.z, 0.0, area_.w, 0.0, reach) *
                                  glm::lookAt(corner, corner + dvec3(0, 1, 0), dvec3(0, 0, 1)));
    return seen;
  };
  programs.land.use();
  const gl::Target above = look(std::max(terrain_.max.y - height_, 0.0) + 1.0);
  const gl::Target below = look(-shallows);

  shore_.bind();
  programs.shore.use();
  programs.shore.set_texture("land", 0, above.texture(0));
  programs.shore.set_texture("bed", 1, below.texture(1));
  programs.shore.set("area", area_);
  programs.shore.set("sea_height", height_);
  sky.apply(programs.shore, 2);
  gl::cover_viewport();
}

void Sea::apply(const gl::Program& program, int unit) const {
  program.set_texture("shore_map", unit, shore_.texture(0));
  program.set("shore_area", area_);
  program.set("sea_height", height_);
  program.set("sea_lift", lift);
  program.set("terrain_min", vec3(terrain_.min));
  program.set("terrain_max", vec3(terrain_.max));
}

}  // namespace tilescape::drawing
