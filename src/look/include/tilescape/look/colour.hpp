#pragma once

#include <glm/vec4.hpp>

#include "tilescape/surface/material.hpp"

/// All of these give the same bits on every machine.
namespace tilescape {

/// The sRGB transfer function and its inverse. Values are clamped to 0 to 1, and NaN is 0.
[[nodiscard]] vec3 to_linear(vec3 srgb);
[[nodiscard]] vec3 to_srgb(vec3 linear);

/// The byte that is nearest to a linear value's sRGB. It is quick enough for every texel.
[[nodiscard]] std::uint8_t to_srgb_byte(float linear);

/// In sRGB, what a texture looks like from afar. A material of this colour leaves it untinted.
[[nodiscard]] vec3 mean_colour(const Texture& texture);

/// The linear colour and the opacity of water that is `depth` metres deep.
[[nodiscard]] glm::vec4 water_colour(const WaterLook& water, float depth);

}  // namespace tilescape
