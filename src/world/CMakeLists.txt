tilescape_module(world
  SOURCES bake.cpp chunk_builder.cpp recipe.cpp
  PUBLIC tilescape::finish tilescape::meshers)

add_subdirectory(description)

if(TILESCAPE_TBB)
  find_package(TBB REQUIRED GLOBAL)
  target_sources(tilescape_world PRIVATE thread_pool_tbb.cpp)
  target_link_libraries(tilescape_world PRIVATE TBB::tbb)
else()
  target_sources(tilescape_world PRIVATE thread_pool_inline.cpp)
endif()
