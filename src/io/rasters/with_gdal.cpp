// GeoTIFF, Esri's .bil and .flt, and JPEG. GDAL sees only a copy in memory, under a name of ours,
// and may use only the one driver that the extension calls for. So no file can lead it to another
// file or to the network, and it writes nothing.

#include <cpl_conv.h>
#include <cpl_error.h>
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <gdal.h>
#include <gdal_frmts.h>
#include <ogr_srs_api.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numbers>

#include "picture.hpp"
#include "text.hpp"
#include "tilescape/io/files.hpp"

namespace tilescape::rasters {
namespace {

/// Keeps GDAL's messages on this thread off standard error, and remembers the first that shows the
/// file to be damaged.
class MessageTrap {
 public:
  MessageTrap() { CPLPushErrorHandlerEx(on_message, this); }
  MessageTrap(const MessageTrap&) = delete;
  MessageTrap& operator=(const MessageTrap&) = delete;
  ~MessageTrap() { CPLPopErrorHandler(); }

  [[nodiscard]] const std::string& damage() const { return damage_; }

 private:
  static void CPL_STDCALL on_message(CPLErr level, CPLErrorNum /*number*/, const char* message) {
    std::string& damage = static_cast<MessageTrap*>(CPLGetErrorHandlerUserData())->damage_;
    const std::string_view text = message;
    // A cut-off JPEG, or a TIFF that ends among its tags, is a mere warning to GDAL.
    const bool ends_early = text.find("libjpeg") != text.npos || text.find("IO error") != text.npos;
    if (damage.empty() && (level >= CE_Failure || (level == CE_Warning && ends_early))) {
      damage = text;
    }
  }

  std::string damage_;
};

/// A source and its sidecars in GDAL's own file system.
class MemoryFolder {
 public:
  MemoryFolder(const Source& source, const std::string& extension) : main_(stem_ + extension) {
    add(main_, source.bytes);
    for (const auto& [ending, bytes] : source.sidecars) add(stem_ + ending, bytes);
  }
  MemoryFolder(const MemoryFolder&) = delete;
  MemoryFolder& operator=(const MemoryFolder&) = delete;
  ~MemoryFolder() { VSIRmdirRecursive(folder_.c_str()); }

  [[nodiscard]] const std::string& main_file() const { return main_; }

  /// The part of a message from GDAL that follows our private name for the file.
  [[nodiscard]] std::string_view tidied(std::string_view message) const {
    if (message.empty() || message.find("not recognized") != message.npos) return "unknown header";
    const std::size_t name = message.rfind(main_);
    if (name != message.npos) message.remove_prefix(name + main_.size());
    return message.substr(std::min(message.find_first_not_of(":, "), message.size()));
  }

 private:
  static void add(const std::string& name, const std::string& bytes) {
    auto* data = reinterpret_cast<GByte*>(const_cast<char*>(bytes.data()));
    VSIFCloseL(VSIFileFromMemBuffer(name.c_str(), data, bytes.size(), FALSE));
  }

  std::string folder_ = fmt::format("/vsimem/tilescape-{}", static_cast<const void*>(this));
  std::string stem_ = folder_ + "/map";
  std::string main_;
};

struct Driver {
  const char* name;
  std::string_view format;
};

Driver driver_for(std::string_view extension) {
  [[maybe_unused]] static const bool registered = [] {
    GDALRegister_GTiff();
    GDALRegister_EHdr();
    GDALRegister_JPEG();
    return true;
  }();
  if (extension.starts_with(".tif")) return {"GTiff", "TIFF"};
  if (extension.starts_with(".jp")) return {"JPEG", "JPEG"};
  return {"EHdr", "binary grid"};
}

std::optional<Crs> crs_of(OGRSpatialReferenceH reference) {
  if (reference == nullptr) return std::nullopt;
  Crs crs;
  if (OSRIsGeographic(reference) != 0) {
    crs.kind = Crs::Kind::degrees;
    crs.unit = OSRGetAngularUnits(reference, nullptr) * 180.0 / std::numbers::pi;
    // Files round the size of a degree in their own ways.
    if (std::abs(crs.unit - 1.0) < 1e-9) crs.unit = 1.0;
  } else {
    crs.unit = OSRGetLinearUnits(reference, nullptr);
    const char* projection = OSRGetAttrValue(reference, "PROJECTION", 0);
    const std::string_view name = projection != nullptr ? projection : "";
    const auto parameter = [reference](const char* key, double usual) {
      return OSRGetProjParm(reference, key, usual, nullptr) == usual;
    };
    if ((name.starts_with("Mercator") || name.ends_with("Pseudo_Mercator")) &&
        parameter(SRS_PP_SCALE_FACTOR, 1.0) && parameter(SRS_PP_STANDARD_PARALLEL_1, 0.0) &&
        parameter(SRS_PP_FALSE_NORTHING, 0.0)) {
      crs.kind = Crs::Kind::mercator;
    }
  }
  crs.radius = OSRGetSemiMajor(reference, nullptr);
  const double inverse_flattening = OSRGetInvFlattening(reference, nullptr);
  crs.flattening = inverse_flattening > 0.0 ? 1.0 / inverse_flattening : 0.0;
  if (OSRIsVertical(reference) != 0) {
    crs.height_unit = OSRGetTargetLinearUnits(reference, "VERT_CS", nullptr);
  }
  return crs;
}

void read_placement(GDALDatasetH dataset, Raster& raster) {
  std::array<double, 6> transform{};
  if (GDALGetGeoTransform(dataset, transform.data()) != CE_None) return;
  if (transform == std::array{0.0, 1.0, 0.0, 0.0, 0.0, 1.0}) return;
  const dvec2 across(transform[1], transform[4]);
  const dvec2 down(transform[2], transform[5]);
  const dvec2 half = dvec2(raster.size) / 2.0;
  Placement placement{.centre = dvec2(transform[0], transform[3]) + across * half.x + down * half.y,
                      .step = {across.x, down.y},
                      .crs = crs_of(GDALGetSpatialRef(dataset))};
  if (across.y != 0.0 || down.x != 0.0) {
    const bool mirrored = across.x * down.y > across.y * down.x;
    placement.step = {glm::length(across), mirrored ? glm::length(down) : -glm::length(down)};
    raster.notes.emplace_back("The grid is turned from north, and is read as it lies");
  }
  raster.placement = placement;
}

void read_height_unit(GDALRasterBandH band, Raster& raster) {
  const std::string unit = lower_case(GDALGetRasterUnitType(band));
  const auto has = [&unit](std::string_view part) { return unit.find(part) != unit.npos; };
  if (has("ft") || has("foot") || has("feet")) {
    raster.height_unit = has("us") ? 1200.0 / 3937.0 : 0.3048;
  } else if (unit == "m" || unit.starts_with("met")) {
    raster.height_unit = 1.0;
  } else if (unit == "cm" || unit.starts_with("centimet")) {
    raster.height_unit = 0.01;
  } else if (unit == "km" || unit.starts_with("kilomet")) {
    raster.height_unit = 1000.0;
  } else if (!unit.empty()) {
    raster.notes.push_back(fmt::format(
        "The unit {} is unknown, so heights are taken as metres; --height-range sets others",
        excerpt(unit)));
  }
}

/// Reads the first `bands` bands, interleaved, in strips: a false size then costs no memory, and
/// GDAL's cache holds no second copy.
template <class Samples>
bool read_bands(GDALDatasetH dataset, ivec2 size, int bands, GDALDataType type, Samples& samples) {
  ivec2 block;
  GDALGetBlockSize(GDALGetRasterBand(dataset, 1), &block.x, &block.y);
  const int strip = std::max(block.y, 256 / block.y * block.y);
  const int bytes = sizeof(samples[0]);
  samples.reserve(sample_count(size) * bands);
  for (int row = 0; row < size.y; row += strip) {
    const int rows = std::min(strip, size.y - row);
    const std::size_t done = samples.size();
    samples.resize(done + sample_count({size.x, rows}) * bands);
    if (GDALDatasetRasterIOEx(dataset, GF_Read, 0, row, size.x, rows, &samples[done], size.x, rows,
                              type, bands, nullptr, GSpacing{bytes} * bands,
                              GSpacing{bytes} * bands * size.x, bytes, nullptr) != CE_None) {
      return false;
    }
    for (int band = 1; band <= bands; ++band)
      GDALFlushRasterCache(GDALGetRasterBand(dataset, band));
  }
  return true;
}

/// Where a palette is grey, its greys are the heights. A coloured one only tints them.
void apply_grey_palette(GDALRasterBandH band, Raster& raster) {
  GDALColorTableH palette = GDALGetRasterColorTable(band);
  if (palette == nullptr) return;
  std::vector<float> greys;
  for (int i = 0; i < GDALGetColorEntryCount(palette); ++i) {
    const GDALColorEntry& colour = *GDALGetColorEntry(palette, i);
    if (colour.c1 != colour.c2 || colour.c1 != colour.c3) {
      raster.notes.emplace_back(
          "The stored numbers are read as heights, and their colours ignored");
      return;
    }
    greys.push_back(colour.c1);
  }
  if (greys.empty() || greys.size() > 256) return;
  for (float& sample : raster.samples) {
    const bool listed = sample >= 0.0F && sample < static_cast<float>(greys.size());
    sample = listed && sample != raster.no_data ? greys[static_cast<int>(sample)] : void_sample;
  }
  raster.no_data.reset();
  raster.has_unit = false;
}

Result<Raster> read_picture(GDALDatasetH dataset, Picture picture,
                            const HeightmapOptions& options) {
  const int bands = GDALGetRasterCount(dataset);
  const bool has_alpha = bands == 4 && GDALGetRasterColorInterpretation(
                                           GDALGetRasterBand(dataset, 4)) == GCI_AlphaBand;
  picture.channels = has_alpha ? 4 : std::min(bands, 3);
  if (!read_bands(dataset, picture.size, picture.channels, GDT_UInt16, picture.values)) {
    return damaged(picture.format, "its pixels cannot be read");
  }
  return heights_of(picture, options.encoding);
}

Result<Raster> read_heights(GDALDatasetH dataset, Raster raster) {
  if (!read_bands(dataset, raster.size, 1, GDT_Float32, raster.samples)) {
    return damaged(raster.format, "its samples cannot be read");
  }
  GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
  int declared = 0;
  const double no_data = GDALGetRasterNoDataValue(band, &declared);
  if (declared != 0) raster.no_data = static_cast<float>(no_data);
  raster.scale = GDALGetRasterScale(band, nullptr);
  raster.offset = GDALGetRasterOffset(band, nullptr);
  read_height_unit(band, raster);
  apply_grey_palette(band, raster);
  if (const int bands = GDALGetRasterCount(dataset); bands > 1) {
    raster.notes.push_back(fmt::format("Of its {} bands, the first is read as the height", bands));
  }
  return raster;
}

Result<Raster> read_dataset(GDALDatasetH dataset, std::string_view format,
                            const HeightmapOptions& options) {
  const auto size = checked_size(GDALGetRasterXSize(dataset), GDALGetRasterYSize(dataset));
  if (!size) return fail(size.error());
  const int bands = GDALGetRasterCount(dataset);
  if (bands == 0) return damaged(format, "it has no bands");
  const GDALDataType type = GDALGetRasterDataType(GDALGetRasterBand(dataset, 1));
  const bool is_picture =
      format == "JPEG" || (bands >= 3 && (type == GDT_Byte || type == GDT_UInt16));
  const std::string name(format);
  return is_picture ? read_picture(
                          dataset,
                          {.format = name, .size = *size, .white = type == GDT_Byte ? 255 : 65535},
                          options)
                    : read_heights(dataset, {.format = name, .size = *size});
}

}  // namespace

Result<Raster> decode_with_gdal(const Source& source, const HeightmapOptions& options) {
  const MessageTrap trap;
  const std::string extension = extension_of(from_utf8(source.name));
  const Driver driver = driver_for(extension);
  if (driver.format == "binary grid" && !source.sidecars.contains(".hdr")) {
    return fail("has no .hdr file of the same name beside it to give its size; put that back");
  }
  const MemoryFolder folder(source, extension);
  const std::array<const char*, 2> allowed{driver.name, nullptr};
  const auto close = [](GDALDatasetH handle) { GDALClose(handle); };
  const std::unique_ptr<void, decltype(close)> dataset(
      GDALOpenEx(folder.main_file().c_str(), GDAL_OF_RASTER | GDAL_OF_READONLY | GDAL_OF_INTERNAL,
                 allowed.data(), nullptr, nullptr));
  if (!dataset) return damaged(driver.format, folder.tidied(trap.damage()));

  auto raster = read_dataset(dataset.get(), driver.format, options);
  if (!trap.damage().empty()) return damaged(driver.format, folder.tidied(trap.damage()));
  if (raster) read_placement(dataset.get(), *raster);
  if (raster && raster->placement && driver.format == "TIFF") raster->format.insert(0, "Geo");
  return raster;
}

std::optional<Crs> parse_projection(const std::string& text) {
  const MessageTrap trap;
  const auto release = [](OGRSpatialReferenceH handle) { OSRRelease(handle); };
  const std::unique_ptr<void, decltype(release)> reference(OSRNewSpatialReference(nullptr));
  CPLStringList lines(CSLTokenizeString2(text.c_str(), "\r\n", 0));
  if (OSRImportFromESRI(reference.get(), lines.List()) != OGRERR_NONE) return std::nullopt;
  return crs_of(reference.get());
}

}  // namespace tilescape::rasters
