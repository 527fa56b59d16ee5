#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "tilescape/core/error.hpp"
#include "tilescape/core/scratch.hpp"
#include "tilescape/store/block.hpp"
#include "tilescape/surface/surface.hpp"

namespace tilescape {

/// How `columns` chooses the plane of a cell.
enum class Fit : std::uint8_t {
  /// The height and gradient at the middle of the bicubic Hermite patch, with no twist, through the
  /// heights and slopes at the cell's four corners.
  hermite,
  /// The height and slope at the cell's centre.
  centre,
  /// Least squares through the heights at its four corners.
  corners,
};

/// In the order of `Fit`.
inline constexpr std::array<std::string_view, 3> fit_names{"hermite", "centre", "corners"};

struct MesherOptions {
  /// For `tiles`: 0 gives cubes, 1 follows the field.
  float roundness = 1.0F;
  /// For `columns`.
  Fit fit = Fit::hermite;
  /// For `columns`: above 0, every tile is level, at the nearest multiple of this many voxels.
  double step = 0.0;
};

/// What the pipeline needs to know about a mesher.
struct MesherTraits {
  std::string_view name;
  Sampling sampling;
  /// 0 if a cell's faces are centred on its sample. 1 if they lie between it and the next samples,
  /// so that n samples make n - 1 cells, and a face's owner may be one of those next samples.
  int reach = 0;
  /// Whether its surfaces join with no gaps. In a block with `walls`, one that does must end
  /// exactly on their planes: half a cell outside the outermost cells' centres, plus half `reach`.
  bool seals = true;
  /// Whether pieces may touch along an edge or at a point, as diagonal cubes do. If not, a sealed
  /// surface is a manifold even after welding by position.
  bool pieces_touch = false;
  /// Whether every owner's centre is solid. If not, a face's owner is the voxel that holds it,
  /// and edits apply after the fit: the mesher gets the recipe's own samples, and `Block::cuts`.
  bool solid_owners = true;
  /// Whether faces that meet share a vertex, and no two vertices are equal. If not, none is shared.
  bool shares_vertices = false;
  /// Above 0 if its vertices lie this part of the way from the corners of cubes to where the field
  /// puts them. Materials may then take them back.
  float roundness = 0.0F;
};

/// A pure function from a `Block` to a `Surface`. Any number of threads may share one.
class Mesher {
 public:
  virtual ~Mesher() = default;

  [[nodiscard]] virtual MesherTraits traits() const = 0;

  /// Makes the faces of `block.cells()`, all with material 0. `block` must be sampled as
  /// `traits()` asks, though its halo may be wider. `out` is cleared and its capacity reused.
  virtual void mesh(const Block& block, Surface& out, Scratch& scratch) const = 0;

  /// How much of each of `block.cells()` is solid, in `LayerOrder`, leaving cuts aside. With no
  /// cuts, a voxel that owns a face is never `none`, nor `whole` among six that are. By default a
  /// voxel is whole if its centre is solid.
  virtual void fill(const Block& block, std::span<Fill> out, Scratch& scratch) const;

  /// With the name in `traits()`, what `make_mesher` needs to make it again.
  [[nodiscard]] virtual MesherOptions options() const { return {}; }
};

using MesherPtr = std::shared_ptr<const Mesher>;

/// The names that `make_mesher` knows. The first is the default.
[[nodiscard]] std::span<const std::string_view> mesher_names();

/// Fails for an option out of range, or an unknown name, giving the nearest known one.
[[nodiscard]] Result<MesherPtr> make_mesher(std::string_view name,
                                            const MesherOptions& options = {});

/// One near-square quad for each face between a solid voxel and an air voxel.
[[nodiscard]] MesherPtr tiles_mesher(const MesherOptions& options = {});

/// The same quads, with each corner at the mean of its cell's crossings, and smooth normals.
[[nodiscard]] MesherPtr surface_nets_mesher(const MesherOptions& options = {});

/// Triangles whose corners are the field's crossings of the lattice's edges.
[[nodiscard]] MesherPtr marching_cubes_mesher(const MesherOptions& options = {});

/// One planar tile for each cell of the plan, sliced among the voxels that it passes through, and
/// skirts that seal the steps between tiles. It needs a height field.
[[nodiscard]] MesherPtr columns_mesher(const MesherOptions& options = {});

/// One flat polygon in each voxel that the surface crosses: the tangent plane through the mean of
/// its crossings, clipped to its cube. It reads no neighbour, and leaves gaps.
[[nodiscard]] MesherPtr planes_mesher(const MesherOptions& options = {});

}  // namespace tilescape
