cmake_host_system_information(RESULT processor QUERY PROCESSOR_DESCRIPTION)

add_executable(tilescape_compare fit_table.cpp main.cpp mesher_table.cpp panels.cpp)
target_include_directories(tilescape_compare PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(tilescape_compare PRIVATE TILESCAPE_PROCESSOR="${processor}")
target_link_libraries(tilescape_compare
  PRIVATE tilescape::world tilescape::render tilescape::files)
tilescape_compile_options(tilescape_compare)
