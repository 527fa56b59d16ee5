find_package(tsl-robin-map REQUIRED GLOBAL)

tilescape_module(query
  SOURCES chunk_map.cpp closest.cpp describe.cpp ground.cpp indexed_surface.cpp rays.cpp scan.cpp
    shapes.cpp
  PUBLIC tilescape::surface
  PRIVATE tilescape_simd tsl::robin_map)

add_subdirectory(walking)
