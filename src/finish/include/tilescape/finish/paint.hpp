#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tilescape/field/sampler.hpp"
#include "tilescape/store/block.hpp"
#include "tilescape/surface/surface.hpp"

namespace tilescape {

/// Holds where a field, read at a voxel's centre, lies in a range. For height, the field is
/// `fields::coordinate(1)`; for depth, it is `fields::ground` of the terrain's height.
struct FieldCondition {
  FieldPtr field;
  Interval range;
};

/// Gives its material to the voxels that meet all of its conditions.
struct PaintRule {
  MaterialId material = 0;
  /// Degrees, from the density's gradient at the voxel: 0 is level ground, 90 a cliff, 180 a roof.
  /// A voxel that only the wall lays bare has no slope, and meets no range.
  std::optional<Interval> slope;
  std::vector<FieldCondition> conditions;
};

/// Gives each face the material of its owner voxel: that of the first rule that the voxel meets,
/// or of the last rule if it meets none. So do the wall's floor and ceiling, whose faces each cover
/// many voxels. With no rules, faces keep their materials.
/// `block` must hold the densities at the centres of the owners and of their neighbours.
void paint(std::span<const PaintRule> rules, const Grid& grid, const Block& block, Surface& surface,
           Sampler& sampler);

}  // namespace tilescape
