# The README's example is compiled and run as it is written there.
set(readme ${PROJECT_SOURCE_DIR}/README.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${readme})
file(READ ${readme} text)
if(NOT text MATCHES "```cpp\n([^`]+)```")
  message(FATAL_ERROR "README.md has no C++ example")
endif()
file(CONFIGURE OUTPUT readme.cpp CONTENT "${CMAKE_MATCH_1}" @ONLY)

add_executable(readme_example ${CMAKE_CURRENT_BINARY_DIR}/readme.cpp)
target_link_libraries(readme_example PRIVATE tilescape::world)
tilescape_compile_options(readme_example)
add_test(NAME Readme.ExampleRuns COMMAND readme_example)
set_tests_properties(Readme.ExampleRuns PROPERTIES
  PASS_REGULAR_EXPRESSION "[0-9][0-9][0-9]+ tiles in the chunk at")

find_package(Bullet REQUIRED)
add_executable(bullet_example bullet.cpp)
target_include_directories(bullet_example SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(bullet_example PRIVATE tilescape::world ${BULLET_LIBRARIES})
tilescape_compile_options(bullet_example)
add_test(NAME Bullet.BallFallsIntoADugHole COMMAND bullet_example)

if(TILESCAPE_TOOLS)
  add_executable(miner_example miner.cpp)
  target_link_libraries(miner_example PRIVATE tilescape::recipes tilescape::saves)
  tilescape_compile_options(miner_example)
  add_test(NAME Miner.WalksMinesSavesAndReloads COMMAND miner_example mine.tscape)
endif()
