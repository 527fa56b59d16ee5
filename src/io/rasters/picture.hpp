#pragma once

#include "raster.hpp"
#include "tilescape/core/buffer.hpp"

namespace tilescape::rasters {

/// Pixels of grey, grey and alpha, RGB or RGBA.
struct Picture {
  std::string format;
  ivec2 size{0};
  int channels = 1;
  /// 255 or 65,535.
  int white = 255;
  /// Pixel after pixel.
  Buffer<std::uint16_t> values;
};

/// Finds the heights in a picture: its greys, its one channel in use, or what its colours encode.
/// A pixel that is wholly transparent is a void.
[[nodiscard]] Result<Raster> heights_of(const Picture& picture,
                                        std::optional<HeightEncoding> encoding);

}  // namespace tilescape::rasters
