#pragma once

#include "programs.hpp"
#include "shadow_maps.hpp"

namespace tilescape::drawing {

/// What `sea.glsl` needs to know of the terrain: a map of the shore at one level.
class Sea {
 public:
  /// `level` is in metres.
  Sea(const Scene& scene, const Programs& programs, const ShadowMaps& sky, double level);

  [[nodiscard]] double level() const { return level_; }

  /// Sets the uniforms of `sea.glsl`.
  void apply(const gl::Program& program, int unit) const;

 private:
  double level_;
  /// The level in scene space.
  double height_;
  Bounds terrain_;
  /// The x and z of the map's first corner, then its size along each.
  glm::vec4 area_;
  gl::Target shore_;
};

}  // namespace tilescape::drawing
