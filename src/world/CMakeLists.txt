tilescape_module(world
  SOURCES bake.cpp blender.cpp brushes.cpp chunk_builder.cpp edit.cpp edit_plan.cpp history.cpp
    flat_view.cpp look_checks.cpp
    loaded_chunks.cpp patch.cpp recipe.cpp sculpting.cpp snapshot.cpp voxel_reader.cpp world.cpp
  PUBLIC tilescape::finish tilescape::meshers tilescape::query
  PRIVATE tilescape::art)

target_sources(tilescape_world PRIVATE sea_builder.cpp)
add_subdirectory(description)

if(TILESCAPE_TBB)
  find_package(TBB REQUIRED GLOBAL)
  target_sources(tilescape_world PRIVATE thread_pool_tbb.cpp)
  target_link_libraries(tilescape_world PRIVATE TBB::tbb)
else()
  target_sources(tilescape_world PRIVATE thread_pool_inline.cpp)
endif()
