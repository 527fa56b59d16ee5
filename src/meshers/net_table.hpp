#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cube.hpp"

namespace tilescape::detail {

/// One loop of one pattern: a vertex of the net.
struct NetLoop {
  /// One bit for each of its edges.
  std::uint16_t edges = 0;
  /// One bit for each corner that is the solid end of one of them.
  std::uint8_t owners = 0;
  /// How many loops its pattern has. They follow each other in the table.
  std::uint8_t siblings = 0;
};

struct LoopShape {
  std::uint8_t pattern = 0;
  /// The mean of its edges' middles, from the cube's centre.
  vec3 middle{0.0F};
  /// Unit, from the solid toward the air, by the signs alone.
  vec3 direction{0.0F};
  /// Its cube has an ambiguous face or another loop.
  bool crowded = false;
};

struct NetPattern {
  std::uint16_t first_loop = 0;
  /// A pattern of five or six solid corners with exactly one ambiguous face is risky: two of them
  /// across that face would join their vertices twice. Such a pair both use their flipped loops.
  std::uint16_t first_flipped_loop = 0;
  Side risky_face = Side::none;
  /// Has one loop, and is not risky.
  bool plain = false;
};

struct NetTable {
  std::array<NetPattern, pattern_count> patterns;
  std::vector<NetLoop> loops;
  /// One for each of `loops`.
  std::vector<LoopShape> shapes;
};

[[nodiscard]] const NetTable& net_table();

}  // namespace tilescape::detail
