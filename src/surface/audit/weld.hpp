#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <span>

#include "tilescape/core/executor.hpp"
#include "tilescape/surface/surface.hpp"

namespace tilescape::audit {

/// A position in whole `position_step`s from the world's origin.
struct Point {
  std::int64_t x;
  std::int64_t y;
  std::int64_t z;

  auto operator<=>(const Point&) const = default;
};

inline constexpr auto steps_per_unit = static_cast<std::int64_t>(1.0F / position_step);

using Steps = glm::vec<3, std::int64_t>;

[[nodiscard]] inline Steps steps_of(vec3 position) {
  return Steps(position / position_step);
}

[[nodiscard]] inline Point point_of(const Surface& surface, std::uint32_t vertex) {
  const Steps steps = steps_of(surface.positions[vertex]);
  return {surface.origin.x * steps_per_unit + steps.x, surface.origin.y * steps_per_unit + steps.y,
          surface.origin.z * steps_per_unit + steps.z};
}

/// In grid units.
[[nodiscard]] inline dvec3 place_of(const Point& point) {
  return dvec3(point.x, point.y, point.z) * double{position_step};
}

/// A triangle's corner.
struct Corner {
  const Surface* surface;
  std::uint32_t face_index;
  /// A place in `surface->indices`.
  std::uint32_t index;

  [[nodiscard]] const Face& face() const { return surface->faces[face_index]; }
  [[nodiscard]] bool same_face(const Corner& other) const {
    return surface == other.surface && face_index == other.face_index;
  }
  /// The vertex `ahead` corners further round the triangle.
  [[nodiscard]] std::uint32_t vertex(unsigned ahead = 0) const {
    return surface->indices[index - index % 3 + (index + ahead) % 3];
  }
};

/// One triangle's use of an edge, seen from one of the edge's ends.
struct Spoke {
  /// The other end.
  Point tip;
  /// A place in `Star::corners`.
  std::uint32_t corner;
  bool outgoing;
};

/// A welded vertex, and all the triangles that meet at it.
struct Star {
  Point centre;
  /// Those of one surface are together.
  std::span<const Corner> corners;
  /// Two for each corner, sorted by tip.
  std::span<const Spoke> spokes;

  /// Calls `visit` with the spokes of each edge in turn.
  void for_each_edge(const auto& visit) const {
    for (std::size_t first = 0, end = 0; first < spokes.size(); first = end) {
      while (end < spokes.size() && spokes[end].tip == spokes[first].tip) ++end;
      visit(spokes.subspan(first, end - first));
    }
  }
};

using StarVisitor = std::function<void(const Star& star, std::size_t worker)>;

/// Welds sound surfaces by position and visits each vertex once, in parallel. Water is left out, as
/// are triangles with two corners at one point. Only the vertices near chunks' borders are kept
/// for a second pass, so memory grows with those alone.
void for_each_star(std::span<const Surface* const> surfaces, Executor& executor,
                   const StarVisitor& visit);

}  // namespace tilescape::audit
