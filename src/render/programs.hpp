#pragma once

#include <optional>

#include "gl.hpp"

namespace tilescape::drawing {

/// Each is described at the top of the shader that it is named for.
struct Programs {
  gl::Program depth_only;
  gl::Program daylight;
  gl::Program land;
  gl::Program shore;
  gl::Program plain_terrain;
  gl::Program water;
  gl::Program light;
  gl::Program light_with_sea;
  gl::Program resolve;
  /// The largest by far, and plain looks do without it.
  std::optional<gl::Program> terrain;

  [[nodiscard]] static Result<Programs> link();

  /// Links `terrain`, unless that has been done.
  [[nodiscard]] Result<> link_terrain();
};

}  // namespace tilescape::drawing
