tilescape_test(blending
  SOURCES surfaces_test.cpp weights_test.cpp
  LINK tilescape::world hwy::hwy)
