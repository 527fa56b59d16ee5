#include <png.h>

#include <csetjmp>
#include <cstring>

#include "picture.hpp"

namespace tilescape::rasters {
namespace {

/// Reads the stored levels, with no gamma applied: they are heights, not light.
class PngReader {
 public:
  explicit PngReader(std::string_view bytes) : rest_(bytes) {
    png_set_read_fn(png_, this, [](png_structp png, png_bytep out, std::size_t count) {
      std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
      if (count > rest.size()) png_error(png, "it ends early");
      std::memcpy(out, rest.data(), count);
      rest.remove_prefix(count);
    });
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Result<Picture> read() {
    if (!attempt([this] { read_header(); })) return damaged("PNG", error_);
    const auto size =
        checked_size(png_get_image_width(png_, info_), png_get_image_height(png_, info_));
    if (!size) return fail(size.error());
    const bool deep = png_get_bit_depth(png_, info_) == 16;
    Picture picture{.format = deep ? "16-bit PNG" : "PNG",
                    .size = *size,
                    .channels = png_get_channels(png_, info_),
                    .white = deep ? 65535 : 255};

    const std::size_t row_bytes = png_get_rowbytes(png_, info_);
    Buffer<png_byte> bytes(row_bytes * size->y);
    std::vector<png_bytep> rows(size->y);
    for (std::size_t row = 0; row < rows.size(); ++row) rows[row] = &bytes[row * row_bytes];
    const bool whole = attempt([&] {
      png_read_image(png_, rows.data());
      png_read_end(png_, nullptr);
    });
    if (!whole) return damaged("PNG", error_);

    picture.values.resize(sample_count(*size) * picture.channels);
    for (std::size_t i = 0; i < picture.values.size(); ++i) {
      picture.values[i] = deep ? bytes[2 * i] << 8 | bytes[2 * i + 1] : bytes[i];
    }
    return picture;
  }

 private:
  /// libpng reports an error by jumping back here, so `step` must own nothing with a destructor.
  template <class Step>
  bool attempt(const Step& step) {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    step();
    return true;
  }

  void read_header() {
    png_read_info(png_, info_);
    png_set_expand(png_);
    png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
  }

  static void on_error(png_structp png, png_const_charp message) {
    *static_cast<std::string*>(png_get_error_ptr(png)) = message;
    png_longjmp(png, 1);
  }

  static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

  std::string_view rest_;
  std::string error_;
  png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, &error_, on_error, on_warning);
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

Result<Raster> decode_png(const Source& source, const HeightmapOptions& options) {
  const auto picture = PngReader(source.bytes).read();
  if (!picture) return fail(picture.error());
  return heights_of(*picture, options.encoding);
}

}  // namespace tilescape::rasters
