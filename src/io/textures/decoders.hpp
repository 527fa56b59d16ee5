#pragma once

#include <cstdint>
#include <string_view>

#include "tilescape/core/error.hpp"
#include "tilescape/surface/texture.hpp"

namespace tilescape::textures {

/// These give the stored levels in 8 bits, with no gamma or profile applied, as glTF does. Their
/// errors leave the file's name to the caller.
[[nodiscard]] Result<Texels> decode_png(std::string_view bytes);
[[nodiscard]] Result<Texels> decode_jpeg(std::string_view bytes);

[[nodiscard]] inline Result<> require_small_enough(std::int64_t width, std::int64_t height) {
  if (width <= max_texture_side && height <= max_texture_side) return {};
  return fail("is {} x {} pixels, and a texture may be at most {} each way; scale it down", width,
              height, max_texture_side);
}

[[nodiscard]] inline tl::unexpected<Error> damaged(std::string_view format, std::string_view why) {
  return fail("cannot be read as a {} ({}); if it is damaged, save or copy it again", format, why);
}

}  // namespace tilescape::textures
