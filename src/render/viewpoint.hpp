#pragma once

#include "scene.hpp"
#include "tilescape/render/camera.hpp"

namespace tilescape::drawing {

/// A shot in scene space, with a depth range that just holds the scene.
class Viewpoint {
 public:
  Viewpoint(const Shot& shot, const Scene& scene);

  /// From scene space to clip space, for samples `jitter` pixels from the pixels' centres.
  [[nodiscard]] glm::dmat4 to_clip(dvec2 jitter) const;

  /// Sets the uniforms from which `light.frag` finds each sample's ray.
  void apply(const gl::Program& program, dvec2 jitter) const;

 private:
  dvec2 size_;
  bool flat_;
  /// Half of the picture's width and height: in voxels if flat, or else at a depth of 1.
  dvec2 half_;
  glm::dmat4 view_;
  double near_;
  double far_;
};

}  // namespace tilescape::drawing
