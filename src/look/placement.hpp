#pragma once

#include "tilescape/surface/surface.hpp"

namespace tilescape::look {

/// Takes a surface from grid units to voxels from a whole-numbered point, as textures need it.
struct Placement {
  Placement(const Surface& surface, const Grid& grid) : stretch(grid.scale() / grid.voxel()) {
    const dvec3 origin = grid.centre(surface.origin) * (grid.scale() / grid.voxel());
    anchor = glm::floor(origin);
    offset = origin - dvec3(anchor);
  }

  [[nodiscard]] vec3 position(vec3 in_grid_units) const { return in_grid_units * stretch + offset; }

  /// Up, if it has no length.
  [[nodiscard]] vec3 normal(vec3 in_grid_units) const {
    const vec3 facing = in_grid_units / stretch;
    return glm::dot(facing, facing) > 1e-12F ? glm::normalize(facing) : vec3(0.0F, 1.0F, 0.0F);
  }

  vec3 stretch;
  ivec3 anchor;
  vec3 offset;
};

}  // namespace tilescape::look
