find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(mesh_readers REQUIRED IMPORTED_TARGET tinygltf tinyobjloader)

tilescape_test(meshes
  SOURCES glb_test.cpp obj_stl_test.cpp writer_test.cpp
  LINK tilescape::meshes PkgConfig::mesh_readers Threads::Threads)
target_compile_definitions(meshes_tests PRIVATE
  TILESCAPE_VALIDATOR_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
