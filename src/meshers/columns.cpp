// Columns: one planar tile for each cell of the plan. Where a tile's edge is above its neighbour's,
// the tile hangs a skirt down to it.

#include <algorithm>
#include <array>
#include <cmath>

#include "column_fit.hpp"
#include "tilescape/surface/polygon.hpp"

namespace tilescape {
namespace {

using detail::corner_x;
using detail::corner_z;

constexpr std::array sides{Side::west, Side::south, Side::east, Side::north};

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

class ColumnWriter {
 public:
  ColumnWriter(const Block& block, const detail::ColumnTiles& tiles, Surface& out,
               Scratch::Frame& frame)
      : block_(block),
        tiles_(tiles),
        to_neighbour_{-1, block.stride().z, 1, -block.stride().z},
        slicer_(block.cells().min.y - out.origin.y, block.cells().max.y - out.origin.y, out,
                frame) {}

  /// `place` is the column from the surface's origin, and `index` its place in the tiles.
  void add_column(ivec2 place, std::ptrdiff_t index) {
    const auto corner = [&](int k) { return tiles_.corner[k][index]; };
    const vec3 normal = glm::normalize(vec3(corner(0) - corner(3), 1.0, corner(0) - corner(1)));
    Polygon tile;
    add_side<0>(place, index, tile);
    add_side<1>(place, index, tile);
    add_side<2>(place, index, tile);
    add_side<3>(place, index, tile);
    slicer_.add(tile.corners(), tiles_.lowest[index], tiles_.highest[index],
                {place, Role::surface, Side::up, normal});
  }

 private:
  /// Adds the side's corners to the tile, and hangs its skirt.
  template <int K>
  void add_side(ivec2 place, std::ptrdiff_t index, Polygon& tile) {
    constexpr int next = (K + 1) % 4;
    const std::ptrdiff_t across = index + to_neighbour_[K];
    const Edge own{tiles_.corner[K][index], tiles_.corner[next][index]};
    const Edge other{tiles_.corner[(K + 3) % 4][across], tiles_.corner[(K + 2) % 4][across]};
    const auto point = [place](double along, double height) {
      return dvec3(place.x + corner_x[K] + along * (corner_x[next] - corner_x[K]), height,
                   place.y + corner_z[K] + along * (corner_z[next] - corner_z[K]));
    };
    tile.add(point(0.0, own.start));
    const bool crosses = (own.start - other.start) * (own.end - other.end) < 0.0;
    // Sides 2 and 3 are the neighbours' 0 and 1, the other way round.
    const double part = tiles_.crossing_along[K % 2][K < 2 ? index : across];
    const dvec3 crossing =
        point(K < 2 ? part : 1.0 - part, tiles_.crossing_height[K % 2][K < 2 ? index : across]);
    tile.add_if(crosses, crossing);
    if (std::max(own.start - other.start, own.end - other.end) <= 0.0 ||
        faces_wall(place, sides[K]))
      return;

    // An upright side stops at each of the other two tiles that meet at its corner.
    Polygon skirt;
    const auto add_upright = [&](double along, double from, double to, int toward, int corner) {
      const std::ptrdiff_t beside = index + to_neighbour_[toward];
      const auto between = [&](double height) {
        return std::clamp(height, std::min(from, to), std::max(from, to));
      };
      const double a = between(tiles_.corner[corner][beside]);
      const double b =
          between(tiles_.corner[(toward == next ? K + 3 : K + 2) % 4][beside + to_neighbour_[K]]);
      const double second = along > 0.0 ? std::min(a, b) : std::max(a, b);
      const double third = along > 0.0 ? std::max(a, b) : std::min(a, b);
      skirt.add(point(along, from));
      skirt.add_if(second != from, point(along, second));
      skirt.add_if(third != second, point(along, third));
      skirt.add_if(to != third, point(along, to));
    };
    if (own.start >= other.start) add_upright(0.0, own.start, other.start, (K + 3) % 4, next);
    skirt.add_if(crosses, crossing);
    if (own.end >= other.end) add_upright(1.0, other.end, own.end, next, K);
    const vec3 outward(corner_x[K] + corner_x[next], 0.0, corner_z[K] + corner_z[next]);
    const auto at_end = [&](double top, double bottom) {
      return top >= bottom ? dvec2(bottom, top) : dvec2(crossing.y);
    };
    // With no crossing, neither end is below its neighbour.
    const dvec2 start = at_end(own.start, other.start);
    const dvec2 end = at_end(own.end, other.end);
    slicer_.add(skirt.corners(), std::min(start.x, end.x), std::max(start.y, end.y),
                {place, Role::skirt, sides[K], outward});
  }

  [[nodiscard]] bool faces_wall(ivec2 place, Side side) const {
    if (!block_.walls()) return false;
    const Cell cell(block_.origin().x + place.x, block_.cells().min.y, block_.origin().z + place.y);
    return !block_.walls()->contains(Grid{}.neighbour(cell, side));
  }

  const Block& block_;
  detail::ColumnTiles tiles_;
  std::array<std::ptrdiff_t, 4> to_neighbour_;
  PolygonSlicer slicer_;
};

void mesh_columns(const Block& block, const MesherOptions& options, Surface& out,
                  Scratch& scratch) {
  out.reset(block.origin(), Shading::sliced);
  Scratch::Frame frame(scratch);
  const detail::ColumnTiles tiles = detail::fit_columns(block, options, frame);
  if (!tiles.in_layers) return;

  ColumnWriter writer(block, tiles, out, frame);
  const Region& cells = block.cells();
  const double bottom = cells.min.y - out.origin.y - 0.5;
  const double top = cells.max.y - out.origin.y - 0.5;
  const int row = block.stride().z;
  for (int z = cells.min.z; z < cells.max.z; ++z) {
    for (int x = cells.min.x; x < cells.max.x; ++x) {
      const std::ptrdiff_t i = detail::column_of(block, {x, 0, z});
      const double* const low = tiles.lowest + i;
      if (tiles.highest[i] > bottom &&
          std::min({low[0], low[-1], low[1], low[-row], low[row]}) <= top) {
        writer.add_column({x - out.origin.x, z - out.origin.z}, i);
      }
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
  [[nodiscard]] MesherOptions options() const override {
    return {.fit = options_.fit, .step = options_.step};
  }
  void mesh(const Block& block, Surface& out, Scratch& scratch) const override {
    mesh_columns(block, options_, out, scratch);
  }
  void fill(const Block& block, std::span<Fill> out, Scratch& scratch) const override {
    Scratch::Frame frame(scratch);
    const detail::ColumnTiles tiles = detail::fit_columns(block, options_, frame);
    const int origin = block.origin().y;
    auto next = out.begin();
    for_each_cell(block.cells(), [&](Cell cell) {
      *next++ = tiles.fill(detail::column_of(block, cell), cell.y - origin);
    });
  }

 private:
  MesherOptions options_;
};

}  // namespace

MesherPtr columns_mesher(const MesherOptions& options) {
  return std::make_shared<Columns>(options);
}

}  // namespace tilescape
