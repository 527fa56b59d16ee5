#pragma once

#include <span>
#include <string_view>

#include "tilescape/core/error.hpp"
#include "tilescape/surface/texture.hpp"

namespace tilescape {

/// Texels along each side.
inline constexpr int built_in_texture_side = 512;

/// For level ground: grass, dirt, sand, rock, snow, gravel. For sides: cliff, brick. Ores: gold,
/// copper, iron, coal. Masks for overlays: grit, cracks, stains, earth, moss, flowers.
[[nodiscard]] std::span<const std::string_view> built_in_texture_names();

/// Paints a seamless texture of 8 x 8 tiles, with a height and a normal map, the same on every
/// machine. It takes tens of milliseconds and nothing is cached, so share the result.
[[nodiscard]] Result<TexturePtr> built_in_texture(std::string_view name);

/// The same by its name alone, which costs nothing. It serves in a `Look`, and is painted only when
/// that is drawn or baked. Recipes and saves give these, so a server never paints one.
[[nodiscard]] Result<TexturePtr> unpainted_texture(std::string_view name);

[[nodiscard]] bool is_unpainted(const Texture& texture);

/// The sRGB colour that a texture which `is_unpainted` will average.
[[nodiscard]] vec3 unpainted_colour(const Texture& texture);

/// `texture` itself, unless it is unpainted.
[[nodiscard]] TexturePtr painted(const TexturePtr& texture);

}  // namespace tilescape
