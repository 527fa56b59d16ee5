tilescape_module(field
  SOURCES arithmetic.cpp curve.cpp field.cpp noise.cpp noise_lattice.cpp noise_points.cpp
    operators.cpp sampler.cpp shapes.cpp warp.cpp
  PUBLIC tilescape::core
  PRIVATE tilescape_simd)

target_sources(tilescape_field PRIVATE heightmap.cpp volume.cpp sample_grid.cpp void_fill.cpp)
