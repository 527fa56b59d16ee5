#include "column_fit.hpp"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "column_fit.cpp"
#include <hwy/foreach_target.h>

#include "tilescape/simd-inl.hpp"

#ifndef TILESCAPE_COLUMN_PROBES
#define TILESCAPE_COLUMN_PROBES
namespace tilescape {
namespace {

/// A tile's corner heights are whole multiples of this, in cells. It is coarser than a position
/// step, which leaves room to place the points where two tiles' edges cross.
constexpr double height_step = 0x1p-12;

/// A slope is the difference between heights this many cells to either side.
constexpr double slope_reach = 1.0 / 16;

/// A point, then those east, west, south and north of it.
std::array<dvec2, 5> probes_round(double at) {
  return {dvec2(at, at), dvec2(at + slope_reach, at), dvec2(at - slope_reach, at),
          dvec2(at, at + slope_reach), dvec2(at, at - slope_reach)};
}

}  // namespace
}  // namespace tilescape
#endif

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {
namespace {

/// A height, and its slopes along x and z, in metres for each cell.
struct Plane {
  Doubles height;
  Doubles slope_x;
  Doubles slope_z;
};

HWY_INLINE Doubles probe_at(const Block& block, int probe, std::size_t cell) {
  return hn::PromoteTo(DoubleTag{},
                       hn::LoadU(hn::Half<FloatTag>{}, block.heights(probe).data() + cell));
}

HWY_INLINE Plane tangent_at(const Block& block, std::size_t cell) {
  const Doubles scale = splat(0.5 / slope_reach);
  return {probe_at(block, 0, cell), (probe_at(block, 1, cell) - probe_at(block, 2, cell)) * scale,
          (probe_at(block, 3, cell) - probe_at(block, 4, cell)) * scale};
}

HWY_INLINE Plane through_corners(Doubles north_west, Doubles north_east, Doubles south_west,
                                 Doubles south_east) {
  return {((north_west + north_east) + (south_west + south_east)) * splat(0.25),
          ((north_east - north_west) + (south_east - south_west)) * splat(0.5),
          ((south_west - north_west) + (south_east - north_east)) * splat(0.5)};
}

/// Midway along a cubic with end heights h and slopes s, the height is mean(h) - change(s) / 8,
/// and the slope is 3/2 change(h) - mean(s) / 2. The patch applies that along each axis in turn.
HWY_INLINE Plane hermite(const Plane& nw, const Plane& ne, const Plane& sw, const Plane& se) {
  const Plane heights = through_corners(nw.height, ne.height, sw.height, se.height);
  const Plane along_x = through_corners(nw.slope_x, ne.slope_x, sw.slope_x, se.slope_x);
  const Plane along_z = through_corners(nw.slope_z, ne.slope_z, sw.slope_z, se.slope_z);
  const Doubles twist_x = (se.slope_x - sw.slope_x) - (ne.slope_x - nw.slope_x);
  const Doubles twist_z = (se.slope_z - sw.slope_z) - (ne.slope_z - nw.slope_z);
  const Doubles eighth = splat(0.125);
  return {heights.height - (along_x.slope_x + along_z.slope_z) * eighth,
          (heights.slope_x - twist_z * eighth) * splat(1.5) - along_x.height * splat(0.5),
          (heights.slope_z - twist_x * eighth) * splat(1.5) - along_z.height * splat(0.5)};
}

HWY_INLINE Plane fit_at(const Block& block, Fit fit, std::size_t cell) {
  const std::size_t south = cell + block.stride().z;
  if (fit == Fit::centre) return tangent_at(block, cell);
  if (fit == Fit::corners) {
    return through_corners(probe_at(block, 0, cell), probe_at(block, 0, cell + 1),
                           probe_at(block, 0, south), probe_at(block, 0, south + 1));
  }
  return hermite(tangent_at(block, cell), tangent_at(block, cell + 1), tangent_at(block, south),
                 tangent_at(block, south + 1));
}

/// To the nearest multiple of a power of two, within `limit` either way. NaN becomes `if_unknown`.
HWY_INLINE Doubles round_to(double step, Doubles values, double limit, double if_unknown) {
  const Doubles rounder = splat(step * 0x1.8p52);
  const Doubles within = hn::Min(hn::Max(values, splat(-limit)), splat(limit));
  return hn::IfThenElse(values == values, (within + rounder) - rounder, splat(if_unknown));
}

/// Returns whether the tiles span any of the block's layers.
bool fit_tiles(const Block& block, const MesherOptions& options, std::size_t count,
               const detail::ColumnTiles& tiles) {
  constexpr double highest = 2.0 * cell_limit;
  constexpr double steepest = 0x1p20;
  const Doubles to_cells = splat(1.0 / block.layer_height());
  const Doubles to_rise = splat(options.step > 0.0 ? 0.0 : 0.5 / block.layer_height());
  const double origin = block.origin().y;
  bool any_above = false;
  bool any_below = false;
  for (std::size_t cell = 0; cell < count; cell += lanes / 2) {
    const Plane plane = fit_at(block, options.fit, cell);
    Doubles level = plane.height * to_cells;
    if (options.step > 0.0) {
      level = round_to(1.0, level / splat(options.step), 0x1p50, -0x1p50) * splat(options.step);
    }
    const Doubles height = round_to(height_step, level, highest, -highest) - splat(origin);
    const Doubles x = round_to(height_step, plane.slope_x * to_rise, steepest, 0.0);
    const Doubles z = round_to(height_step, plane.slope_z * to_rise, steepest, 0.0);
    for (std::size_t k = 0; k < 4; ++k) {
      store(height + x * splat(2 * detail::corner_x[k]) + z * splat(2 * detail::corner_z[k]),
            tiles.corner[k] + cell);
    }
    const Doubles low = height - hn::Abs(x) - hn::Abs(z);
    const Doubles high = height + hn::Abs(x) + hn::Abs(z);
    store(low, tiles.lowest + cell);
    store(high, tiles.highest + cell);
    any_above |= !hn::AllFalse(DoubleTag{}, high > splat(block.cells().min.y - origin - 0.5));
    any_below |= !hn::AllFalse(DoubleTag{}, low < splat(block.cells().max.y - origin));
  }
  return any_above && any_below;
}

/// The heights, at its two ends, of one tile's edge.
struct Edge {
  Doubles start;
  Doubles end;
};

/// The result does not depend on the height from which the edges are measured.
HWY_INLINE void store_crossing(const Edge& a, const Edge& b, double* along, double* height) {
  const Doubles part = (a.start - b.start) / ((a.start - b.start) - (a.end - b.end));
  constexpr double margin = 2.0 * position_step;
  store(round_to(position_step, part - splat(0.5), 0.5 - margin, 0.0) + splat(0.5), along);

  // Halfway between two possible corner heights, it can be neither at a corner's height nor on a
  // boundary between layers.
  const Doubles least = hn::Max(hn::Min(a.start, a.end), hn::Min(b.start, b.end));
  const Doubles most = hn::Min(hn::Max(a.start, a.end), hn::Max(b.start, b.end));
  const Doubles half_step = splat(0.5 * height_step);
  const Doubles rise = (a.start - least) + part * (a.end - a.start);
  const Doubles halfway = least + round_to(height_step, rise - half_step, 0x1p30, 0.0) + half_step;
  // But a level edge has only one height.
  store(hn::IfThenElse(least == most, least,
                       hn::Min(hn::Max(halfway, least + half_step), most - half_step)),
        height);
}

detail::ColumnTiles fit_planes(const Block& block, const MesherOptions& options,
                               Scratch::Frame& frame) {
  const std::size_t row = block.stride().z;
  const std::size_t count = detail::column_of(block, block.cells().max) + 1;
  const auto take = [&] { return frame.take<double>(count).data(); };
  detail::ColumnTiles tiles{
      {take(), take(), take(), take()}, take(), take(), {take(), take()}, {take(), take()}};
  tiles.in_layers = fit_tiles(block, options, count, tiles);
  if (!tiles.in_layers && block.cuts().empty()) return tiles;

  const auto edge = [&](std::size_t cell, int start, int end) HWY_ATTR {
    return Edge{load(tiles.corner[start] + cell), load(tiles.corner[end] + cell)};
  };
  for (std::size_t i = 0; i + row < count; i += lanes / 2) {
    store_crossing(edge(i + 1, 0, 1), edge(i, 3, 2), tiles.crossing_along[0] + i + 1,
                   tiles.crossing_height[0] + i + 1);
    store_crossing(edge(i, 1, 2), edge(i + row, 0, 3), tiles.crossing_along[1] + i,
                   tiles.crossing_height[1] + i);
  }
  return tiles;
}

}  // namespace
}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescape {

HWY_EXPORT(fit_planes);

Sampling detail::sampling_for(Fit fit) {
  static const std::array at_centre = probes_round(0.0);
  static const std::array at_corner = probes_round(-0.5);
  if (fit == Fit::centre) return {.halo = {1, 1}, .height_probes = at_centre};
  return {.halo = {1, 2},
          .height_probes = std::span(at_corner).first(fit == Fit::corners ? 1 : at_corner.size())};
}

detail::ColumnTiles detail::fit_columns(const Block& block, const MesherOptions& options,
                                        Scratch::Frame& frame) {
  return HWY_DYNAMIC_DISPATCH(fit_planes)(block, options, frame);
}

}  // namespace tilescape
#endif
