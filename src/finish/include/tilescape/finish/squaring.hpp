#pragma once

#include <functional>
#include <span>

#include "tilescape/core/scratch.hpp"
#include "tilescape/store/block.hpp"
#include "tilescape/surface/surface.hpp"

namespace tilescape {

/// The least roundness, other than 0, at which the vertices in one cube of samples stay apart.
inline constexpr float least_roundness = 0x1p-8F;

/// Writes the material of each voxel.
using MaterialLookup = std::function<void(std::span<const Cell> voxels, std::span<MaterialId> out)>;

/// Takes each vertex back toward the corner where its voxels meet, as far as the least round of
/// their materials asks. `surface` was meshed from `block`, at a `roundness` above 0.
void square_corners(std::span<const Material> materials, const MaterialLookup& lookup,
                    const Block& block, float roundness, Surface& surface, Scratch& scratch);

}  // namespace tilescape
