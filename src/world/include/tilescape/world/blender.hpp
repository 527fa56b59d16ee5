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

  /// The same for ground that differs from the blended `old` only in the faces whose owners are in
  /// `changed`. It reads the terrain again only there.
  void update(const Snapshot& world, VoxelReader& voxels, const Surface& old, const Region& changed,
              Surface& surface);

 private:
  void add_materials(const Snapshot& world, VoxelReader& voxels, Surface& surface,
                     const BiomeMaterials* painted);

  std::vector<Cell> owners_;
};

}  // namespace tilescape
