#pragma once

#include <optional>
#include <vector>

#include "tilescape/world/edit.hpp"
#include "tilescape/world/voxel_reader.hpp"

namespace tilescape::detail {

/// A round brush sets densities this many cells to either side of its face: past a cube's diagonal.
inline constexpr double brush_rim = 1.75;

/// As a lower limit, it keeps a voxel solid under any later recipe, and moves nothing now.
inline constexpr float barely_solid = 0x1p-100F;

/// Fails if a box is empty, or past the limits of an edit.
[[nodiscard]] Result<Region> check_box(const Region& box);

/// What a brush wants of one cell.
struct Proposal {
  Cell cell;
  CellEdit edit;
  /// A voxel whose material it takes.
  std::optional<Cell> donor;
  /// Dropped if the voxel is solid and already has the material.
  bool only_if_unlike = false;
};

/// One edit, as it sees the cells.
class Tool {
 public:
  virtual ~Tool() = default;

  /// The cells that it must read to decide on `cells`; empty if it leaves them all alone.
  [[nodiscard]] virtual Region needs(const Region& cells) const = 0;

  /// Appends what it wants of `cells`, in `LayerOrder`.
  virtual void propose(const Region& cells, const Voxels& voxels, std::vector<Proposal>& out) = 0;
};

/// Works out what an edit would change, a page at a time, without changing it. What is common to
/// every tool is here: unbreakable voxels, the yield, and leaving out what makes no difference.
class Planner {
 public:
  struct Plan {
    CellChanges changes;
    EditReport report;
  };

  /// `reach` is from `reach_of`.
  [[nodiscard]] Plan plan(const Snapshot& world, const Edit& edit, const Region& reach,
                          const EditOptions& options);

  /// The box must pass `check_box`.
  [[nodiscard]] VoxelBox read(const Snapshot& world, const Region& box);

 private:
  void spare_unbreakable_faces(const Snapshot& world);
  void settle(const Snapshot& world, const EditOptions& options, Plan& plan);
  /// `source` is the material of the voxel, or of its donor.
  void decide(const Proposal& proposal, MaterialId source, bool resists, Plan& plan) const;

  VoxelReader reader_;
  Voxels voxels_;
  std::vector<Proposal> proposals_;
  std::vector<Cell> asked_;
  std::vector<MaterialId> answers_;
};

/// How much the recipe's density changes from one cell to the next around `cells`. Brushes write
/// densities on that scale, so that their faces join the ground's.
[[nodiscard]] float density_scale(const Recipe& recipe, const Region& cells, Sampler& sampler);

/// From `point` to the nearest point of the line's axis.
[[nodiscard]] double distance_to(const Line& line, dvec3 point);

/// The same in cells, from the centre of `origin`. That keeps its precision anywhere in the world.
[[nodiscard]] Line in_cells(const Line& line, const Grid& grid, Cell origin);

/// Null unless the edit digs, places, paints or stamps.
[[nodiscard]] std::unique_ptr<Tool> brush_tool(const Edit& edit, const Recipe& recipe,
                                               const Region& reach, Sampler& sampler);
/// Null unless it raises, lowers, flattens or smooths.
[[nodiscard]] std::unique_ptr<Tool> sculpting_tool(const Edit& edit, const Recipe& recipe,
                                                   const Region& reach, Sampler& sampler);

/// Narrows the limits so that the density is at least, or at most, `value`.
inline void raise_to(float value, CellEdit& edit) {
  edit.limits = {std::max(edit.limits.min, value), std::max(edit.limits.max, value)};
}
inline void lower_to(float value, CellEdit& edit) {
  edit.limits = {std::min(edit.limits.min, value), std::min(edit.limits.max, value)};
}

}  // namespace tilescape::detail
