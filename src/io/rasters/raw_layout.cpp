#include "raw_layout.hpp"

#include <bit>
#include <cmath>

namespace tilescape::rasters {
namespace {

template <class Stored, class Bits>
void convert(const char* bytes, ByteOrder order, std::span<float> out) {
  const auto read = [&](auto shift_of) {
    for (std::size_t i = 0; i < out.size(); ++i) {
      std::uint32_t bits = 0;
      for (std::size_t k = 0; k < sizeof(Bits); ++k) {
        bits |= std::uint32_t{static_cast<std::uint8_t>(bytes[i * sizeof(Bits) + k])}
                << shift_of(k);
      }
      out[i] = static_cast<float>(std::bit_cast<Stored>(static_cast<Bits>(bits)));
    }
  };
  if (order == ByteOrder::little) {
    read([](std::size_t k) { return 8 * k; });
  } else {
    read([](std::size_t k) { return 8 * (sizeof(Bits) - 1 - k); });
  }
}

}  // namespace

std::size_t bytes_in(Type type) {
  if (type == Type::byte) return 1;
  return type == Type::float32 ? 4 : 2;
}

std::optional<ivec2> square_of(std::size_t bytes, std::size_t sample_bytes) {
  const auto side =
      std::lround(std::sqrt(static_cast<double>(bytes) / static_cast<double>(sample_bytes)));
  const ivec2 size(static_cast<int>(side));
  return side > 0 && sample_count(size) * sample_bytes == bytes ? std::optional(size)
                                                                : std::nullopt;
}

std::vector<float> decode_rows(std::string_view bytes, const Layout& layout, int first, int count) {
  std::vector<float> out(sample_count({layout.size.x, count}));
  const char* start = bytes.data() + sample_count({layout.size.x, first}) * bytes_in(layout.type);
  switch (layout.type) {
    case Type::byte:
      convert<std::uint8_t, std::uint8_t>(start, layout.order, out);
      break;
    case Type::unsigned16:
      convert<std::uint16_t, std::uint16_t>(start, layout.order, out);
      break;
    case Type::signed16:
      convert<std::int16_t, std::uint16_t>(start, layout.order, out);
      break;
    case Type::float32:
      convert<float, std::uint32_t>(start, layout.order, out);
      break;
  }
  return out;
}

tl::unexpected<Error> wrong_length(const Source& source, std::optional<ivec2> size, Type type) {
  if (!size) {
    return fail(
        "has {} bytes, which make no square of samples; if it is not cut off, give its columns and "
        "rows with --size WxH",
        source.bytes.size());
  }
  return fail(
      "has {} bytes, and {} x {} samples of {} bits need {}; if it is not cut off, give its "
      "columns and rows with --size WxH",
      source.bytes.size(), size->x, size->y, 8 * bytes_in(type),
      sample_count(*size) * bytes_in(type));
}

}  // namespace tilescape::rasters
