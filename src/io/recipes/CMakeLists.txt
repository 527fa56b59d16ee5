include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
find_package(tomlplusplus REQUIRED GLOBAL)

tilescape_module(recipes
  SOURCES bare_data.cpp biome_list.cpp built_in.cpp coverage.cpp document.cpp dressing.cpp
    field_reader.cpp field_table.cpp values.cpp
    field_types.cpp materials.cpp palette.cpp parse_recipe.cpp recipe_table.cpp settings.cpp
  PUBLIC tilescape::world
  PRIVATE tilescape::art tilescape::files tilescape::look tomlplusplus::tomlplusplus)
target_include_directories(tilescape_recipes SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

set(built_in island.toml hills.toml caves.toml board.toml plains.toml biomes.toml)
list(TRANSFORM built_in PREPEND ${PROJECT_SOURCE_DIR}/recipes/)
tilescape_embed(tilescape_recipes HEADER recipe_texts.hpp NAMESPACE tilescape::recipe_texts
  FILES ${built_in})
