target_sources(tilescape_world PRIVATE describe.cpp rebuild.cpp records.cpp)
target_include_directories(tilescape_world SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
