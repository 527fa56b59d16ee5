# The measurements compile without the peers, so that every test build checks them.
add_library(tilescape_measurements OBJECT editing.cpp main.cpp meshing.cpp noise.cpp
  painting.cpp walking.cpp)
target_include_directories(tilescape_measurements PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(tilescape_measurements PUBLIC tilescape::world)
tilescape_compile_options(tilescape_measurements)

find_package(Bullet REQUIRED)
target_sources(tilescape_measurements PRIVATE queries.cpp)
target_include_directories(tilescape_measurements SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(tilescape_measurements PUBLIC ${BULLET_LIBRARIES})

if(TILESCAPE_TOOLS)
  add_subdirectory(compare)
endif()

if(NOT TILESCAPE_BENCH)
  return()
endif()

find_program(CARGO cargo REQUIRED)

# fast-surface-nets is fastest at x86-64-v3; a processor with AVX-512 may favour `native` for noise.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(peer_cpu x86-64-v3)
else()
  set(peer_cpu native)
endif()
set(TILESCAPE_PEER_CPU ${peer_cpu} CACHE STRING "The target-cpu that the Rust peers are built for")

set(peers_dir ${CMAKE_CURRENT_BINARY_DIR}/peers)
set(peers
  ${peers_dir}/release/${CMAKE_SHARED_LIBRARY_PREFIX}tilescape_peers${CMAKE_SHARED_LIBRARY_SUFFIX})
add_custom_command(OUTPUT ${peers}
  COMMAND ${CMAKE_COMMAND} -E env "RUSTFLAGS=-C target-cpu=${TILESCAPE_PEER_CPU}"
    ${CARGO} build --release --manifest-path ${CMAKE_CURRENT_SOURCE_DIR}/peers/Cargo.toml
    --target-dir ${peers_dir}
  DEPENDS peers/Cargo.toml peers/src/lib.rs
  USES_TERMINAL VERBATIM)

add_executable(tilescape_bench EXCLUDE_FROM_ALL ${peers})
target_link_libraries(tilescape_bench PRIVATE tilescape_measurements ${peers})
