find_package(nlohmann_json REQUIRED GLOBAL)

tilescape_module(edit_lists
  SOURCES edit_reader.cpp format_edit.cpp json_line.cpp parse_edits.cpp
  PUBLIC tilescape::world
  PRIVATE tilescape::files nlohmann_json::nlohmann_json)
