find_package(Bullet REQUIRED)

tilescape_test(query
  SOURCES ground_test.cpp rays_test.cpp shapes_test.cpp
  LINK tilescape::world hwy::hwy ${BULLET_LIBRARIES})
target_include_directories(query_tests SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
