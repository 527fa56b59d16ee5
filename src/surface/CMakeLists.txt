find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

tilescape_module(surface
  SOURCES material.cpp surface.cpp
  PUBLIC tilescape::grid)
target_include_directories(tilescape_surface SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
