include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

tilescape_module(look
  SOURCES colour.cpp draw_mesh.cpp face_coats.cpp glsl.cpp shader.cpp tables.cpp texels.cpp
  PUBLIC tilescape::art tilescape::surface)

file(GLOB glsl CONFIGURE_DEPENDS glsl/*)
tilescape_embed(tilescape_look HEADER glsl_files.hpp NAMESPACE tilescape::glsl FILES ${glsl})
