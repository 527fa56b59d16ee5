#pragma once

#include <span>

#include "tilescape/field/biome_reader.hpp"
#include "tilescape/grid/grid.hpp"
#include "tilescape/surface/blend.hpp"
#include "tilescape/surface/material.hpp"

namespace tilescape {

/// Replaces `out` with the weights at `positions`, which are in grid units from the centre of
/// `origin`. It leaves `biome_materials` empty. `biomes` may be null.
void weigh_vertices(const Biomes* biomes, std::span<const Overlay> overlays, const Grid& grid,
                    Cell origin, std::span<const vec3> positions, Blend& out, BiomeReader& reader,
                    Sampler& sampler);

}  // namespace tilescape
