find_package(PNG REQUIRED)

tilescape_test(render
  SOURCES lighting_test.cpp picture_test.cpp renderer_test.cpp
  LINK tilescape::render PkgConfig::epoxy PNG::PNG)
