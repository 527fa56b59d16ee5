find_package(nlohmann_json 3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET GLOBAL libturbojpeg)
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

tilescape_module(meshes
  SOURCES atlas/band.cpp atlas/budget.cpp atlas/charts.cpp atlas/layout.cpp atlas/packing.cpp
    atlas/painter.cpp coat.cpp face_groups.cpp glb.cpp glb_chunk.cpp gltf_document.cpp images.cpp
    materials.cpp mesh_writer.cpp obj.cpp stl.cpp
  PUBLIC tilescape::surface
  PRIVATE tilescape::files tilescape::look nlohmann_json::nlohmann_json PkgConfig::turbojpeg)
target_include_directories(tilescape_meshes SYSTEM PRIVATE ${STB_INCLUDE_DIR})
