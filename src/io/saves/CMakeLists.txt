find_package(SQLite3 3.31 REQUIRED GLOBAL)
find_package(zstd REQUIRED GLOBAL)

tilescape_module(saves
  SOURCES archive.cpp database.cpp part_names.cpp save_file.cpp world_parts.cpp writer_lock.cpp
  PUBLIC tilescape::world
  PRIVATE tilescape::files SQLite::SQLite3
    $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
target_include_directories(tilescape_saves SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
