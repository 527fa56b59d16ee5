find_package(GTest REQUIRED)
include(GoogleTest)

set(TILESCAPE_TEST_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
  "Real files to test on. Tests that need them are skipped where the folder is absent.")

add_library(tilescape_test_support INTERFACE)
target_include_directories(tilescape_test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tilescape_test_support INTERFACE GTest::gtest_main)
target_compile_definitions(tilescape_test_support INTERFACE
  TILESCAPE_TEST_DATA="${TILESCAPE_TEST_DATA}")

foreach(suite engine audit edits cuts query walking blending water)
  add_subdirectory(${suite})
endforeach()
if(TILESCAPE_TOOLS)
  foreach(suite rasters art meshes render recipes saves cli)
    add_subdirectory(${suite})
  endforeach()
endif()
