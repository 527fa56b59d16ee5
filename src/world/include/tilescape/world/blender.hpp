#pragma once

#include "tilescape/surface/surface.hpp"
#include "tilescape/world/voxel_reader.hpp"

namespace tilescape {

/// The last stage of the pipeline: it gives a surface its `Blend`. It holds working memory, so keep
/// one for each thread.
class Blender {
 public:
  /// Replaces the blend of `surface`, which is any part of one chunk's ground or wall, with its
  /// faces painted and its vertices in their final places. `painted` is optional, and saves
  /// sampling the terrain again: what `voxels` found when it painted these same faces.
  void blend(const Snapshot& world, VoxelReader& voxels, Surface& surface,
             const BiomeMaterials* painted = nullptr);

 private:
  void add_materials(const Snapshot& world, VoxelReader& voxels, Surface& surface,
                     const BiomeMaterials* painted);

  std::vector<Cell> owners_;
};

}  // namespace tilescape
