tilescape_test(water SOURCES water_test.cpp LINK tilescape::world)
