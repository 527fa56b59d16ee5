#pragma once

#include <vector>

#include "tilescape/world/blender.hpp"
#include "tilescape/world/voxel_reader.hpp"

namespace tilescape {

/// Time in each stage of the pipeline.
struct StageSeconds {
  double sample = 0.0;
  /// From samples to indexed faces with normals and owners.
  double mesh = 0.0;
  /// Painting, blending and the wall.
  double finish = 0.0;
};

/// The pipeline for one chunk: gather, mesh, finish. It holds working memory, so keep one for each
/// thread; it is fastest when it builds the chunks of a column one after another.
class ChunkBuilder {
 public:
  /// Builds the part of `chunk` that is in the recipe's region, from world position alone.
  /// The recipe must pass `validate`. Returns false if there was no need to sample it.
  bool build(const Snapshot& world, ivec3 chunk, Surface& out);

  /// Gives what `build` would, far sooner, from the chunk's `old` surface and a box round the cells
  /// whose halos have been edited since. `old` may be empty.
  void update(const Snapshot& world, ivec3 chunk, const Surface& old, const Region& stale,
              Surface& out);

  /// Paints and blends part of the wall. The faces of its floor and ceiling, which each cover many
  /// voxels, take the material of the last paint rule.
  void paint_wall(const Snapshot& world, Surface& surface);

  /// The sum over every chunk so far.
  [[nodiscard]] const StageSeconds& seconds() const { return seconds_; }

 private:
  /// Meshes and paints some cells of one chunk, whose edits are in `edits_`. Returns as `build`
  /// does.
  bool build_cells(const Recipe& recipe, const Region& all, Surface& out);
  /// Makes `out` from `base`, with the faces of `piece_` for the owners in `box`, and blends it.
  void join(const Snapshot& world, const Region& chunk_cells, const Surface& base,
            const Region& box, Surface& out);
  /// False if bounds prove that `cells` hold no surface but for edits.
  [[nodiscard]] bool may_have_surface(const Recipe& recipe, const Region& cells);
  /// Those of `cells` in the layers that may hold a face.
  [[nodiscard]] Region layers_to_mesh(const Recipe& recipe, const Region& cells);
  /// `natural_`, or a copy with the edits and the wall.
  [[nodiscard]] const Block& gather(const Recipe& recipe, const Region& cells);
  void paint(const Recipe& recipe, const Block* natural, bool all_bare, Surface& surface);
  void square(const Recipe& recipe, const Block& block, Surface& surface);

  VoxelReader voxels_;
  Blender blender_;
  /// For the faces that were painted last.
  BiomeMaterials painted_;
  /// In the chunk and its halo.
  std::vector<CellValue<CellEdit>> edits_;
  Block natural_;
  Block shaped_;
  Surface piece_;
  StageSeconds seconds_;
};

/// What `Wall::build` asks: whether the region's first voxel is solid.
[[nodiscard]] bool starts_in_rock(const Snapshot& world);

}  // namespace tilescape
