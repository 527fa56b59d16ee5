find_package(Threads REQUIRED)

tilescape_test(saves
  SOURCES art_test.cpp description_test.cpp edit_lists_test.cpp faults_test.cpp save_file_test.cpp
  LINK tilescape::art tilescape::edit_lists tilescape::saves SQLite::SQLite3 Threads::Threads)
target_compile_definitions(saves_tests PRIVATE
  TILESCAPE_SAMPLE_SAVES="${CMAKE_CURRENT_SOURCE_DIR}/samples")

add_custom_target(sample_save
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:tilescape>
    -P ${CMAKE_CURRENT_SOURCE_DIR}/samples/make.cmake
  VERBATIM)
add_dependencies(sample_save tilescape)
