tilescape_test(edits SOURCES conformance_test.cpp tools_test.cpp world_test.cpp LINK tilescape::world hwy::hwy)
