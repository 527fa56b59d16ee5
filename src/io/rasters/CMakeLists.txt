option(TILESCAPE_GDAL "Read GeoTIFF, .bil, .flt, JPEG and .prj files through GDAL" ON)

find_package(OpenEXR REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
# Debian's CMake package for libzip fails unless its command-line tools are installed too.
find_package(PkgConfig REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)

tilescape_module(rasters
  SOURCES ascii_grid.cpp exr.cpp ground.cpp hgt.cpp picture.cpp png.cpp raster.cpp rasters.cpp
    raw.cpp raw_layout.cpp source.cpp table.cpp table_rows.cpp text.cpp
  PUBLIC tilescape::field
  PRIVATE tilescape::files OpenEXR::OpenEXR PNG::PNG ZLIB::ZLIB PkgConfig::libzip)

if(TILESCAPE_GDAL)
  find_package(GDAL CONFIG REQUIRED GLOBAL)
  target_sources(tilescape_rasters PRIVATE with_gdal.cpp)
  target_link_libraries(tilescape_rasters PRIVATE GDAL::GDAL)
else()
  target_sources(tilescape_rasters PRIVATE without_gdal.cpp)
endif()

# OpenEXR has an OutputFile of its own.
set_source_files_properties(exr.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
