#include "raster.hpp"

namespace tilescape::rasters {

Result<Raster> decode_with_gdal(const Source& /*source*/, const HeightmapOptions& /*options*/) {
  return fail(
      "this format needs GDAL, which this build leaves out; convert the file to .asc or .png, or "
      "build with -DTILESCAPE_GDAL=ON");
}

std::optional<Crs> parse_projection(const std::string& /*text*/) {
  return std::nullopt;
}

}  // namespace tilescape::rasters
