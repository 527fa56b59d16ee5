#pragma once

#include <algorithm>
#include <array>

#include "raster.hpp"
#include "tilescape/io/files.hpp"

namespace tilescape::rasters {

/// Of the files in an archive, the heightmap is the one of the earliest kind. So a survey tile wins
/// over its preview picture and its table of metadata.
enum class Kind { survey, raw, picture, table };

struct Format {
  std::string_view extension;
  Kind kind;
  Decoder* decode;
};

inline constexpr auto formats = std::to_array<Format>({
    {".hgt", Kind::survey, decode_hgt},
    {".tif", Kind::survey, decode_with_gdal},
    {".tiff", Kind::survey, decode_with_gdal},
    {".asc", Kind::survey, decode_ascii_grid},
    {".bil", Kind::survey, decode_with_gdal},
    {".flt", Kind::survey, decode_with_gdal},
    {".png", Kind::picture, decode_png},
    {".jpg", Kind::picture, decode_with_gdal},
    {".jpeg", Kind::picture, decode_with_gdal},
    {".exr", Kind::raw, decode_exr},
    {".raw", Kind::raw, decode_raw},
    {".r16", Kind::raw, decode_raw},
    {".r32", Kind::raw, decode_raw},
    {".csv", Kind::table, decode_table},
    {".tsv", Kind::table, decode_table},
});

/// Null if the name does not end as a heightmap's does.
[[nodiscard]] inline const Format* format_of(const std::filesystem::path& path) {
  const auto found = std::ranges::find(formats, extension_of(path), &Format::extension);
  return found == formats.end() ? nullptr : &*found;
}

}  // namespace tilescape::rasters
