tilescape_module(grid SOURCES grid.cpp PUBLIC tilescape::core)
