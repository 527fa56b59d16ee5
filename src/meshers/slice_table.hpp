#pragma once

#include <array>
#include <cstdint>

#include "cube.hpp"

namespace tilescape::detail {

/// The most corners that a plane's slice through a cube has.
inline constexpr int max_slice_corners = 6;

/// The edges that a plane crosses, counter-clockwise as seen from the air.
struct Slice {
  std::array<std::uint8_t, max_slice_corners> edges;
  /// 0 for a pattern that no plane through the cube makes.
  std::uint8_t corners;
};

/// Both arrays are by pattern.
struct SliceTable {
  std::array<Slice, pattern_count> slices;
  /// The loop word of the first loop, with the edges of the others too.
  std::array<std::int32_t, pattern_count> all_crossings;
};

[[nodiscard]] const SliceTable& slice_table();

}  // namespace tilescape::detail
