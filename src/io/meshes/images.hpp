#pragma once

#include <array>
#include <vector>

#include "tilescape/core/buffer.hpp"
#include "tilescape/core/error.hpp"
#include "tilescape/surface/material.hpp"

namespace tilescape::meshes {

/// As in `render`: how far a tile's outline reaches into it, in cells, and the share of the light
/// that it takes.
inline constexpr float outline_width = 0.03F;
inline constexpr float outline_darkness = 0.54F;

using Rgb = std::array<std::uint8_t, 3>;
using ImageBytes = std::vector<std::byte>;

/// A PNG of one white tile with a darker border, to multiply a colour.
[[nodiscard]] ImageBytes outline_png();

/// The same line where the colour is taken, as occlusion, roughness and metalness. Occlusion dims
/// it in ambient light, and rough metal gives back less than half of the sun.
[[nodiscard]] ImageBytes outline_shadow_png();

/// A PNG of one row: the water's colour and opacity at each depth down to `deepest_water`.
[[nodiscard]] ImageBytes water_png(const WaterLook& water);

/// Colour is kept for every texel, so no square of 8 x 8 affects another.
[[nodiscard]] Result<ImageBytes> encode_jpeg(const Buffer<Rgb>& texels, ivec2 size);

}  // namespace tilescape::meshes
