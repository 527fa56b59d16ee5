#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilescape/core/error.hpp"
#include "tilescape/field/heightmap.hpp"
#include "tilescape/field/volume.hpp"

namespace tilescape {

/// The most samples in a heightmap or a volume: 32,768 squared, or 1,024 cubed.
inline constexpr std::uint64_t max_raster_samples = std::uint64_t{1} << 30;
/// The most rows in a CSV file.
inline constexpr std::uint64_t max_table_rows = std::uint64_t{1} << 20;
/// The most bytes that a .zip or .gz may unpack to.
inline constexpr std::uint64_t max_unpacked_bytes = std::uint64_t{1} << 31;

/// How heights are packed in the red, green and blue of an image.
enum class HeightEncoding { terrarium, terrain_rgb };

enum class ByteOrder { little, big };

/// From `terrarium` or `terrain-rgb`.
[[nodiscard]] Result<HeightEncoding> parse_height_encoding(std::string_view name);
/// From `little` or `big`.
[[nodiscard]] Result<ByteOrder> parse_byte_order(std::string_view name);

/// What a file may not say for itself. Each option that is set overrides the file. Messages call
/// them by their flags: --size, --spacing, --height-range, --encoding and --byte-order.
struct HeightmapOptions {
  /// A raw file's columns and rows. Default: a WxH in its name, or else a square.
  std::optional<ivec2> size;
  /// Ground metres between columns, and between rows.
  std::optional<dvec2> spacing;
  /// The heights, in metres, of the lowest and the highest sample.
  std::optional<Interval> height_range;
  /// Default: told from the colours, where they leave no doubt.
  std::optional<HeightEncoding> encoding;
  /// A raw file's byte order. Default: the one that gives the smoother ground.
  std::optional<ByteOrder> byte_order;
};

/// A heightmap, and what its file held.
struct HeightmapFile {
  /// In metres, north at -Z, with its first sample at the origin. Voids are still NaN:
  /// `fields::heightmap` fills them.
  Heightmap map;
  /// For a person, such as "SRTM tile, zipped".
  std::string format;
  /// The lowest and highest sample in the file's own units, voids left out.
  Interval range;
  std::uint64_t voids = 0;
  /// What the user should be told: each assumption made. Sentences with no file name or full stop.
  std::vector<std::string> notes;
};

/// True if the name ends as a heightmap's does, in either case. Opens nothing.
/// A .raw or .r32 can also be a volume, which only the user can say.
[[nodiscard]] bool is_heightmap_path(const std::filesystem::path& path);

/// The endings that `is_heightmap_path` knows, for messages: ".hgt, .tif, ...".
[[nodiscard]] std::string heightmap_extensions();

/// Reads any format of docs/heightmaps.md. Any number of threads may call it at once.
[[nodiscard]] Result<HeightmapFile> read_heightmap(const std::filesystem::path& path,
                                                   const HeightmapOptions& options = {});

/// Reads little-endian float32 densities, x fastest, then y, then z, whatever the file is called.
/// The first sample is at the origin and the spacing is 1. Every sample must be finite.
[[nodiscard]] Result<Volume> read_volume(const std::filesystem::path& path, ivec3 size);

}  // namespace tilescape
