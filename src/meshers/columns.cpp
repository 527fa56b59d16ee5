// Columns: one planar tile for each cell of the plan. Where a tile's edge is above its neighbour's,
// the tile hangs a skirt down to it.

#include <algorithm>
#include <array>
#include <cmath>

#include "column_fit.hpp"
#include "tilescape/surface/polygon.hpp"

namespace tilescape {
namespace {

/// A tile's corners, counter-clockwise from above. Side k runs from corner k to the next.
constexpr std::array<double, 4> corner_x{-0.5, -0.5, 0.5, 0.5};
constexpr std::array<double, 4> corner_z{-0.5, 0.5, 0.5, -0.5};
constexpr std::array sides{Side::west, Side::south, Side::east, Side::north};

using CornerHeights = std::array<double, 4>;

class Polygon {
 public:
  void add(dvec3 corner) { corners_[count_++] = corner; }
  /// Keeps the corner only if `wanted`, with no branch.
  void add_if(bool wanted, dvec3 corner) {
    corners_[count_] = corner;
    count_ += wanted ? 1 : 0;
  }
  [[nodiscard]] std::span<const dvec3> corners() const { return {corners_.data(), count_}; }

 private:
  std::array<dvec3, PolygonSlicer::max_corners> corners_;
  std::size_t count_ = 0;
};

/// The heights, at its two ends, of one tile's edge.
struct Edge {
  double start;
  double end;
};

/// Where two edges cross: the part of the way along, and the height. Neither the order of the edges
/// nor the height from which they are measured changes it.
dvec2 crossing_of(Edge a, Edge b) {
  const double part = (a.start - b.start) / ((a.start - b.start) - (a.end - b.end));
  const double along =
      std::clamp(to_position_steps(part), 2.0 * position_step, 1.0 - 2.0 * position_step);
  if (a.start == a.end || b.start == b.end) return {along, a.start == a.end ? a.start : b.start};

  // Halfway between two possible corner heights, it can be neither at a corner's height nor on a
  // boundary between layers.
  constexpr double step = detail::column_height_step;
  const double least = std::max(std::min(a.start, a.end), std::min(b.start, b.end));
  const double most = std::min(std::max(a.start, a.end), std::max(b.start, b.end));
  const auto above_least = [=](Edge edge) {
    return (edge.start - least) + part * (edge.end - edge.start);
  };
  const double steps = std::clamp((above_least(a) + above_least(b)) * (0.5 / step), 0.0,
                                  (most - least) / step - 1.0);
  return {along, least + (static_cast<double>(static_cast<std::int64_t>(steps)) + 0.5) * step};
}

class ColumnWriter {
 public:
  ColumnWriter(const Block& block, std::span<const CornerHeights> tiles, Surface& out, Scratch::Frame& frame)
      : block_(block),
        tiles_(tiles),
        to_neighbour_{-1, block.stride().z, 1, -block.stride().z},
        slicer_(block.cells().min.y - out.origin.y, block.cells().max.y - out.origin.y, out, frame) {}

  /// `place` is the column from the surface's origin, and `index` its place in the tiles.
  void add_column(ivec2 place, std::ptrdiff_t index, vec3 normal) {
    Polygon tile;
    add_side<0>(place, index, tile);
    add_side<1>(place, index, tile);
    add_side<2>(place, index, tile);
    add_side<3>(place, index, tile);
    slicer_.add(tile.corners(), {place, Role::surface, Side::up, normal});
  }

 private:
  /// Adds the side's corners to the tile, and hangs its skirt.
  template <int K>
  void add_side(ivec2 place, std::ptrdiff_t index, Polygon& tile) {
    constexpr int next = (K + 1) % 4;
    const CornerHeights& across = tiles_[index + to_neighbour_[K]];
    const Edge own{tiles_[index][K], tiles_[index][next]};
    const Edge other{across[(K + 3) % 4], across[(K + 2) % 4]};
    const auto point = [place](double along, double height) {
      return dvec3(place.x + corner_x[K] + along * (corner_x[next] - corner_x[K]), height,
                   place.y + corner_z[K] + along * (corner_z[next] - corner_z[K]));
    };
    tile.add(point(0.0, own.start));
    const bool crosses = (own.start - other.start) * (own.end - other.end) < 0.0;
    dvec3 crossing(0.0);
    if (crosses) {
      // The neighbour runs along this side the other way, and both must measure from one end.
      const dvec2 at = K < 2 ? crossing_of(own, other)
                             : crossing_of({own.end, own.start}, {other.end, other.start});
      crossing = point(K < 2 ? at.x : 1.0 - at.x, at.y);
      tile.add(crossing);
    }
    if ((own.start <= other.start && own.end <= other.end) || faces_wall(place, sides[K])) return;

    // An upright side stops at each of the other two tiles that meet at its corner.
    Polygon skirt;
    const auto add_upright = [&](double along, double from, double to, int toward, int corner) {
      const std::ptrdiff_t beside = index + to_neighbour_[toward];
      const auto between = [&](double height) {
        return std::clamp(height, std::min(from, to), std::max(from, to));
      };
      const double a = between(tiles_[beside][corner]);
      const double b = between(tiles_[beside + to_neighbour_[K]][(toward == next ? K + 3 : K + 2) % 4]);
      const double second = along > 0.0 ? std::min(a, b) : std::max(a, b);
      const double third = along > 0.0 ? std::max(a, b) : std::min(a, b);
      skirt.add(point(along, from));
      skirt.add_if(second != from, point(along, second));
      skirt.add_if(third != second, point(along, third));
      skirt.add_if(to != third, point(along, to));
    };
    if (own.start >= other.start) add_upright(0.0, own.start, other.start, (K + 3) % 4, next);
    if (crosses) skirt.add(crossing);
    if (own.end >= other.end) add_upright(1.0, other.end, own.end, next, K);
    const vec3 outward(corner_x[K] + corner_x[next], 0.0, corner_z[K] + corner_z[next]);
    slicer_.add(skirt.corners(), {place, Role::skirt, sides[K], outward});
  }

  [[nodiscard]] bool faces_wall(ivec2 place, Side side) const {
    if (!block_.walls()) return false;
    const Cell cell(block_.origin().x + place.x, block_.cells().min.y, block_.origin().z + place.y);
    return !block_.walls()->contains(Grid{}.neighbour(cell, side));
  }

  const Block& block_;
  std::span<const CornerHeights> tiles_;
  std::array<std::ptrdiff_t, 4> to_neighbour_;
  PolygonSlicer slicer_;
};

void mesh_columns(const Block& block, const MesherOptions& options, Surface& out, Scratch& scratch) {
  out.reset(block.origin(), Shading::sliced);
  Scratch::Frame frame(scratch);
  const detail::ColumnPlanes planes = detail::fit_columns(block, options, frame);
  const Region& cells = block.cells();
  const auto index_of = [&](int x, int z) { return block.index_of({x, block.sampled().min.y, z}); };

  const auto tiles = frame.take<CornerHeights>(index_of(cells.max.x, cells.max.z) + 1);
  const auto lowest = frame.take<double>(tiles.size());
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    const double height = planes.height[i] - out.origin.y;
    const double x = planes.rise_x[i];
    const double z = planes.rise_z[i];
    tiles[i] = {height - x - z, height - x + z, height + x + z, height + x - z};
    lowest[i] = height - std::abs(x) - std::abs(z);
  }

  ColumnWriter writer(block, tiles, out, frame);
  const double bottom = cells.min.y - out.origin.y - 0.5;
  const double top = cells.max.y - out.origin.y - 0.5;
  const std::size_t row = block.stride().z;
  for (int z = cells.min.z; z < cells.max.z; ++z) {
    for (int x = cells.min.x; x < cells.max.x; ++x) {
      const std::size_t i = index_of(x, z);
      const double highest = 2.0 * (planes.height[i] - out.origin.y) - lowest[i];
      if (highest <= bottom ||
          std::min({lowest[i], lowest[i - 1], lowest[i + 1], lowest[i - row], lowest[i + row]}) > top) {
        continue;
      }
      const vec3 normal = glm::normalize(vec3(0.0 - planes.rise_x[i], 0.5, 0.0 - planes.rise_z[i]));
      writer.add_column({x - out.origin.x, z - out.origin.z}, static_cast<std::ptrdiff_t>(i), normal);
    }
  }
}

class Columns final : public Mesher {
 public:
  explicit Columns(const MesherOptions& options) : options_(options) {}

  [[nodiscard]] MesherTraits traits() const override {
    return {.name = "columns",
            .sampling = detail::sampling_for(options_.fit),
            .pieces_touch = true,
            .solid_owners = false};
  }
  void mesh(const Block& block, Surface& out, Scratch& scratch) const override {
    mesh_columns(block, options_, out, scratch);
  }

 private:
  MesherOptions options_;
};

}  // namespace

MesherPtr columns_mesher(const MesherOptions& options) {
  return std::make_shared<Columns>(options);
}

}  // namespace tilescape
