#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tilescape/core/error.hpp"

namespace tilescape {

struct Image {
  int width = 0;
  int height = 0;
  /// Three bytes of sRGB a pixel, in rows from the top, with no padding.
  std::vector<std::uint8_t> rgb;
};

/// The bytes of a PNG file.
[[nodiscard]] Result<std::string> encode_png(const Image& image);

}  // namespace tilescape
