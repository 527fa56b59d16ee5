find_package(tsl-robin-map REQUIRED GLOBAL)

tilescape_module(query
  SOURCES ground.cpp
  PUBLIC tilescape::surface
  PRIVATE tilescape_simd tsl::robin_map)

add_subdirectory(walking)
