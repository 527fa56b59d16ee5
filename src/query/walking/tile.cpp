#include "tile.hpp"

#include <algorithm>

#include "legs.hpp"

namespace tilescape {
namespace detail {
namespace {

/// What is measured of some faces. Points are in grid units from the centre of one cell, so that
/// the sums are the same wherever it is.
struct Patch {
  /// Twice the area, as seen from above.
  double area = 0.0;
  /// Three times the centroid, weighted by `area`.
  dvec3 moment{0.0};
  double low = endless;
  double high = -endless;
  /// The largest triangle: its `area`, and three times its middle.
  double largest = 0.0;
  dvec3 inside{0.0};

  void add(const Patch& other) {
    area += other.area;
    moment += other.moment;
    low = std::min(low, other.low);
    high = std::max(high, other.high);
    if (other.largest > largest) {
      largest = other.largest;
      inside = other.inside;
    }
  }
};

Patch measure(const Ground& ground, Cell cell, dvec3 centre, double least_up) {
  Patch patch;
  ground.visit_faces_of(cell, [&](const FaceView& view) {
    if (!is_gentle(ground, view, least_up)) return;
    const dvec3 origin = ground.grid().centre(view.surface.origin) - centre;
    const auto corner = [&](unsigned i) {
      return origin + dvec3(view.surface.positions[view.surface.vertex(view.face, i)]);
    };
    const dvec3 a = corner(0);
    for (unsigned i = 2; i < view.face.corners; ++i) {
      const dvec3 b = corner(i - 1);
      const dvec3 c = corner(i);
      const double area = glm::cross(b - a, c - a).y;
      patch.add({area, (a + b + c) * area, std::min({a.y, b.y, c.y}), std::max({a.y, b.y, c.y}),
                 area, a + b + c});
    }
  });
  return patch;
}

/// Whether the patches of two layers are one slope, and not two floors.
bool run_together(const Patch& a, const Patch& b) {
  constexpr double widest_gap = 0.25;
  return a.area > 0.0 && b.area > 0.0 && a.low <= b.high + widest_gap &&
         b.low <= a.high + widest_gap;
}

}  // namespace

dvec3 area_of(const Ground& ground, const FaceView& view) {
  const auto corner = [&](unsigned i) {
    return dvec3(view.surface.positions[view.surface.vertex(view.face, i)]);
  };
  const dvec3 first = corner(0);
  dvec3 sum(0.0);
  for (unsigned i = 2; i < view.face.corners; ++i) {
    sum += glm::cross(corner(i - 1) - first, corner(i) - first);
  }
  const dvec3 scale = ground.grid().scale();
  return sum * dvec3(scale.y * scale.z, scale.z * scale.x, scale.x * scale.y) / 2.0;
}

bool is_gentle(const Ground& ground, const FaceView& view, double least_up) {
  const dvec3 area = area_of(ground, view);
  return area.y > 0.0 && area.y * area.y >= least_up * least_up * glm::dot(area, area);
}

std::optional<TileSpan> read_tile(const Ground& ground, Cell cell, double least_up) {
  const Grid& grid = ground.grid();
  const dvec3 centre = grid.centre(cell);
  const Patch own = measure(ground, cell, centre, least_up);
  if (own.area <= 0.0) return std::nullopt;

  // Every name of a tile must give the same bits, so it is summed from its lowest layer.
  Cell next = grid.neighbour(cell, Side::down);
  if (run_together(own, measure(ground, next, centre, least_up))) {
    return read_tile(ground, next, least_up);
  }
  TileSpan span{.lowest = cell.y, .highest = cell.y};
  Patch whole = own;
  for (Patch last = own;; ++span.highest) {
    const Patch above = measure(ground, {cell.x, span.highest + 1, cell.z}, centre, least_up);
    if (!run_together(last, above)) break;
    whole.add(above);
    last = above;
  }

  // The centroid may miss a tile that is not convex.
  constexpr double clearance = 0x1p-10;
  for (const dvec3 point : {whole.moment / (3 * whole.area), whole.inside / 3.0}) {
    const dvec3 above = (centre + dvec3(point.x, whole.high + clearance, point.z)) * grid.scale();
    const Found hit =
        ground.under(above, (whole.high - whole.low + 2 * clearance) * grid.scale().y);
    if (hit && hit->owner.x == cell.x && hit->owner.z == cell.z && hit->owner.y >= span.lowest &&
        hit->owner.y <= span.highest) {
      span.tile = {hit->owner, hit->point, hit->normal, hit->face, hit->material};
      return span;
    }
  }
  return std::nullopt;
}

std::vector<Side> plan_sides(const Grid& grid) {
  std::vector<Side> sides;
  for (int i = 0; i < static_cast<int>(Side::none); ++i) {
    const Cell beside = grid.neighbour(Cell(0), static_cast<Side>(i));
    if (beside.y == 0 && beside != Cell(0)) sides.push_back(static_cast<Side>(i));
  }
  return sides;
}

}  // namespace detail

std::optional<Tile> tile_at(const Ground& ground, Cell cell, double slope) {
  const std::optional span = detail::read_tile(ground, cell, detail::least_up_for(slope));
  if (!span) return std::nullopt;
  return span->tile;
}

}  // namespace tilescape
