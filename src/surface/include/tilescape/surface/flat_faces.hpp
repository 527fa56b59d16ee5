#pragma once

#include "tilescape/surface/surface.hpp"

/// What pictures and files must agree on about surfaces that are not smooth.
namespace tilescape {

/// The one normal that lights a face. A fragment has that of its whole tile, however thin it is.
[[nodiscard]] inline vec3 flat_normal(const Surface& surface, const Face& face) {
  return surface.shading == Shading::sliced ? surface.normals[surface.vertex(face, 0)]
                                            : face_normal(surface, face);
}

/// The axis along which a sliced face's square is seen.
[[nodiscard]] inline int axis_across(const Face& face) {
  return face.side == Side::none ? 1 : static_cast<int>(face.side) / 2;
}

}  // namespace tilescape
