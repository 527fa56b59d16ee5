# Warnings and floating-point rules for all of the project's own code.
function(tilescape_compile_options target)
  set_property(GLOBAL APPEND PROPERTY TILESCAPE_TARGETS ${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8)
  else()
    # Fusing a multiply and an add would change results from one processor to the next.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
      -Wall -Wextra -Wshadow -Wno-missing-field-initializers -Wno-psabi
      $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endif()
endfunction()

# tilescape_module(NAME SOURCES ... [PUBLIC libraries...] [PRIVATE libraries...])
# Adds the library tilescape::NAME, whose public headers are under include/.
function(tilescape_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(tilescape_${name} STATIC ${arg_SOURCES})
  add_library(tilescape::${name} ALIAS tilescape_${name})
  target_include_directories(tilescape_${name}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(tilescape_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  tilescape_compile_options(tilescape_${name})
endfunction()

# tilescape_test(NAME SOURCES ... LINK libraries...)
# Adds the GoogleTest program NAME_tests.
function(tilescape_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(${name}_tests ${arg_SOURCES})
  target_link_libraries(${name}_tests PRIVATE ${arg_LINK} tilescape_test_support)
  tilescape_compile_options(${name}_tests)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

# Applies TILESCAPE_UNITY, once every target has its sources. Most of the time to compile or lint a
# small file goes on its headers. A kernel that Highway includes once for each processor stays apart.
function(tilescape_join_sources)
  get_property(targets GLOBAL PROPERTY TILESCAPE_TARGETS)
  foreach(target ${targets})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${TILESCAPE_UNITY} UNITY_BUILD_BATCH_SIZE 0)
    get_target_property(folder ${target} SOURCE_DIR)
    get_target_property(sources ${target} SOURCES)
    foreach(source ${sources})
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder})
      if(EXISTS ${source})
        file(STRINGS ${source} is_kernel REGEX "hwy/foreach_target.h")
        if(is_kernel)
          set_source_files_properties(${source} TARGET_DIRECTORY ${target}
            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        endif()
      endif()
    endforeach()
  endforeach()
endfunction()
