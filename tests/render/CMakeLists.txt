find_package(PNG REQUIRED)

tilescape_test(render
  SOURCES glsl_test.cpp lighting_test.cpp look_test.cpp picture_test.cpp renderer_test.cpp
    shader_test.cpp
  LINK tilescape::recipes tilescape::render PkgConfig::epoxy PNG::PNG)
