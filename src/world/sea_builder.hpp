#pragma once

#include <map>
#include <optional>
#include <vector>

#include "tilescape/finish/water.hpp"
#include "tilescape/world/voxel_reader.hpp"

namespace tilescape::detail {

/// The layer that holds the recipe's sea, if it has one within its region.
[[nodiscard]] std::optional<int> sea_layer(const Recipe& recipe);

/// The cells of that layer whose water an edit of `cell` can change; empty if there are none.
[[nodiscard]] Region sea_affected_by(const Recipe& recipe, Cell cell);

/// Makes chunks' water, from world position alone. Keep one for each thread, and give it the
/// snapshots of one world only: it remembers what it has read by their revisions.
class SeaBuilder {
 public:
  /// `out` is empty unless the chunk holds `sea_layer`.
  void build(const Snapshot& world, ivec3 chunk, Surface& out);

 private:
  /// One chunk's square of the plan.
  struct Square {
    SeaPlan plan;
    Revision revision = 0;
    bool has_depths = false;
  };

  [[nodiscard]] const SeaPlan& square(const Snapshot& world, ivec3 chunk, bool with_depths);
  void classify(const Snapshot& world, SeaPlan& plan);
  void find_sky(const Recipe& recipe, SeaPlan& plan);
  void sound(const Snapshot& world, SeaPlan& plan);

  VoxelReader reader_;
  Voxels voxels_;
  std::map<ivec3, Square, LayerOrder> squares_;
  SeaPlan plan_;
};

}  // namespace tilescape::detail
