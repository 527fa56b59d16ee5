#pragma once

#include "raster.hpp"

namespace tilescape::rasters {

enum class Type { byte, unsigned16, signed16, float32 };

/// One way to read a file's bytes.
struct Layout {
  ivec2 size;
  Type type;
  ByteOrder order;
};

[[nodiscard]] std::size_t bytes_in(Type type);

/// The square that so many bytes make, if they make one.
[[nodiscard]] std::optional<ivec2> square_of(std::size_t bytes, std::size_t sample_bytes);

/// `count` rows from row `first` on. `bytes` fills the layout.
[[nodiscard]] std::vector<float> decode_rows(std::string_view bytes, const Layout& layout,
                                             int first, int count);

/// The error for a file that is not of `size`, or, given none, not a square.
[[nodiscard]] tl::unexpected<Error> wrong_length(const Source& source, std::optional<ivec2> size,
                                                 Type type);

}  // namespace tilescape::rasters
