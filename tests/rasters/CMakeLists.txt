find_package(nlohmann_json REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(ZLIB REQUIRED)

tilescape_test(rasters
  SOURCES binary_test.cpp fields_test.cpp real_files_test.cpp text_test.cpp
  LINK tilescape::rasters tilescape::files nlohmann_json::nlohmann_json OpenEXR::OpenEXR
    PkgConfig::libzip ZLIB::ZLIB)
target_compile_definitions(rasters_tests PRIVATE TILESCAPE_GDAL=$<BOOL:${TILESCAPE_GDAL}>)

if(TILESCAPE_GDAL)
  target_sources(rasters_tests PRIVATE gdal_test.cpp)
  target_link_libraries(rasters_tests PRIVATE GDAL::GDAL)
endif()
