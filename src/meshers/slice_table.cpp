#include "slice_table.hpp"

#include "net_table.hpp"

namespace tilescape::detail {
namespace {

SliceTable derive_slices() {
  SliceTable table{};
  for (int pattern = 1; pattern < pattern_count - 1; ++pattern) {
    const std::vector<Loop> loops = trace_loops(pattern);
    std::int32_t& word = table.all_crossings[pattern];
    word = net_table().patterns[pattern].first_loop;
    for (const Loop& loop : loops) {
      for (const int edge : loop) word |= 1 << (loop_word::edges_shift + edge);
    }
    if (loops.size() > 1 || loops.front().size() > max_slice_corners) continue;
    Slice& slice = table.slices[pattern];
    for (const int edge : loops.front()) {
      slice.edges[slice.corners++] = static_cast<std::uint8_t>(edge);
    }
  }
  return table;
}

}  // namespace

const SliceTable& slice_table() {
  static const SliceTable table = derive_slices();
  return table;
}

}  // namespace tilescape::detail
