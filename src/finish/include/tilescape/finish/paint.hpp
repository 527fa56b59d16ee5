#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tilescape/field/sampler.hpp"
#include "tilescape/store/block.hpp"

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
  /// A buried voxel, which only digging or the wall lays bare, has no slope and meets no range.
  std::optional<Interval> slope;
  std::vector<FieldCondition> conditions;
  /// The biomes in which it applies, by number; all of them if empty.
  std::vector<std::uint16_t> biomes;
};

/// Gives each of `voxels` the material of the first rule that it meets, or of the last rule if it
/// meets none; with no rules, material 0. `block` must hold the unedited densities at their centres
/// and their neighbours'. `buried` has a flag for each, or is empty if none is.
void choose_materials(std::span<const PaintRule> rules, const Grid& grid, const Block& block,
                      std::span<const Cell> voxels, std::span<const bool> buried,
                      std::span<MaterialId> out, Sampler& sampler);

}  // namespace tilescape
