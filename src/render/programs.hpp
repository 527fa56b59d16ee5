#pragma once

#include "gl.hpp"

namespace tilescape::drawing {

/// Each is described at the top of the shader that it is named for.
struct Programs {
  gl::Program depth_only;
  gl::Program daylight;
  gl::Program land;
  gl::Program shore;
  gl::Program plain_terrain;
  gl::Program terrain;
  gl::Program water;
  gl::Program light;
  gl::Program light_with_sea;
  gl::Program resolve;

  [[nodiscard]] static Result<Programs> link();
};

}  // namespace tilescape::drawing
