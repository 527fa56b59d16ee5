#pragma once

#include "gl.hpp"
#include "tilescape/surface/material.hpp"

namespace tilescape::drawing {

/// A look on the GPU.
class LookTextures {
 public:
  void set(const Look& look);

  [[nodiscard]] bool textured() const { return textured_; }

  /// Sets the look's uniforms of `fragment_glsl`, with texture units 0 and 1.
  void apply(const gl::Program& program) const;
  /// Sets those of `sea.glsl`.
  void apply_water(const gl::Program& program, double voxel) const;

 private:
  gl::Object table_{gl::Kind::texture};
  gl::Object layers_{gl::Kind::texture};
  bool textured_ = false;
  bool outline_ = true;
  WaterLook water_;
};

}  // namespace tilescape::drawing
