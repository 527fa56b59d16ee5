target_sources(tilescape_query PRIVATE
  character.cpp legs.cpp room.cpp search.cpp tactics.cpp tile.cpp tile_graph.cpp)
