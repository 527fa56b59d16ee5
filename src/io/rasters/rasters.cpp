#include "tilescape/io/rasters.hpp"

#include <bit>
#include <cmath>
#include <fstream>
#include <new>
#include <utility>

#include "formats.hpp"
#include "ground.hpp"
#include "source.hpp"
#include "text.hpp"

namespace tilescape {
namespace {

namespace fs = std::filesystem;
using namespace rasters;

Result<> check_options(const HeightmapOptions& options) {
  if (const auto& size = options.size) {
    const auto checked = checked_size(size->x, size->y);
    if (!checked) return fail("--size: {}", checked.error().message);
  }
  if (const auto& spacing = options.spacing; spacing && !is_usable_spacing(*spacing)) {
    return fail("--spacing is {},{}, and needs two lengths above 0", spacing->x, spacing->y);
  }
  if (const auto& range = options.height_range;
      range && (range->min > range->max || !std::isfinite(range->max - range->min))) {
    return fail("--height-range is {}:{}, and needs two heights, the lower first", range->min,
                range->max);
  }
  return {};
}

/// An option that could not be honoured is a mistake, and must not pass in silence.
Result<> check_options_apply(const Raster& raster, Decoder* decoder,
                             const HeightmapOptions& options) {
  if (options.size && *options.size != raster.size) {
    return fail("is {} x {}, not {} x {}; leave out --size, which is for raw files", raster.size.x,
                raster.size.y, options.size->x, options.size->y);
  }
  if (options.encoding && !raster.packed) {
    return fail(
        "is not a picture in 8-bit colour, so it has no packed heights; leave out --encoding");
  }
  if (options.byte_order && decoder != decode_raw && decoder != decode_hgt) {
    return fail("is not a raw file; leave out --byte-order");
  }
  return {};
}

void apply_projection_file(const Source& source, Raster& raster) {
  const auto found = source.sidecars.find(".prj");
  if (found == source.sidecars.end() || !raster.placement || raster.placement->crs) return;
  raster.placement->crs = parse_projection(found->second);
  if (!raster.placement->crs) raster.notes.emplace_back("The .prj file could not be interpreted");
}

Result<HeightmapFile> decode(const Source& source, const HeightmapOptions& options) {
  Decoder* decoder = format_of(from_utf8(source.name))->decode;
  auto raster = decoder(source, options);
  if (!raster) return fail(raster.error());
  if (const auto apply = check_options_apply(*raster, decoder, options); !apply) {
    return fail(apply.error());
  }
  apply_projection_file(source, *raster);
  if (!source.archive.empty()) raster->format += ", zipped";
  return to_ground(std::move(*raster), options);
}

tl::unexpected<Error> out_of_memory(const fs::path& path) {
  return fail("{}: is too large for this machine's memory; crop it or scale it down",
              to_utf8(path));
}

}  // namespace

Result<HeightEncoding> parse_height_encoding(std::string_view name) {
  if (name == "terrarium") return HeightEncoding::terrarium;
  if (name == "terrain-rgb") return HeightEncoding::terrain_rgb;
  return fail("{} is not an encoding; use terrarium or terrain-rgb", excerpt(name));
}

Result<ByteOrder> parse_byte_order(std::string_view name) {
  if (name == "little") return ByteOrder::little;
  if (name == "big") return ByteOrder::big;
  return fail("{} is not a byte order; use little or big", excerpt(name));
}

bool is_heightmap_path(const fs::path& path) {
  return format_of(path) != nullptr || is_archive(path);
}

std::string heightmap_extensions() {
  std::string list;
  for (const Format& format : formats) list += fmt::format("{}, ", format.extension);
  return list + "or any of those in a .zip or .gz";
}

Result<HeightmapFile> read_heightmap(const fs::path& path, const HeightmapOptions& options) try {
  if (const auto checked = check_options(options); !checked) {
    return fail("{}: {}", to_utf8(path), checked.error().message);
  }
  const auto source = load_source(path);
  if (!source) return fail(source.error());
  auto file = decode(*source, options);
  if (file) return file;
  const std::string member = source->archive.empty() ? "" : excerpt(source->name) + ": ";
  return fail("{}: {}{}", to_utf8(path), member, file.error().message);
} catch (const std::bad_alloc&) {
  return out_of_memory(path);
}

Result<Volume> read_volume(const fs::path& path, ivec3 size) try {
  static_assert(std::endian::native == std::endian::little);
  const std::string name = to_utf8(path);
  const double count = static_cast<double>(size.x) * size.y * size.z;
  if (glm::any(glm::lessThan(size, ivec3(1))) || count > static_cast<double>(max_raster_samples)) {
    return fail("{}: --size {}x{}x{} needs sides above 0, and is limited to {} samples", name,
                size.x, size.y, size.z, max_raster_samples);
  }
  const auto bytes = readable_size(path);
  if (!bytes) return fail(bytes.error());
  const auto needed = static_cast<std::uint64_t>(count) * sizeof(float);
  if (*bytes != needed) {
    return fail(
        "{}: has {} bytes, and {} x {} x {} float32 densities need {}; if it is not cut off, give "
        "its shape with --size XxYxZ",
        name, *bytes, size.x, size.y, size.z, needed);
  }
  Volume volume{.size = size, .densities = std::vector<float>(static_cast<std::size_t>(count))};
  if (!std::ifstream(path, std::ios::binary)
           .read(reinterpret_cast<char*>(volume.densities.data()),
                 static_cast<std::streamsize>(needed))) {
    return fail("{}: cannot be read to its end", name);
  }
  if (const auto checked = volume.check(); !checked) {
    return fail("{}: {}", name, checked.error().message);
  }
  return volume;
} catch (const std::bad_alloc&) {
  return out_of_memory(path);
}

}  // namespace tilescape
