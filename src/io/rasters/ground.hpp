#pragma once

#include "raster.hpp"

namespace tilescape::rasters {

/// Marks the voids, turns the map north up, and brings heights and spacing to metres.
[[nodiscard]] Result<HeightmapFile> to_ground(Raster raster, const HeightmapOptions& options);

}  // namespace tilescape::rasters
