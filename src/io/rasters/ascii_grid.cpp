// Esri's ASCII grid: a header of keys and numbers, then the heights from the north-west corner on.

#include <algorithm>
#include <array>
#include <cmath>

#include "raster.hpp"
#include "text.hpp"

namespace tilescape::rasters {
namespace {

using Header = std::map<std::string, double, std::less<>>;

constexpr auto keys =
    std::to_array<std::string_view>({"ncols", "nrows", "xllcorner", "yllcorner", "xllcenter",
                                     "yllcenter", "cellsize", "dx", "dy", "nodata_value"});

/// Empty at the end of the line.
std::string_view take_word(std::string_view& line) {
  const auto is_gap = [](char letter) { return letter == ' ' || letter == '\t' || letter == ';'; };
  const auto first = std::ranges::find_if_not(line, is_gap);
  const auto last = std::find_if(first, line.end(), is_gap);
  line = {last, line.end()};
  return {first, last};
}

/// Leaves `lines` at the first heights. Whatever comes before the first key is a title.
Result<Header> read_header(Lines& lines) {
  Header header;
  NumberReader numbers;
  for (Lines ahead = lines; auto line = ahead.next(); lines = ahead) {
    const std::string key = lower_case(take_word(*line));
    if (std::ranges::find(keys, key) == keys.end()) {
      if (header.empty() || key.empty() || key == "byteorder") continue;
      break;
    }
    const std::string_view word = take_word(*line);
    const auto value = numbers.read(word, ahead.number());
    if (!value || (key != "nodata_value" && !std::isfinite(*value))) {
      return fail("line {}: {} needs a number, and has {}; the file is mistyped or cut off",
                  ahead.number(), key, excerpt(word));
    }
    header[key] = *value;
  }
  if (!header.contains("ncols") || !header.contains("nrows")) {
    return fail(
        "is cut off or not an ASCII grid, for it has no ncols and nrows; if it is a bare table of "
        "heights, name it .csv");
  }
  return header;
}

std::optional<Placement> placement_of(const Header& header, ivec2 size) {
  const auto value = [&header](std::string_view key, double otherwise) {
    const auto found = header.find(key);
    return found == header.end() ? otherwise : found->second;
  };
  if (!header.contains("cellsize") && !header.contains("dx")) return std::nullopt;
  const double width = value("dx", value("cellsize", 0.0));
  const dvec2 cell(width, value("dy", width));
  const dvec2 corner(value("xllcorner", value("xllcenter", 0.0) - cell.x / 2),
                     value("yllcorner", value("yllcenter", 0.0) - cell.y / 2));
  return Placement{.centre = corner + cell * dvec2(size) / 2.0, .step = {cell.x, -cell.y}};
}

Result<> read_heights(Lines& lines, Raster& raster) {
  const std::size_t count = sample_count(raster.size);
  NumberReader numbers;
  while (auto line = lines.next()) {
    for (auto word = take_word(*line); !word.empty(); word = take_word(*line)) {
      const auto height = numbers.read(word, lines.number());
      if (!height)
        return fail("line {}: {} is not a height; the file is mistyped or cut off", lines.number(),
                    excerpt(word));
      if (raster.samples.size() == count) {
        return fail("line {}: has more heights than the header's {} x {}; correct ncols and nrows",
                    lines.number(), raster.size.x, raster.size.y);
      }
      raster.samples.push_back(static_cast<float>(*height));
    }
  }
  if (raster.samples.size() < count) {
    return fail(
        "is cut off: it ends at line {} with {} of the header's {} x {} heights; fetch or export "
        "it again",
        lines.number(), raster.samples.size(), raster.size.x, raster.size.y);
  }
  return numbers.check(false);
}

}  // namespace

Result<Raster> decode_ascii_grid(const Source& source, const HeightmapOptions& /*options*/) {
  auto lines = Lines::of(source.bytes);
  if (!lines) return fail(lines.error());
  const auto header = read_header(*lines);
  if (!header) return fail(header.error());
  const auto size = checked_size(header->at("ncols"), header->at("nrows"));
  if (!size) return fail(size.error());

  Raster raster{.format = "ASCII grid", .size = *size, .placement = placement_of(*header, *size)};
  if (header->contains("nodata_value")) {
    raster.no_data = static_cast<float>(header->at("nodata_value"));
  }
  raster.samples.reserve(std::min(sample_count(*size), source.bytes.size() / 2));
  if (const auto read = read_heights(*lines, raster); !read) return fail(read.error());
  note_open_end(source.bytes, raster.notes);
  return raster;
}

}  // namespace tilescape::rasters
