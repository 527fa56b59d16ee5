#pragma once

#include "crossed_cubes.hpp"
#include "tilescape/surface/surface.hpp"

/// Edits on `planes`.
namespace tilescape::detail {

/// Leaves out the voxels that are dug or placed.
[[nodiscard]] CrossedCubes without_cuts(const Block& block, const CrossedCubes& cubes,
                                        Scratch::Frame& frame);

/// Adds the faces that the cuts lay bare.
void add_plane_cuts(const Block& block, Surface& out, Scratch& scratch);

}  // namespace tilescape::detail
