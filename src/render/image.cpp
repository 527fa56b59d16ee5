#include "tilescape/render/image.hpp"

#include <png.h>

namespace tilescape {

Result<std::string> encode_png(const Image& image) {
  if (image.width < 1 || image.height < 1 ||
      image.rgb.size() != std::uint64_t{3} * image.width * image.height) {
    return fail("cannot make a PNG of {} x {} pixels from {} bytes", image.width, image.height,
                image.rgb.size());
  }
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(image.width),
                .height = static_cast<png_uint_32>(image.height),
                .format = PNG_FORMAT_RGB};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (!png_image_write_to_memory(&png, bytes.data(), &size, 0, image.rgb.data(), 0, nullptr)) {
    return fail("cannot make a PNG: {}", png.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace tilescape
