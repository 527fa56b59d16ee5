find_package(nlohmann_json REQUIRED)

tilescape_test(cli
  SOURCES block_test.cpp commands_test.cpp failures_test.cpp worlds_test.cpp
  LINK tilescape::saves fmt::fmt nlohmann_json::nlohmann_json)
add_dependencies(cli_tests tilescape)
target_compile_definitions(cli_tests PRIVATE
  TILESCAPE_PROGRAM="$<TARGET_FILE:tilescape>"
  TILESCAPE_SOURCE="${PROJECT_SOURCE_DIR}"
  TILESCAPE_VERSION="${PROJECT_VERSION}")
