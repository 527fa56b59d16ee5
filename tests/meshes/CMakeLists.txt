find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(mesh_readers REQUIRED IMPORTED_TARGET tinygltf tinyobjloader)

tilescape_test(meshes
  SOURCES atlas_test.cpp glb_test.cpp obj_stl_test.cpp writer_test.cpp
  LINK tilescape::meshes tilescape::look tilescape::world PkgConfig::mesh_readers Threads::Threads)
target_include_directories(meshes_tests PRIVATE ${PROJECT_SOURCE_DIR}/src/io/meshes)
target_compile_definitions(meshes_tests PRIVATE
  TILESCAPE_VALIDATOR_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

# Most of its time is the browser's, which sanitizers do not watch.
if(NOT CMAKE_CXX_FLAGS_DEBUG MATCHES "-fsanitize")
  find_package(PNG REQUIRED)
  find_program(TILESCAPE_CHROMIUM NAMES chromium chromium-browser chrome)
  tilescape_test(viewer
    SOURCES viewer_test.cpp
    LINK tilescape::meshes tilescape::recipes tilescape::render PNG::PNG)
  target_compile_definitions(viewer_tests PRIVATE
    TILESCAPE_VALIDATOR_DIR="${CMAKE_CURRENT_SOURCE_DIR}" TILESCAPE_CHROMIUM="${TILESCAPE_CHROMIUM}")
endif()

set(TILESCAPE_TEST_PYTHON ${PROJECT_SOURCE_DIR}/build/test-tools/bin/python CACHE FILEPATH
  "A Python with tests/meshes/requirements.txt. Its tests are skipped if it is absent, except in CI.")
add_test(NAME Printing.Manifold3dAcceptsEveryWalledStl
  COMMAND ${CMAKE_COMMAND} -DPYTHON=${TILESCAPE_TEST_PYTHON} -DPROGRAM=$<TARGET_FILE:tilescape>
    -DDATA=${TILESCAPE_TEST_DATA} -P ${CMAKE_CURRENT_SOURCE_DIR}/printable.cmake)
set_tests_properties(Printing.Manifold3dAcceptsEveryWalledStl PROPERTIES
  SKIP_REGULAR_EXPRESSION "Skipped: there is no Python")
