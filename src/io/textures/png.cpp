#include <png.h>

#include <csetjmp>
#include <cstring>
#include <string>

#include "decoders.hpp"

namespace tilescape::textures {
namespace {

/// libpng reports an error by a jump, which runs no destructors, so all state is here. Its
/// simplified reader needs none of this, but applies gamma, which would bend a normal map.
struct Decoder {
  std::string_view unread;
  Result<Texels> result;
  png_structp png = nullptr;
  png_infop info = nullptr;
};

void on_read(png_structp png, png_bytep out, std::size_t count) {
  std::string_view& unread = static_cast<Decoder*>(png_get_io_ptr(png))->unread;
  if (count > unread.size()) png_error(png, "it ends early");
  std::memcpy(out, unread.data(), count);
  unread.remove_prefix(count);
}

void on_error(png_structp png, png_const_charp why) {
  static_cast<Decoder*>(png_get_error_ptr(png))->result = damaged("PNG", why);
  png_longjmp(png, 1);
}

void decode(Decoder& decoder) {
  png_structp png = decoder.png;
  if (setjmp(png_jmpbuf(png)) != 0) return;
  png_read_info(png, decoder.info);
  const ivec2 size(png_get_image_width(png, decoder.info), png_get_image_height(png, decoder.info));
  decoder.result = require_small_enough(size.x, size.y).map([size] {
    return Texels{size, std::vector<Texel>(static_cast<std::size_t>(size.x) * size.y)};
  });
  if (!decoder.result) return;

  png_set_expand(png);
  png_set_scale_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
  const int rows = png_set_interlace_handling(png) * size.y;
  for (int row = 0; row < rows; ++row) {
    png_read_row(png, decoder.result->values[row % size.y * size.x].data(), nullptr);
  }
  png_read_end(png, nullptr);
}

}  // namespace

Result<Texels> decode_png(std::string_view bytes) {
  Decoder decoder{.unread = bytes};
  decoder.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoder, on_error,
                                       [](png_structp, png_const_charp) {});
  decoder.info = png_create_info_struct(decoder.png);
  png_set_read_fn(decoder.png, &decoder, on_read);
  decode(decoder);
  png_destroy_read_struct(&decoder.png, &decoder.info, nullptr);
  return std::move(decoder.result);
}

}  // namespace tilescape::textures
