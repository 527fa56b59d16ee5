// Laplace's equation by cascadic multigrid: halve the map until no void is left, then on the way
// back start each level's voids from the level above and relax them.

#include "void_fill.hpp"

#include <algorithm>
#include <cmath>

#include "sample_grid.hpp"

namespace tilescape {
namespace {

/// Voids side by side in one row.
struct Run {
  int row;
  int begin;
  int end;
};

bool is_height(float sample) {
  return std::abs(sample) <= std::numeric_limits<float>::max();
}

float* row_of(Heightmap& map, int row) {
  return &map.heights[static_cast<std::size_t>(std::clamp(row, 0, map.size.y - 1)) * map.size.x];
}

std::vector<Run> find_voids(Heightmap& map) {
  std::vector<Run> runs;
  for (int row = 0; row < map.size.y; ++row) {
    const float* first = row_of(map, row);
    const float* last = first + map.size.x;
    for (const float* begin = std::find_if_not(first, last, is_height); begin != last;) {
      const float* end = std::find_if(begin, last, is_height);
      runs.push_back({row, static_cast<int>(begin - first), static_cast<int>(end - first)});
      begin = std::find_if_not(end, last, is_height);
    }
  }
  return runs;
}

/// Each sample is the mean of the heights among the four that it covers, or a void if none is.
Heightmap halved(Heightmap& map) {
  Heightmap half{.size = (map.size + 1) / 2, .spacing = map.spacing * 2.0};
  half.heights.resize(static_cast<std::size_t>(half.size.x) * half.size.y);
  for (int row = 0; row < half.size.y; ++row) {
    const float* north = row_of(map, 2 * row);
    const float* south = row_of(map, 2 * row + 1);
    float* out = row_of(half, row);
    for (int x = 0; x < half.size.x; ++x) {
      const int west = 2 * x;
      const int east = std::min(west + 1, map.size.x - 1);
      out[x] = ((north[west] + north[east]) + (south[west] + south[east])) * 0.25F;
      if (is_height(out[x])) continue;
      double sum = 0.0;
      int count = 0;
      for (const float sample : {north[west], north[east], south[west], south[east]}) {
        if (!is_height(sample)) continue;
        sum += sample;
        ++count;
      }
      if (count > 0) out[x] = static_cast<float>(sum / count);
    }
  }
  return half;
}

void copy_from_half(const Heightmap& half, std::span<const Run> voids, Heightmap& map) {
  const SampleLayout layout{{half.size.x, 1, half.size.y}, dvec3(2.0), dvec3(0.5)};
  for (const Run& run : voids) {
    float* row = row_of(map, run.row);
    const Tap z = layout.tap(2, run.row);
    for (int x = run.begin; x < run.end; ++x) {
      row[x] = layout.interpolate(half.heights.data(), layout.tap(0, x), {}, z);
    }
  }
}

/// Moves each void to the mean of its neighbours, on the two colours of a chequerboard in turn.
/// All but the last sweeps overshoot on purpose, which converges several times sooner.
void relax(std::span<const Run> voids, int sweeps, Interval range, Heightmap& map) {
  const double aspect = map.spacing.x / map.spacing.y;
  const auto across_share = static_cast<float>(1.0 / (1.0 + aspect * aspect));
  for (int pass = 0; pass < 2 * sweeps; ++pass) {
    const float reach = pass < 2 * (sweeps - 4) ? 1.7F : 1.0F;
    for (const Run& run : voids) {
      float* row = row_of(map, run.row);
      const float* north = row_of(map, run.row - 1);
      const float* south = row_of(map, run.row + 1);
      for (int x = run.begin + (run.begin + run.row + pass) % 2; x < run.end; x += 2) {
        const float across =
            0.5F * row[std::max(x - 1, 0)] + 0.5F * row[std::min(x + 1, map.size.x - 1)];
        const float down = 0.5F * north[x] + 0.5F * south[x];
        const float mean = down + (across - down) * across_share;
        row[x] = std::clamp(row[x] + (mean - row[x]) * reach, range.min, range.max);
      }
    }
  }
}

void fill_level(Heightmap& map, int sweeps) {
  const std::vector<Run> voids = find_voids(map);
  if (voids.empty()) return;
  const Interval range = map.range();
  Heightmap half = halved(map);
  // A coarser level has a quarter of the voids, so it can afford more sweeps.
  fill_level(half, std::min(2 * sweeps, 256));
  copy_from_half(half, voids, map);
  relax(voids, sweeps, range, map);
}

}  // namespace

void span_voids(Heightmap& map) {
  fill_level(map, 16);
}

}  // namespace tilescape
