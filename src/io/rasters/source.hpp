#pragma once

#include "raster.hpp"

namespace tilescape::rasters {

[[nodiscard]] bool is_archive(const std::filesystem::path& path);

/// Reads a heightmap's file and its sidecars, from inside a .zip or .gz if need be. The source's
/// name is that of a known format. Errors name the file.
[[nodiscard]] Result<Source> load_source(const std::filesystem::path& path);

}  // namespace tilescape::rasters
