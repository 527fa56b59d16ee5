#pragma once

#include <optional>

#include "atlas/charts.hpp"
#include "atlas/packing.hpp"
#include "tilescape/core/executor.hpp"

namespace tilescape::meshes {

/// With fewer texels than this along a tile's side, an atlas is no better than coloured vertices.
inline constexpr float least_density = 3.0F;

struct Budget {
  /// The most texels along a page's side, and the most pages.
  int side = 0;
  int pages = 1;
  /// Whether each page may have a normal map besides.
  bool normal_maps = false;
  /// More texels than this along a tile's side would show nothing more.
  float density = 0.0F;

  [[nodiscard]] double texels() const { return static_cast<double>(side) * side * pages; }
};

/// A chart and its place on a page, which is a set of square blocks of texels. It has every block
/// within half a block of its faces. So bilinear filtering finds only the chart's own texels, in
/// every mipmap down to the one in which a block is a texel.
struct PlacedChart {
  Chart chart;
  Shape shape;
  /// Texels in a unit of the chart, and along a block's side.
  float density = 0.0F;
  int block = 0;
  vec2 shift{0.0F};

  /// Where a point lies, in texels from the corner of the shape.
  [[nodiscard]] vec2 texel_of(vec3 position) const {
    return chart.flatten(position) * density + shift;
  }

  /// The first and last of the blocks that a face and its padding touch.
  [[nodiscard]] std::pair<ivec2, ivec2> blocks_of(const Surface& surface, const Face& face) const;
};

/// All the charts of one surface, which share a page.
struct Sheet {
  std::vector<PlacedChart> charts;
  int page = 0;
};

struct AtlasLayout {
  /// For each surface. Water has no charts.
  std::vector<Sheet> sheets;
  int pages = 1;
  /// Of each page, in texels.
  ivec2 size{0};
  /// Texels along a tile's side, and along a block's.
  float density = 0.0F;
  int block = 0;
};

/// The densest layout that the budget holds, on the smallest pages that hold it; nothing if it
/// would be below `least_density`. `murk` is as for `cut_charts`.
[[nodiscard]] std::optional<AtlasLayout> lay_out_atlas(std::span<const Surface> surfaces,
                                                       const Budget& budget, double murk,
                                                       Executor& executor);

}  // namespace tilescape::meshes
