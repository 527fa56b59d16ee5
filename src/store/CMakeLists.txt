tilescape_module(store SOURCES block.cpp PUBLIC tilescape::field tilescape::grid)
