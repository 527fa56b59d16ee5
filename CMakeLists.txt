cmake_minimum_required(VERSION 3.25)
project(tilescape VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Game terrain that reads as separate, minable tiles")

option(TILESCAPE_TOOLS "Build io, render and the command-line program" ${PROJECT_IS_TOP_LEVEL})
option(TILESCAPE_TESTS "Build the tests and examples" OFF)
option(TILESCAPE_BENCH "Build the benchmarks and their peers" OFF)
option(TILESCAPE_UNITY "Compile each library as one file: a first build takes half the time" ON)
option(TILESCAPE_TBB "Provide a thread pool on oneTBB" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/targets.cmake)

# The engine, from the base up. A module sees only the headers of the modules that it links.
foreach(module core grid field store surface meshers finish art look query world)
  add_subdirectory(src/${module})
endforeach()

if(TILESCAPE_TOOLS)
  foreach(module io/files io/rasters io/textures io/meshes render io/recipes io/edit_lists io/saves cli)
    add_subdirectory(src/${module})
  endforeach()
endif()

if(TILESCAPE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()

if(TILESCAPE_TESTS OR TILESCAPE_BENCH)
  add_subdirectory(bench)
endif()

tilescape_join_sources()
