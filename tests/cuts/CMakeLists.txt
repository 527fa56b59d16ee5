tilescape_test(cuts SOURCES cuts_test.cpp LINK tilescape::world)
