tilescape_module(meshers
  SOURCES column_fit.cpp columns.cpp crossed_cubes.cpp cube.cpp cut_corners.cpp marching_cubes.cpp mesher.cpp net.cpp net_table.cpp planes.cpp slice_table.cpp
    surface_nets.cpp tile_starts.cpp tiles.cpp triangle_table.cpp
    column_cuts.cpp cut_voxels.cpp plane_cuts.cpp
  PUBLIC tilescape::store tilescape::surface
  PRIVATE tilescape_simd)

# In one large file, g++ runs out of its allowance for inlining before it reaches these loops.
set_source_files_properties(columns.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
