tilescape_module(files SOURCES files.cpp PUBLIC tilescape::core)
