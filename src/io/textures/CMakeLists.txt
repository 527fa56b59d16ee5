find_package(PNG REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

tilescape_module(textures
  SOURCES jpeg.cpp png.cpp textures.cpp
  PUBLIC tilescape::surface
  PRIVATE tilescape::files PNG::PNG)
target_include_directories(tilescape_textures SYSTEM PRIVATE ${STB_INCLUDE_DIR})
