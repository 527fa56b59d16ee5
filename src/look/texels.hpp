#pragma once

#include <glm/vec4.hpp>
#include <span>

#include "tilescape/surface/texture.hpp"

namespace tilescape::look {

/// From sRGB.
extern const std::array<float, 256> linear_of_byte;

/// Whether it has texels, and as many as its size says.
[[nodiscard]] bool is_usable(const Texels& texels);

/// The mean linear colour and height; white if it is not usable.
[[nodiscard]] glm::vec4 mean_of(const Texels& colour);

/// What a layer of `LookTables` holds.
enum class Content : std::uint8_t { colours, normals };

/// The side of the layer that would do `texels` justice.
[[nodiscard]] int side_for(const Texels& texels);

/// Fills a layer of `side` with `repeats` copies of `source`.
void fill_layer(const Texels& source, ivec2 repeats, Content content, int side,
                std::span<Texel> layer);

/// Fills a layer of `side` from one of twice that.
void halve_layer(std::span<const Texel> larger, Content content, int side, std::span<Texel> layer);

}  // namespace tilescape::look
