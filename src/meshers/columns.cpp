// Columns: one planar tile for each cell of the plan. Where a tile's edge is above its neighbour's,
// the tile hangs a skirt down to it.

#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "column_cuts.hpp"
#include "column_side.hpp"
#include "tilescape/surface/polygon.hpp"

namespace tilescape {
namespace {

using detail::corner_x;
using detail::corner_z;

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

/// An upright side stops at each of the other two tiles that meet at its corner.
HWY_INLINE void add_upright(const detail::ColumnSide& side, double along, double from, double to,
                            Polygon& skirt) {
  const auto between = [&](double height) {
    return std::clamp(height, std::min(from, to), std::max(from, to));
  };
  const std::array beside = side.beside(along > 0.0);
  const double a = between(beside[0]);
  const double b = between(beside[1]);
  const double second = along > 0.0 ? std::min(a, b) : std::max(a, b);
  const double third = along > 0.0 ? std::max(a, b) : std::min(a, b);
  skirt.add(side.point(along, from));
  skirt.add_if(second != from, side.point(along, second));
  skirt.add_if(third != second, side.point(along, third));
  skirt.add_if(to != third, side.point(along, to));
}

class ColumnWriter {
 public:
  ColumnWriter(const Block& block, const detail::ColumnTiles& tiles,
               std::span<const detail::ColumnCuts> cuts, Surface& out, Scratch::Frame& frame)
      : block_(block),
        tiles_(tiles),
        cuts_(cuts),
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
    const detail::ColumnCuts cuts = cuts_at(index);
    const std::uint64_t hidden =
        cuts.any() == 0 ? 0 : detail::hidden_fragments(block_, tiles_, index, cuts);
    slicer_.add(tile.corners(), tiles_.lowest[index], tiles_.highest[index],
                {place, Role::surface, Side::up, normal, hidden});
  }

 private:
  /// Adds the side's corners to the tile, and hangs its skirt.
  template <int K>
  HWY_INLINE void add_side(ivec2 place, std::ptrdiff_t index, Polygon& tile) {
    constexpr int next = (K + 1) % 4;
    const detail::ColumnSide side(tiles_, block_.stride().z, place, index, K);
    const detail::TileEdge own = side.own();
    const detail::TileEdge other = side.other();
    const bool crosses = side.crosses();
    const dvec3 crossing = side.point(side.crossing().x, side.crossing().y);
    tile.add(side.point(0.0, own.start));
    tile.add_if(crosses, crossing);
    if (std::max(own.start - other.start, own.end - other.end) <= 0.0 || side.faces_wall(block_))
      return;

    Polygon skirt;
    if (own.start >= other.start) add_upright(side, 0.0, own.start, other.start, skirt);
    skirt.add_if(crosses, crossing);
    if (own.end >= other.end) add_upright(side, 1.0, other.end, own.end, skirt);
    const vec3 outward(corner_x[K] + corner_x[next], 0.0, corner_z[K] + corner_z[next]);
    const auto at_end = [&](double top, double bottom) {
      return top >= bottom ? dvec2(bottom, top) : dvec2(crossing.y);
    };
    // With no crossing, neither end is below its neighbour.
    const dvec2 start = at_end(own.start, other.start);
    const dvec2 end = at_end(own.end, other.end);
    slicer_.add(skirt.corners(), std::min(start.x, end.x), std::max(start.y, end.y),
                {place, Role::skirt, detail::column_sides[K], outward,
                 cuts_at(index).any() | cuts_at(side.across()).any()});
  }

  [[nodiscard]] detail::ColumnCuts cuts_at(std::ptrdiff_t index) const {
    return cuts_.empty() ? detail::ColumnCuts{} : cuts_[index];
  }

  const Block& block_;
  detail::ColumnTiles tiles_;
  std::span<const detail::ColumnCuts> cuts_;
  PolygonSlicer slicer_;
};

/// Adds the tiles and skirts, but for those of cut voxels and those that face them.
void add_columns(const Block& block, const detail::ColumnTiles& tiles,
                 std::span<const detail::ColumnCuts> cuts, Surface& out, Scratch::Frame& frame) {
  ColumnWriter writer(block, tiles, cuts, out, frame);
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
    out.reset(block.origin(), Shading::sliced);
    Scratch::Frame frame(scratch);
    const detail::ColumnTiles tiles = detail::fit_columns(block, options_, frame);
    const std::span cuts = detail::cuts_by_column(block, frame);
    detail::drop_idle_cuts(block, tiles, cuts);
    if (tiles.in_layers) add_columns(block, tiles, cuts, out, frame);
    detail::add_column_cuts(block, tiles, cuts, out);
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
