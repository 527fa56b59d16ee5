#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cube.hpp"

namespace tilescape::detail {

/// The most triangles that one pattern has.
inline constexpr int max_cube_triangles = 5;

struct CubeTriangle {
  /// Counter-clockwise.
  std::array<std::uint8_t, 3> edges;
  /// The solid corner nearest to its loop.
  std::uint8_t owner;
};

struct TriangleTable {
  /// Pattern p has the triangles from `first[p]` up to `first[p + 1]`.
  std::array<std::uint16_t, pattern_count + 1> first;
  std::vector<CubeTriangle> triangles;
};

/// The cases of marching cubes.
[[nodiscard]] const TriangleTable& triangle_table();

}  // namespace tilescape::detail
