tilescape_module(field
  SOURCES field.cpp sampler.cpp
  PUBLIC tilescape::core
  PRIVATE tilescape_simd)
