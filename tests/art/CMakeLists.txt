tilescape_test(art
  SOURCES built_in_test.cpp files_test.cpp
  LINK tilescape::look tilescape::textures tilescape::files)
target_compile_definitions(art_tests PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
