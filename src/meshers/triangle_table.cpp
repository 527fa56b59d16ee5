#include "triangle_table.hpp"

#include <algorithm>
#include <limits>
#include <span>
#include <utility>

namespace tilescape::detail {
namespace {

struct Triangulation {
  float cost = 0.0F;
  std::vector<std::array<int, 3>> triangles;
};

/// A diagonal that lies in a face of the cube is ruled out: the cube across that face could draw
/// the same one, and four triangles would meet on it.
float diagonal_cost(int a, int b) {
  const vec3 from = edge_middle(a);
  const vec3 to = edge_middle(b);
  for (int axis = 0; axis < 3; ++axis) {
    if (from[axis] == to[axis] && from[axis] != 0.5F) return std::numeric_limits<float>::infinity();
  }
  return glm::dot(to - from, to - from);
}

/// The triangles with the shortest diagonals, for the polygon that joins `edges` in turn.
Triangulation triangulate(std::span<const int> edges) {
  if (edges.size() < 3) return {};
  Triangulation best{.cost = std::numeric_limits<float>::infinity()};
  for (std::size_t apex = 1; apex + 1 < edges.size(); ++apex) {
    Triangulation choice{.triangles = {{edges.front(), edges[apex], edges.back()}}};
    for (const auto part : {edges.first(apex + 1), edges.subspan(apex)}) {
      if (part.size() < 3) continue;
      const Triangulation inner = triangulate(part);
      choice.cost += inner.cost + diagonal_cost(part.front(), part.back());
      for (const auto& triangle : inner.triangles) choice.triangles.push_back(triangle);
    }
    if (choice.cost < best.cost) best = std::move(choice);
  }
  return best;
}

/// All of a loop's triangles share an owner, so that materials do not meet in a saw's teeth.
int owner_of(int pattern, const Loop& loop) {
  vec3 sum(0.0F);
  for (const int edge : loop) sum += edge_middle(edge);
  const auto rank = [&](int edge) {
    const int corner = solid_end(pattern, edge);
    const vec3 offset = vec3(corner_position(corner)) * static_cast<float>(loop.size()) - sum;
    return std::pair(glm::dot(offset, offset), corner);
  };
  return solid_end(pattern, std::ranges::min(loop, {}, rank));
}

TriangleTable derive_triangles() {
  const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
  TriangleTable table{};
  for (int pattern = 0; pattern < pattern_count; ++pattern) {
    for (const Loop& loop : trace_loops(pattern)) {
      for (const auto& [a, b, c] : triangulate(loop).triangles) {
        table.triangles.push_back({{byte(a), byte(b), byte(c)}, byte(owner_of(pattern, loop))});
      }
    }
    table.first[pattern + 1] = static_cast<std::uint16_t>(table.triangles.size());
  }
  return table;
}

}  // namespace

const TriangleTable& triangle_table() {
  static const TriangleTable table = derive_triangles();
  return table;
}

}  // namespace tilescape::detail
