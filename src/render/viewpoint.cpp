#include "viewpoint.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

namespace tilescape::drawing {

Viewpoint::Viewpoint(const Shot& shot, const Scene& scene)
    : size_(shot.size), flat_(shot.camera.flat_height.has_value()) {
  const Camera& camera = shot.camera;
  const double half_height = flat_ ? *camera.flat_height / scene.voxel() / 2
                                   : std::tan(glm::radians(camera.field_of_view) / 2);
  half_ = size_ / size_.y * half_height;
  view_ = glm::translate(glm::lookAt(dvec3(0.0), camera.forward, camera.up),
                         -scene.from_metres(camera.eye));
  const Bounds seen = scene.bounds(view_);
  near_ = std::max(-seen.max.z - 1.0, 0.1);
  far_ = std::max(-seen.min.z, near_) + 1.0;
}

glm::dmat4 Viewpoint::to_clip(dvec2 jitter) const {
  const dvec2 min = half_ * (2.0 * jitter / size_ - 1.0) * (flat_ ? 1.0 : near_);
  const dvec2 max = half_ * (2.0 * jitter / size_ + 1.0) * (flat_ ? 1.0 : near_);
  return (flat_ ? glm::ortho(min.x, max.x, min.y, max.y, near_, far_)
                : glm::frustum(min.x, max.x, min.y, max.y, near_, far_)) *
         view_;
}

void Viewpoint::apply(const gl::Program& program, dvec2 jitter) const {
  program.set("from_view", glm::mat4(glm::inverse(view_)));
  program.set("half_view", vec2(half_));
  program.set("perspective", flat_ ? 0.0 : 1.0);
  program.set("depth_range", vec2(near_, far_));
  program.set("pixel", vec2(2.0 / size_));
  program.set("jitter", vec2(jitter));
}

}  // namespace tilescape::drawing
