find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(mesh_readers REQUIRED IMPORTED_TARGET tinygltf tinyobjloader)

tilescape_test(meshes
  SOURCES glb_test.cpp obj_stl_test.cpp writer_test.cpp
  LINK tilescape::meshes PkgConfig::mesh_readers Threads::Threads)
target_compile_definitions(meshes_tests PRIVATE
  TILESCAPE_VALIDATOR_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

set(TILESCAPE_TEST_PYTHON ${PROJECT_SOURCE_DIR}/build/test-tools/bin/python CACHE FILEPATH
  "A Python with tests/meshes/requirements.txt. Its tests are skipped if it is absent, except in CI.")
add_test(NAME Printing.Manifold3dAcceptsEveryWalledStl
  COMMAND ${CMAKE_COMMAND} -DPYTHON=${TILESCAPE_TEST_PYTHON} -DPROGRAM=$<TARGET_FILE:tilescape>
    -DDATA=${TILESCAPE_TEST_DATA} -P ${CMAKE_CURRENT_SOURCE_DIR}/printable.cmake)
set_tests_properties(Printing.Manifold3dAcceptsEveryWalledStl PROPERTIES
  SKIP_REGULAR_EXPRESSION "Skipped: there is no Python")
