#include "net_table.hpp"

#include <bit>

namespace tilescape::detail {
namespace {

/// Returns the index of the first loop that it adds.
int add_loops(NetTable& table, int pattern, Side flipped) {
  const auto first = static_cast<int>(table.loops.size());
  const std::vector<Loop> loops = trace_loops(pattern, flipped);
  for (const Loop& edges : loops) {
    NetLoop loop{.word = static_cast<std::int32_t>(table.loops.size()),
                 .pattern = pattern,
                 .edge_count = static_cast<int>(edges.size()),
                 .siblings = static_cast<int>(loops.size()),
                 .crowded = loops.size() > 1 || !ambiguous_faces(pattern).empty()};
    for (const int edge : edges) {
      const int solid = solid_end(pattern, edge);
      loop.word |= 1 << (loop_word::edges_shift + edge) | 1 << (loop_word::owners_shift + solid);
      loop.middle += edge_middle(edge) - 0.5F;
      loop.direction += edge_middle(edge) - vec3(corner_position(solid));
    }
    loop.middle /= static_cast<float>(edges.size());
    loop.direction = glm::normalize(loop.direction);
    table.loops.push_back(loop);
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
    }
    const NetLoop& first = table.loops[entry.first_loop];
    table.plain_loop[pattern] =
        first.siblings == 1 && entry.risky_face == Side::none ? first.word : -1;
  }
  return table;
}

}  // namespace

const NetTable& net_table() {
  static const NetTable table = derive_table();
  return table;
}

}  // namespace tilescape::detail
