#pragma once

#include "atlas/layout.hpp"

/// What a look asks of an atlas, and what the user allows it.
namespace tilescape::meshes {

/// Whether it has textures or overlays. Blends of plain colours need only coloured vertices.
[[nodiscard]] bool needs_atlas(const Look& look);

/// `texture_size` is that of `MeshWriterOptions`, and not 0.
[[nodiscard]] Budget budget_for(const Look& look, int texture_size);

/// The height, in grid units, below which the sea among `surfaces` hides most of its bed.
[[nodiscard]] double murk_of(std::span<const Surface> surfaces, const WaterLook& water,
                             const Grid& grid);

/// How much of an outline's darkness to paint into an atlas, from 0 to 1. Where texels are too few
/// to keep the line crisp, the rest is left to a texture of its own.
[[nodiscard]] float painted_outline(float density);

}  // namespace tilescape::meshes
