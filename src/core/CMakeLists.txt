find_package(fmt REQUIRED GLOBAL)
find_package(glm REQUIRED GLOBAL)
find_package(hwy REQUIRED GLOBAL)
find_package(tl-expected REQUIRED GLOBAL)

tilescape_module(core
  SOURCES executor.cpp nearest_name.cpp scratch.cpp
  PUBLIC fmt::fmt glm::glm tl::expected)

# Highway and the helpers that the engine's kernels share. No public header includes them.
add_library(tilescape_simd INTERFACE)
target_include_directories(tilescape_simd INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/internal)
target_link_libraries(tilescape_simd INTERFACE hwy::hwy)
# Kernels need real vectors of a size known when compiling, so the one-lane and scalable targets
# are out. SSSE3 and AVX3_DL would add build time and no speed.
target_compile_definitions(tilescape_simd INTERFACE HWY_BROKEN_EMU128=0
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
# Without this, g++ copies a struct of vectors through the stack in halves.
target_compile_options(tilescape_simd INTERFACE
  $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=1024>)
