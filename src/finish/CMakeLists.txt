tilescape_module(finish SOURCES paint.cpp PUBLIC tilescape::store tilescape::surface)
