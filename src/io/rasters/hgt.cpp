// SRTM survey tiles: big-endian 16-bit metres with no header, placed by their names.

#include <regex>

#include "raw_layout.hpp"
#include "text.hpp"

namespace tilescape::rasters {
namespace {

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
  Raster raster{.format = "SRTM tile",
                .size = *size,
                .samples = decode_rows(source.bytes, layout, 0, size->y)};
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
