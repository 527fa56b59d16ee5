#include "net_table.hpp"

#include <bit>

namespace tilescape::detail {
namespace {

/// Returns the index of the first loop that it adds.
std::uint16_t add_loops(NetTable& table, int pattern, Side flipped) {
  const auto first = static_cast<std::uint16_t>(table.loops.size());
  const std::vector<Loop> loops = trace_loops(pattern, flipped);
  for (const Loop& edges : loops) {
    NetLoop& loop = table.loops.emplace_back();
    LoopShape& shape = table.shapes.emplace_back();
    loop.siblings = static_cast<std::uint8_t>(loops.size());
    for (const int edge : edges) {
      const int solid = solid_end(pattern, edge);
      loop.edges |= 1U << edge;
      loop.owners |= 1U << solid;
      shape.middle += edge_middle(edge) - 0.5F;
      shape.direction += edge_middle(edge) - vec3(corner_position(solid));
    }
    shape.pattern = static_cast<std::uint8_t>(pattern);
    shape.middle /= static_cast<float>(edges.size());
    shape.direction = glm::normalize(shape.direction);
    shape.crowded = loops.size() > 1 || !ambiguous_faces(pattern).empty();
  }
  return first;
}

NetTable derive_table() {
  NetTable table;
  for (int pattern = 1; pattern < pattern_count - 1; ++pattern) {
    NetPattern& entry = table.patterns[pattern];
    entry.first_loop = add_loops(table, pattern, Side::none);
    const std::vector<Side> ambiguous = ambiguous_faces(pattern);
    const int solid = std::popcount(static_cast<unsigned>(pattern));
    if ((solid == 5 || solid == 6) && ambiguous.size() == 1) {
      entry.risky_face = ambiguous.front();
      entry.first_flipped_loop = add_loops(table, pattern, entry.risky_face);
    } else {
      entry.plain = table.loops[entry.first_loop].siblings == 1;
    }
  }
  return table;
}

}  // namespace

const NetTable& net_table() {
  static const NetTable table = derive_table();
  return table;
}

}  // namespace tilescape::detail
