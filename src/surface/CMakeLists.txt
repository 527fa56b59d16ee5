find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

tilescape_module(surface
  SOURCES material.cpp surface.cpp
    audit/owners.cpp audit/pieces.cpp audit/probe.cpp audit/sound.cpp audit/tile_figures.cpp
    audit/topology.cpp audit/weld.cpp
  PUBLIC tilescape::field tilescape::grid)
target_include_directories(tilescape_surface SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_sources(tilescape_surface PRIVATE polygon.cpp splice.cpp triangulate.cpp)

# In one large file, g++ runs out of its allowance for inlining before it reaches these loops.
set_source_files_properties(polygon.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
