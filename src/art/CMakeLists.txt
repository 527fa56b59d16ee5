tilescape_module(art
  SOURCES built_in_textures.cpp canvas.cpp ground.cpp layer.cpp marks.cpp overlays.cpp pieces.cpp
    rocks.cpp
  PUBLIC tilescape::surface)
