tilescape_test(recipes
  SOURCES data_test.cpp dressing_test.cpp format_test.cpp mistakes_test.cpp
  LINK tilescape::recipes)
target_compile_definitions(recipes_tests PRIVATE TILESCAPE_SOURCE="${PROJECT_SOURCE_DIR}")
