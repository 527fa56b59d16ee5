#pragma once

#include "scene.hpp"

namespace tilescape::drawing {

/// The scene's depth as seen from some directions, a layer for each, for `shadows.glsl`.
class ShadowMaps {
 public:
  /// `directions` are unit vectors towards the lights. A layer has `density` texels a voxel, or
  /// fewer if it would be over `longest_side`. `depth_only` is the program that draws them.
  ShadowMaps(const Scene& scene, const gl::Program& depth_only, std::span<const dvec3> directions,
             double density, int longest_side);

  /// Sets the uniforms of `shadows.glsl`.
  void apply(const gl::Program& program, int unit) const;

 private:
  gl::Object texture_{gl::Kind::texture};
  /// From scene space to each layer's texture coordinates and depth.
  std::vector<glm::mat4> to_map_;
  /// The size of the largest texel, in voxels.
  double texel_ = 0.0;
};

/// The sun's one layer.
[[nodiscard]] ShadowMaps sun_shadows(const Scene& scene, const gl::Program& depth_only, dvec3 sun);

/// Layers for directions spread evenly over the sky: fewer for a large scene, to bound the work.
[[nodiscard]] ShadowMaps sky_shadows(const Scene& scene, const gl::Program& depth_only);

}  // namespace tilescape::drawing
