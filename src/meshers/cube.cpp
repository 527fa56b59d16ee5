#include "cube.hpp"

#include <array>
#include <utility>

namespace tilescape::detail {
namespace {

constexpr int face_count = 6;

std::array<int, 4> edges_of_face(int face) {
  const auto c = corners_of_face(face);
  return {edge_between(c[0], c[1]), edge_between(c[1], c[2]), edge_between(c[2], c[3]),
          edge_between(c[3], c[0])};
}

}  // namespace

std::array<int, 4> corners_of_face(int face) {
  const int axis = face / 2;
  const bool far = face % 2 == 0;
  const int base = far ? 1 << axis : 0;
  int u = 1 << (axis + 1) % 3;
  int v = 1 << (axis + 2) % 3;
  if (!far) std::swap(u, v);
  return {base, base | u, base | u | v, base | v};
}

int edge_between(int a, int b) {
  int edge = 0;
  while (edge_start(edge) != (a & b) || edge_end(edge) != (a | b)) ++edge;
  return edge;
}

std::vector<Side> ambiguous_faces(int pattern) {
  std::vector<Side> faces;
  for (int face = 0; face < face_count; ++face) {
    int crossed = 0;
    for (const int edge : edges_of_face(face)) crossed += is_crossed(pattern, edge) ? 1 : 0;
    if (crossed == 4) faces.push_back(static_cast<Side>(face));
  }
  return faces;
}

std::vector<Loop> trace_loops(int pattern, Side flipped) {
  // Going round a face, each edge that enters the solid leads to one that leaves it.
  std::array<int, edge_count> next{};
  next.fill(-1);
  for (int face = 0; face < face_count; ++face) {
    const auto corners = corners_of_face(face);
    const auto edges = edges_of_face(face);
    const int turn = static_cast<Side>(face) == flipped ? 3 : 1;
    for (int i = 0; i < 4; ++i) {
      if (is_solid(pattern, corners[i]) || !is_crossed(pattern, edges[i])) continue;
      int leaving = (i + turn) % 4;
      while (!is_crossed(pattern, edges[leaving])) leaving = (leaving + turn) % 4;
      next[edges[i]] = edges[leaving];
    }
  }
  std::vector<Loop> loops;
  for (int first = 0; first < edge_count; ++first) {
    Loop loop;
    for (int edge = first; next[edge] >= 0; edge = std::exchange(next[edge], -1)) {
      loop.push_back(edge);
    }
    if (!loop.empty()) loops.push_back(std::move(loop));
  }
  return loops;
}

}  // namespace tilescape::detail
