tilescape_module(field
  SOURCES arithmetic.cpp biome_lookup.cpp biome_maps.cpp biome_reader.cpp biome_table.cpp
    biomes.cpp curve.cpp description.cpp field.cpp heightmap.cpp named.cpp noise.cpp
    noise_lattice.cpp noise_points.cpp operators.cpp parameters.cpp patches.cpp
    sample_grid.cpp sampler.cpp shapes.cpp void_fill.cpp volume.cpp warp.cpp
  PUBLIC tilescape::core
  PRIVATE tilescape_simd)
