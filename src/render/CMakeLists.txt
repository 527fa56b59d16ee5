include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET GLOBAL epoxy)

tilescape_module(render
  SOURCES camera.cpp chunk_mesh.cpp gl.cpp headless_context.cpp image.cpp look_textures.cpp
    picture.cpp programs.cpp renderer.cpp scene.cpp sea.cpp shadow_maps.cpp viewpoint.cpp
  PUBLIC tilescape::look
  PRIVATE PkgConfig::epoxy PNG::PNG)

file(GLOB shaders CONFIGURE_DEPENDS shaders/*)
tilescape_embed(tilescape_render HEADER shaders.hpp NAMESPACE tilescape::shaders FILES ${shaders})
