#pragma once

#include <span>
#include <string_view>

#include "tilescape/core/error.hpp"
#include "tilescape/surface/texture.hpp"

namespace tilescape {

/// For level ground: grass, dirt, sand, rock, snow, gravel. For sides: cliff, brick. Ores: gold,
/// copper, iron, coal. Masks for overlays: grit, cracks, stains, earth, moss, flowers.
[[nodiscard]] std::span<const std::string_view> built_in_texture_names();

/// Paints a seamless texture of 8 x 8 tiles, with a height and a normal map, the same on every
/// machine. It takes tens of milliseconds and nothing is cached, so share the result.
[[nodiscard]] Result<TexturePtr> built_in_texture(std::string_view name);

}  // namespace tilescape
