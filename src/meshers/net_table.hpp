#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cube.hpp"

namespace tilescape::detail {

/// A loop in one word: its place in `NetTable::loops`, a bit for each corner that is the solid end
/// of one of its edges, and a bit for each of its edges.
namespace loop_word {
inline constexpr std::int32_t number_mask = 0x3FF;
inline constexpr int owners_shift = 10;
inline constexpr int edges_shift = 18;
}  // namespace loop_word

/// One loop of one pattern: a vertex of the net.
struct NetLoop {
  std::int32_t word = 0;
  int pattern = 0;
  int edge_count = 0;
  /// How many loops its pattern has. They follow each other in the table.
  int siblings = 0;
  /// The mean of its edges' middles, from the cube's centre.
  vec3 middle{0.0F};
  /// Unit, from the solid toward the air, by the signs alone.
  vec3 direction{0.0F};
  /// Its cube has an ambiguous face or another loop.
  bool crowded = false;
};

struct NetPattern {
  int first_loop = 0;
  /// A pattern of five or six solid corners with exactly one ambiguous face is risky: two of them
  /// across that face would join their vertices twice. Such a pair both use their flipped loops.
  int first_flipped_loop = 0;
  Side risky_face = Side::none;
};

struct NetTable {
  std::array<NetPattern, pattern_count> patterns;
  /// By pattern: the word of its one loop; -1 if it has several or is risky; 0 if it has none.
  std::array<std::int32_t, pattern_count> plain_loop{};
  std::vector<NetLoop> loops;

  [[nodiscard]] const NetLoop& loop(std::int32_t word) const {
    return loops[word & loop_word::number_mask];
  }
};

[[nodiscard]] const NetTable& net_table();

}  // namespace tilescape::detail
