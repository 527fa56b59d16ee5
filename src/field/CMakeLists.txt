tilescape_module(field
  SOURCES arithmetic.cpp curve.cpp description.cpp field.cpp heightmap.cpp named.cpp noise.cpp
    noise_lattice.cpp noise_points.cpp operators.cpp parameters.cpp sample_grid.cpp sampler.cpp
    shapes.cpp void_fill.cpp volume.cpp warp.cpp
  PUBLIC tilescape::core
  PRIVATE tilescape_simd)
