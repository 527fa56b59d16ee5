#include "tilescape/query/tactics.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "legs.hpp"
#include "tile.hpp"

namespace tilescape {
namespace {

using detail::upward;

/// A point as a key. Corners that faces share are equal, across chunks too.
using Point = std::array<double, 3>;

Point key_of(dvec3 point) {
  return {point.x, point.y, point.z};
}

/// The side that a face covers, or if it covers none, the one that it most nearly looks across.
Side side_of(const Ground& ground, const FaceView& view) {
  if (view.face.side != Side::none) return view.face.side;
  const Grid& grid = ground.grid();
  const dvec3 area = detail::area_of(ground, view);
  Side best = Side::none;
  double most = 0.0;
  for (int i = 0; i < static_cast<int>(Side::none); ++i) {
    const double facing = glm::dot(area, grid.to_metres(grid.neighbour(Cell(0), Side(i))));
    if (facing > most) {
      most = facing;
      best = Side(i);
    }
  }
  return best;
}

/// The faces of a set of tiles, and of the steps between them.
class Area {
 public:
  Area(const Ground& ground, double slope)
      : ground_(ground),
        least_up_(detail::least_up_for(slope)),
        sides_(detail::plan_sides(ground.grid())) {}

  void add(Cell cell) {
    const std::optional span = detail::read_tile(ground_, cell, least_up_);
    if (!span) {
      ground_.visit_faces_of(cell, [&](const FaceView& view) { faces_.push_back(view.ref); });
      return;
    }
    if (!tiles_.try_emplace({cell.x, cell.z, span->lowest}, span->highest).second) return;
    for (cell.y = span->lowest; cell.y <= span->highest; ++cell.y) {
      ground_.visit_faces_of(cell, [&](const FaceView& view) {
        if (side_of(ground_, view) == Side::up || detail::is_gentle(ground_, view, least_up_)) {
          faces_.push_back(view.ref);
        }
      });
    }
  }

  /// Each once.
  std::vector<FaceRef> finish() && {
    for (const auto& [place, highest] : tiles_) {
      for (const Side side : sides_) add_step({place[0], highest, place[1]}, place[2], side);
    }
    std::ranges::sort(faces_);
    faces_.erase(std::ranges::unique(faces_).begin(), faces_.end());
    return std::move(faces_);
  }

 private:
  /// Adds the faces that lead down from a tile to one of the set across `side`, if there is one,
  /// and they reach it unbroken. `top` and `lowest` are the tile's highest cell and lowest layer.
  void add_step(Cell top, int lowest, Side side) {
    const Cell beside = ground_.grid().neighbour(top, side);
    auto below = tiles_.upper_bound({beside.x, beside.z, top.y});
    if (below == tiles_.begin()) return;
    --below;
    if (below->first[0] != beside.x || below->first[1] != beside.z) return;

    const std::size_t before = faces_.size();
    for (Cell cell = top; cell.y >= below->first[2]; --cell.y) {
      const std::size_t above = faces_.size();
      ground_.visit_faces_of(cell, [&](const FaceView& view) {
        if (side_of(ground_, view) == side) faces_.push_back(view.ref);
      });
      if (faces_.size() == above && cell.y < lowest && cell.y > below->second + 1) {
        faces_.resize(before);
        return;
      }
    }
  }

  const Ground& ground_;
  double least_up_;
  std::vector<Side> sides_;
  /// From x, z and the lowest layer to the highest.
  std::map<std::array<int, 3>, int> tiles_;
  std::vector<FaceRef> faces_;
};

/// The edges of the faces, less each pair that runs both ways.
std::multimap<Point, Point> border_of(const Ground& ground, const std::vector<FaceRef>& faces) {
  std::multimap<Point, Point> border;
  for (const FaceRef& ref : faces) {
    const FaceView view = *ground.face(ref);
    Point from = key_of(ground.corner(view, view.face.corners - 1U));
    for (unsigned i = 0; i < view.face.corners; ++i) {
      const Point to = key_of(ground.corner(view, i));
      const auto [first, last] = border.equal_range(to);
      const auto reverse =
          std::find_if(first, last, [&](auto& edge) { return edge.second == from; });
      if (reverse != last) {
        border.erase(reverse);
      } else if (from != to) {
        border.emplace(from, to);
      }
      from = to;
    }
  }
  return border;
}

/// As many edges leave each point as enter it, so a trail can end only where it has been before.
std::vector<Loop> loops_of(std::multimap<Point, Point> border) {
  std::vector<Loop> loops;
  Loop trail;
  std::map<Point, std::size_t> visited;
  Point here{};
  while (!border.empty()) {
    if (trail.empty()) here = border.begin()->first;
    visited.emplace(here, trail.size());
    trail.emplace_back(here[0], here[1], here[2]);
    here = border.extract(border.lower_bound(here)).mapped();
    if (const auto again = visited.find(here); again != visited.end()) {
      const auto start = trail.begin() + static_cast<std::ptrdiff_t>(again->second);
      loops.emplace_back(start, trail.end());
      trail.erase(start, trail.end());
      for (const dvec3 point : loops.back()) visited.erase(key_of(point));
    }
  }
  return loops;
}

}  // namespace

bool in_sight(const Ground& ground, dvec3 a, dvec3 b) {
  if (a == b) return ground.has_data({a, a});
  // The same ray serves both orders, so rounding cannot tell them apart.
  if (key_of(b) < key_of(a)) std::swap(a, b);
  // It stops short at each end, so that a point on the surface can be seen.
  const double length = glm::distance(a, b);
  const double margin = std::min(ground.grid().voxel() * 0x1p-12, length / 4);
  const dvec3 way = (b - a) / length;
  const Found hit = ground.cast({.origin = a + way * margin,
                                 .direction = way,
                                 .length = length - 2 * margin,
                                 .hits_backs = true});
  if (hit) return false;
  // Above the region there is only sky.
  const int top = ground.region().max.y;
  return hit.error() == Miss::clear ||
         (hit.error() == Miss::no_data && ground.grid().cell_at(a).y >= top &&
          ground.grid().cell_at(b).y >= top);
}

bool tiles_in_sight(const Ground& ground, Cell a, Cell b, double eye_height) {
  constexpr double steepest = 85.0;
  const auto eye = [&](Cell cell) -> std::optional<dvec3> {
    std::optional tile = tile_at(ground, cell);
    if (!tile) tile = tile_at(ground, cell, steepest);
    if (!tile) return std::nullopt;
    // Under a low roof it stoops, and does not look out of the rock.
    const double clearance = ground.grid().voxel() * 0x1p-10;
    const dvec3 floor = tile->centre + upward * clearance;
    const Found roof = ground.cast({floor, upward, eye_height});
    return roof ? roof->point - upward * clearance : floor + upward * (eye_height - clearance);
  };
  const std::optional from = eye(a);
  const std::optional to = eye(b);
  return from && to && in_sight(ground, *from, *to);
}

std::vector<Loop> outline(const Ground& ground, std::span<const Cell> tiles, double slope) {
  Area area(ground, slope);
  for (const Cell cell : tiles) area.add(cell);
  return loops_of(border_of(ground, std::move(area).finish()));
}

}  // namespace tilescape
