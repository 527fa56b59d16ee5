tilescape_test(engine
  SOURCES columns_test.cpp triangulate_test.cpp wall_test.cpp
    bake_test.cpp conformance_test.cpp field_test.cpp golden_test.cpp grid_test.cpp
    noise_test.cpp paint_test.cpp planes_test.cpp tiles_test.cpp
  LINK tilescape::world hwy::hwy)
