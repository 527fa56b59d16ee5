find_package(nlohmann_json 3 REQUIRED)
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

tilescape_module(meshes
  SOURCES face_groups.cpp glb.cpp glb_chunk.cpp gltf_document.cpp materials.cpp mesh_writer.cpp
    obj.cpp stl.cpp
  PUBLIC tilescape::surface
  PRIVATE tilescape::files nlohmann_json::nlohmann_json)
target_include_directories(tilescape_meshes SYSTEM PRIVATE ${STB_INCLUDE_DIR})
