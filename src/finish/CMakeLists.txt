tilescape_module(finish
  SOURCES paint.cpp solid_voxels.cpp squaring.cpp wall.cpp wall_cap.cpp wall_outline.cpp wall_surfaces.cpp
    weights.cpp
  PUBLIC tilescape::store tilescape::surface
  PRIVATE tilescape_simd)
target_sources(tilescape_finish PRIVATE water.cpp)
