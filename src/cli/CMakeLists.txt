find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

add_executable(tilescape
  adopt.cpp apply.cpp bake.cpp check.cpp command_line.cpp console.cpp destination.cpp info.cpp
  input.cpp interrupt.cpp main.cpp meshing.cpp new.cpp picture_table.cpp platform.cpp render.cpp
  values.cpp)
target_link_libraries(tilescape PRIVATE
  tilescape::edit_lists tilescape::files tilescape::meshes tilescape::rasters tilescape::recipes
  tilescape::render tilescape::saves tilescape::textures tilescape::world
  CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)
target_compile_definitions(tilescape PRIVATE TILESCAPE_VERSION="${PROJECT_VERSION}")
tilescape_compile_options(tilescape)
