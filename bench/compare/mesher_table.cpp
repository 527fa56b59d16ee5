#include <algorithm>
#include <limits>

#include "compare.hpp"
#include "support/scenes.hpp"
#include "tilescape/surface/audit.hpp"

namespace tilescape::compare {
namespace {

/// Each stage's least time over many passes, summed over the chunks. A chunk is quick enough to be
/// timed undisturbed on a busy machine, where a whole bake is not.
StageSeconds least_seconds(const Recipe& recipe, std::span<const Surface> surfaces) {
  constexpr int passes = 50;
  constexpr double never = std::numeric_limits<double>::infinity();
  std::vector least(surfaces.size(), StageSeconds{.sample = never, .mesh = never});
  ChunkBuilder builder;
  Surface surface;
  for (int pass = 0; pass < passes; ++pass) {
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
      const StageSeconds before = builder.seconds();
      builder.build(recipe, chunk_of(surfaces[i].origin), surface);
      least[i].sample = std::min(least[i].sample, builder.seconds().sample - before.sample);
      least[i].mesh = std::min(least[i].mesh, builder.seconds().mesh - before.mesh);
    }
  }
  StageSeconds sum;
  for (const StageSeconds& seconds : least) {
    sum.sample += seconds.sample;
    sum.mesh += seconds.mesh;
  }
  return sum;
}

std::string shape_of(std::span<const Surface> surfaces) {
  int fewest = std::numeric_limits<int>::max();
  int most = 0;
  for (const Surface& surface : surfaces) {
    for (const Face& face : surface.faces) {
      // A sliced tile is measured whole.
      const int corners = surface.shading == Shading::sliced ? 4 : face.corners;
      fewest = std::min(fewest, corners);
      most = std::max(most, corners);
    }
  }
  return fewest == most ? fmt::format("{}", most) : fmt::format("{} to {}", fewest, most);
}

}  // namespace

Result<std::string> mesher_table(Executor& executor) {
  Recipe recipe = scenes::cliffs(1);
  const ivec3 size = recipe.region.size();
  std::string table = fmt::format(
      "Each mesher on the same {} x {} cells of hills and cliffs. Distance is from a tile's centre "
      "to\n"
      "the field, at the 99th percentile. Times are for one thread ({}).\n\n"
      "| Mesher | Corners of a tile | Near-square quads | Worst side ratio | Distance (voxels) | "
      "Open edges | Triangles | Sampling (ms) | Meshing (ms) |\n"
      "|---|---|--:|--:|--:|--:|--:|--:|--:|\n",
      size.x, size.z, TILESCAPE_PROCESSOR);
  for (const auto& [label, mesher] : entrants()) {
    recipe.mesher = mesher;
    const auto surfaces = bake(recipe, executor);
    if (!surfaces) return fail(surfaces.error());
    const TileFigures tiles = measure_tiles(*surfaces, recipe.density, recipe.grid, executor);
    const TopologyAudit topology =
        audit_topology(*surfaces, recipe.region, executor, mesher->traits().reach);
    const std::string quads =
        tiles.tiles == 0
            ? "- | -"
            : fmt::format("{:.1f}% | {:.1f}", 100.0 * tiles.square_share, tiles.worst_side_ratio);
    const StageSeconds seconds = least_seconds(recipe, *surfaces);
    table += fmt::format("| {} | {} | {} | {:.3f} | {} | {} | {:.2f} | {:.2f} |\n", label,
                         shape_of(*surfaces), quads, tiles.distance_p99, topology.hole_edges.count,
                         topology.triangles, 1e3 * seconds.sample, 1e3 * seconds.mesh);
  }
  return table;
}

}  // namespace tilescape::compare
