#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tilescape/grid/grid.hpp"

/// A cube is the space between eight neighbouring samples, and takes the coordinates of the first.
///
/// Corners are numbered x + 2y + 4z. Edges are numbered 4 axis + u + 2v, where u and v are the
/// coordinates on the next two axes in turn. Faces are numbered as `Side`. A pattern has one bit
/// for each corner, set where it is solid.
namespace tilescape::detail {

inline constexpr int pattern_count = 256;
inline constexpr int edge_count = 12;

/// How near to a sample a crossing may come, as a part of its edge. Samples that lie on the surface
/// would otherwise make vertices coincide.
inline constexpr float crossing_margin = 0x1p-10F;

constexpr int edge_axis(int edge) {
  return edge / 4;
}
constexpr int edge_start(int edge) {
  const int axis = edge_axis(edge);
  return (edge & 1) << (axis + 1) % 3 | (edge >> 1 & 1) << (axis + 2) % 3;
}
constexpr int edge_end(int edge) {
  return edge_start(edge) | 1 << edge_axis(edge);
}
constexpr bool is_solid(int pattern, int corner) {
  return (pattern >> corner & 1) != 0;
}
constexpr bool is_crossed(int pattern, int edge) {
  return is_solid(pattern, edge_start(edge)) != is_solid(pattern, edge_end(edge));
}
/// Of a crossed edge.
constexpr int solid_end(int pattern, int edge) {
  return is_solid(pattern, edge_start(edge)) ? edge_start(edge) : edge_end(edge);
}

inline ivec3 corner_position(int corner) {
  return {corner & 1, corner >> 1 & 1, corner >> 2};
}
inline vec3 edge_middle(int edge) {
  return vec3(corner_position(edge_start(edge)) + corner_position(edge_end(edge))) * 0.5F;
}

/// Counter-clockwise as seen from outside the cube.
[[nodiscard]] std::array<int, 4> corners_of_face(int face);

/// The edge that joins two corners.
[[nodiscard]] int edge_between(int a, int b);

/// The faces whose two solid corners are diagonally opposite.
[[nodiscard]] std::vector<Side> ambiguous_faces(int pattern);

/// The crossed edges round one sheet of surface, counter-clockwise as seen from the air.
using Loop = std::vector<int>;

/// Joins the crossed edges on each face into loops. On an ambiguous face it joins the pairs that
/// share a solid corner, except on `flipped`, where it joins those that share an air corner.
[[nodiscard]] std::vector<Loop> trace_loops(int pattern, Side flipped = Side::none);

}  // namespace tilescape::detail
