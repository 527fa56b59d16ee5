#include <cstring>
#include <memory>

// Private to this file, so that it cannot clash with a game's own copy.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#include <stb_image.h>

#include "decoders.hpp"

namespace tilescape::textures {

Result<Texels> decode_jpeg(std::string_view bytes) {
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto length = static_cast<int>(bytes.size());
  ivec2 size{0};
  // Where the header cannot be read, decoding fails at once too, and gives the better reason.
  stbi_info_from_memory(data, length, &size.x, &size.y, nullptr);
  if (const auto fits = require_small_enough(size.x, size.y); !fits) return fail(fits.error());

  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(data, length, &size.x, &size.y, nullptr, STBI_rgb_alpha),
      stbi_image_free);
  if (!pixels) return damaged("JPEG", stbi_failure_reason());
  Texels texels{size, std::vector<Texel>(static_cast<std::size_t>(size.x) * size.y)};
  std::memcpy(texels.values.data(), pixels.get(), texels.values.size() * sizeof(Texel));
  return texels;
}

}  // namespace tilescape::textures
