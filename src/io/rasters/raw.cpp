// Files with no header: SRTM's .hgt, and the .raw, .r16 and .r32 of game engines.

#include <algorithm>
#include <bit>
#include <cmath>
#include <regex>

#include "raster.hpp"
#include "text.hpp"
#include "tilescape/io/files.hpp"

namespace tilescape::rasters {
namespace {

enum class Type { byte, unsigned16, signed16, float32 };

/// One way to read a file's bytes.
struct Layout {
  ivec2 size;
  Type type;
  ByteOrder order;
};

std::size_t bytes_in(Type type) {
  if (type == Type::byte) return 1;
  return type == Type::float32 ? 4 : 2;
}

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

std::vector<float> read_rows(std::string_view bytes, const Layout& layout, int first, int count) {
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

/// Misread bytes make floats that are huge or minute, and signed heights that no planet has.
bool is_plausible(float sample, Type type) {
  const float size = std::abs(sample);
  if (type == Type::signed16) return size < 22000.0F;
  return size == 0.0F || (size > 1e-20F && size < 1e9F);
}

/// How much neighbours differ, over how much all samples do: near 0 for ground, about 1 for noise,
/// and more where the values themselves are implausible.
double roughness(std::string_view bytes, const Layout& layout) {
  constexpr int most_bands = 128;
  double steps = 0.0;
  std::vector<float> seen;
  for (int row = 0; row < layout.size.y; row += layout.size.y / most_bands + 1) {
    const auto band = read_rows(bytes, layout, row, std::min(2, layout.size.y - row));
    const auto top = std::span(band).first(layout.size.x);
    steps += (mean_step(top) + mean_step(band, top.size())) * layout.size.x / 2;
    std::ranges::remove_copy_if(top, std::back_inserter(seen), is_void);
  }
  constexpr double hopeless = 1000.0;
  if (seen.empty()) return hopeless;
  double mean = 0.0;
  for (const float sample : seen) mean += sample;
  mean /= static_cast<double>(seen.size());
  double spread = 0.0;
  double implausible = 0.0;
  for (const float sample : seen) {
    spread += std::abs(sample - mean);
    implausible += is_plausible(sample, layout.type) ? 0.0 : hopeless;
  }
  return (spread > 0.0 ? steps / spread : 0.0) + implausible / static_cast<double>(seen.size());
}

std::string describe(const Layout& layout) {
  if (layout.type == Type::byte) return "8-bit";
  return fmt::format("{}-endian {}{}", layout.order == ByteOrder::big ? "big" : "little",
                     layout.type == Type::signed16 ? "signed " : "",
                     layout.type == Type::float32 ? "float32" : "16-bit");
}

std::optional<ivec2> square_of(std::size_t bytes, std::size_t sample_bytes) {
  const auto side = std::lround(std::sqrt(static_cast<double>(bytes) / sample_bytes));
  const ivec2 size(static_cast<int>(side));
  return side > 0 && sample_count(size) * sample_bytes == bytes ? std::optional(size)
                                                                : std::nullopt;
}

std::optional<ivec2> size_in_name(const std::string& name) {
  std::smatch match;
  if (!std::regex_search(name, match, std::regex(R"((?:^|\D)(\d{1,9})[xX](\d{1,9})(?!\d))"))) {
    return std::nullopt;
  }
  return ivec2(std::stoi(match[1]), std::stoi(match[2]));
}

std::vector<Type> types_of(const std::string& name) {
  const std::string extension = extension_of(from_utf8(name));
  if (extension == ".r32") return {Type::float32};
  if (extension == ".r16") return {Type::unsigned16, Type::signed16};
  return {Type::unsigned16, Type::signed16, Type::byte, Type::float32};
}

/// The layouts that use every byte, the more usual first.
std::vector<Layout> layouts_of(const Source& source, std::optional<ivec2> size,
                               std::optional<ByteOrder> only_order) {
  std::vector<Layout> layouts;
  for (const Type type : types_of(source.name)) {
    const auto shape = size ? size : square_of(source.bytes.size(), bytes_in(type));
    if (!shape || sample_count(*shape) * bytes_in(type) != source.bytes.size()) continue;
    layouts.push_back({*shape, type, only_order.value_or(ByteOrder::little)});
    if (!only_order && type != Type::byte) layouts.push_back({*shape, type, ByteOrder::big});
  }
  return layouts;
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

/// The layout that makes the smoothest ground.
Layout choose(std::string_view bytes, const std::vector<Layout>& layouts, Notes& notes) {
  std::vector<double> scores;
  for (const Layout& layout : layouts) {
    const bool unusual = layout.type == Type::signed16;
    scores.push_back(roughness(bytes, layout) * (unusual ? 2.0 : 1.0) *
                     (layout.order == ByteOrder::big ? 1.05 : 1.0));
  }
  const auto best = std::ranges::min_element(scores) - scores.begin();
  const Layout& chosen = layouts[best];
  bool doubtful = false;
  for (std::size_t i = 0; i < layouts.size(); ++i) {
    doubtful = doubtful || (layouts[i].order != chosen.order && scores[i] <= 2 * scores[best]);
  }
  if (doubtful) {
    notes.push_back(fmt::format(
        "The byte order is in doubt, and is taken as {}; set it with --byte-order little or big",
        describe(chosen)));
  } else if (best != 0) {
    notes.push_back(fmt::format("The samples are taken as {}, which makes the smoothest ground",
                                describe(chosen)));
  }
  const Layout turned{{chosen.size.y, chosen.size.x}, chosen.type, chosen.order};
  if (std::min(chosen.size.x, chosen.size.y) > 8 && 2 * roughness(bytes, turned) < scores[best]) {
    notes.push_back(fmt::format("The ground would be far smoother with --size {}x{}", turned.size.x,
                                turned.size.y));
  }
  return chosen;
}

/// A tile spans one degree, and shares its rim with its neighbours.
std::optional<ivec2> tile_size(std::size_t bytes) {
  constexpr ivec2 far_north(1801, 3601);
  if (bytes == 2 * sample_count(far_north)) return far_north;
  const auto square = square_of(bytes, 2);
  return square && square->x > 100 && 7200 % (square->x - 1) == 0 ? square : std::nullopt;
}

/// The middle of the tile whose south-west corner a name such as N42E001 gives.
std::optional<dvec2> tile_centre(const std::string& name) {
  const std::string lower = lower_case(name);
  std::smatch match;
  if (!std::regex_search(lower, match, std::regex(R"(([ns])0?([0-8]\d)_?([ew])([01]\d\d))"))) {
    return std::nullopt;
  }
  return 0.5 + dvec2(std::stoi(match[4]) * (match[3] == "w" ? -1 : 1),
                     std::stoi(match[2]) * (match[1] == "s" ? -1 : 1));
}

}  // namespace

Result<Raster> decode_raw(const Source& source, const HeightmapOptions& options) {
  Raster raster;
  const auto size = options.size ? options.size : size_in_name(source.name);
  auto layouts = layouts_of(source, size, options.byte_order);
  // A WxH in a name may be something else, such as a tile's place or its width in kilometres.
  if (layouts.empty() && !options.size && size && sample_count(*size) * 64 < source.bytes.size()) {
    layouts = layouts_of(source, std::nullopt, options.byte_order);
  }
  if (layouts.empty()) return wrong_length(source, size, types_of(source.name).front());
  const Layout layout = choose(source.bytes, layouts, raster.notes);
  if (const auto checked = checked_size(layout.size.x, layout.size.y); !checked) {
    return fail(checked.error());
  }
  if (layout.size != size) {
    raster.notes.push_back(
        fmt::format("The map is taken to be a square of {0} x {0}; if it is "
                    "not, pass --size WxH",
                    layout.size.x));
  }
  raster.format = "raw " + describe(layout);
  raster.size = layout.size;
  raster.samples = read_rows(source.bytes, layout, 0, layout.size.y);
  raster.has_unit = layout.type == Type::float32;
  return raster;
}

Result<Raster> decode_hgt(const Source& source, const HeightmapOptions& options) {
  const auto size = options.size ? options.size : tile_size(source.bytes.size());
  if (!size) {
    return fail(
        "is cut off or not an SRTM tile: it has {} bytes, and a tile has 2884802 (1201 x 1201) or "
        "25934402 (3601 x 3601); fetch it again, or give another shape with --size WxH",
        source.bytes.size());
  }
  if (2 * sample_count(*size) != source.bytes.size()) {
    return wrong_length(source, size, Type::signed16);
  }
  const Layout layout{*size, Type::signed16, options.byte_order.value_or(ByteOrder::big)};
  Raster raster{
      .format = "SRTM tile", .size = *size, .samples = read_rows(source.bytes, layout, 0, size->y)};
  auto centre = tile_centre(source.name);
  if (!centre) centre = tile_centre(source.archive);
  if (!centre && !options.spacing) {
    raster.notes.emplace_back(
        "The name gives no latitude, as N42E001.hgt does, so the tile is as wide as one on the "
        "equator; restore the name or pass --spacing X,Z");
  }
  raster.placement = {.centre = centre.value_or(dvec2(0.0)),
                      .step = dvec2(1.0, -1.0) / dvec2(glm::max(*size - 1, 1)),
                      .crs = Crs{.kind = Crs::Kind::degrees}};
  return raster;
}

}  // namespace tilescape::rasters
