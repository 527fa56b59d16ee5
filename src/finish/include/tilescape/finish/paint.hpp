#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tilescape/field/condition.hpp"
#include "tilescape/field/sampler.hpp"
#include "tilescape/store/block.hpp"

namespace tilescape {

/// Gives its material to the voxels that meet all of its conditions at their centres.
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

/// Likewise for each of `biomes`, from the rules that apply in it, or from the very last rule if
/// none does. `out` takes one whole list after another. The call above is for biome 0.
void choose_materials(std::span<const PaintRule> rules, std::span<const std::uint16_t> biomes,
                      const Grid& grid, const Block& block, std::span<const Cell> voxels,
                      std::span<const bool> buried, std::span<MaterialId> out, Sampler& sampler);

/// Likewise for each of one layer of `cells`, as if level ground lay on top of it: every slope is 0
/// and every depth half a voxel.
void choose_level_materials(std::span<const PaintRule> rules, std::span<const std::uint16_t> biomes,
                            const Grid& grid, const Region& cells, std::span<MaterialId> out,
                            Sampler& sampler);

}  // namespace tilescape
