// What the decoders of the formats share. Their errors give the place, the cause and the remedy;
// `read_heightmap` puts the file's name in front.
#pragma once

#include <bit>
#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tilescape/io/rasters.hpp"

namespace tilescape::rasters {

using Notes = std::vector<std::string>;

/// A file in memory, unpacked. Decoders see nothing else, so no file can make one open another.
struct Source {
  /// Without its folder.
  std::string name;
  std::string bytes;
  /// The files that go with it, by extension: .prj, .hdr and .tfw.
  std::map<std::string, std::string> sidecars;
  /// The name of the archive that held it, if one did.
  std::string archive;
};

/// What a raster's coordinates mean.
struct Crs {
  enum class Kind { lengths, degrees, mercator };

  Kind kind = Kind::lengths;
  /// Metres, or degrees, in one unit of the coordinates.
  double unit = 1.0;
  /// The planet. The default is WGS 84.
  double radius = 6378137.0;
  double flattening = 1.0 / 298.257223563;
  /// Metres in one unit of height, where it is declared.
  std::optional<double> height_unit;
};

/// Where a raster lies, in its own coordinates.
struct Placement {
  dvec2 centre{0.0};
  /// Eastward from one column to the next, and northward from one row to the next.
  dvec2 step{1.0, -1.0};
  std::optional<Crs> crs;
};

/// Samples as a file holds them.
struct Raster {
  std::string format;
  ivec2 size{0};
  std::vector<float> samples;
  std::optional<float> no_data;
  /// False where the samples are only levels, from dark to light.
  bool has_unit = true;
  /// A height is `sample * scale + offset`, in `height_unit`s.
  double scale = 1.0;
  double offset = 0.0;
  /// In metres, where it is declared.
  std::optional<double> height_unit;
  std::optional<Placement> placement;
  /// Whether the heights were packed in colours.
  bool packed = false;
  Notes notes;
};

inline constexpr float void_sample = std::numeric_limits<float>::quiet_NaN();

/// The voids that need no declaring: NaN, -32768, and the largest floats, which GIS programs use.
[[nodiscard]] inline bool is_void(float sample) {
  // Compared as integers, which lets a loop over a whole map compile to vectors.
  const auto bits = [](float value) { return std::bit_cast<std::int32_t>(value); };
  return (bits(sample) & INT32_MAX) >= bits(1e30F) || bits(sample) == bits(-32768.0F);
}

[[nodiscard]] inline std::size_t sample_count(ivec2 size) {
  return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
}

[[nodiscard]] inline bool is_usable_spacing(dvec2 spacing) {
  return spacing.x > 0.0 && spacing.y > 0.0 && std::isfinite(spacing.x + spacing.y);
}

/// Refuses an empty size, or one past `max_raster_samples`. Call it before allocating.
[[nodiscard]] Result<ivec2> checked_size(double columns, double rows);

/// The mean difference between samples `stride` apart, voids left out.
[[nodiscard]] double mean_step(std::span<const float> samples, std::size_t stride = 1);

/// The error for a file that a library could not read to its end.
[[nodiscard]] tl::unexpected<Error> damaged(std::string_view format, std::string_view detail);

using Decoder = Result<Raster>(const Source& source, const HeightmapOptions& options);

Decoder decode_ascii_grid;
Decoder decode_exr;
Decoder decode_hgt;
Decoder decode_png;
Decoder decode_raw;
Decoder decode_table;
Decoder decode_with_gdal;

/// Reads the text of a .prj file. Nothing if it is not understood, or GDAL is absent.
[[nodiscard]] std::optional<Crs> parse_projection(const std::string& text);

}  // namespace tilescape::rasters
