#include "tile_starts.hpp"

#include "net_table.hpp"
#include "tile_shape.hpp"
#include "tilescape/surface/surface.hpp"

namespace tilescape::detail {
namespace {

StartRule rule_for(const NetLoop& loop) {
  if (loop.crowded) return crowded_start;
  const bool level = loop.edge_count == 4 && loop.middle == vec3(0.0F);
  return level ? level_start : lone_starts[loop.edge_count - 3];
}

std::vector<TileStart> derive_starts() {
  const NetTable& table = net_table();
  std::vector<TileStart> starts;
  for (const NetLoop& loop : table.loops) {
    const NetPattern& pattern = table.patterns[loop.pattern];
    const StartRule rule = rule_for(loop);
    const vec3 first_middle =
        pattern.risky_face == Side::none ? loop.middle : table.loops[pattern.first_loop].middle;
    std::int32_t edges = 0;
    for (int edge = 0; edge < edge_count; ++edge) {
      if (is_crossed(loop.pattern, edge)) edges |= 1 << (loop_word::edges_shift + edge);
    }
    const vec3 parting = (loop.middle - first_middle) * rule.spread;
    starts.push_back({.offset = first_middle * rule.spread,
                      .freedom = rule.freedom,
                      .pull = rule.pull,
                      .follow = rule.follow,
                      .reach = rule.reach,
                      .edges = edges,
                      .parting = glm::round(parting / position_step) * position_step});
  }
  return starts;
}

}  // namespace

const std::vector<TileStart>& tile_starts() {
  static const std::vector<TileStart> starts = derive_starts();
  return starts;
}

}  // namespace tilescape::detail
