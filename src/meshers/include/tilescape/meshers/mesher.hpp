#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "tilescape/core/error.hpp"
#include "tilescape/core/scratch.hpp"
#include "tilescape/store/block.hpp"
#include "tilescape/surface/surface.hpp"

namespace tilescape {

/// What the pipeline needs to know about a mesher.
struct MesherTraits {
  std::string_view name;
  Halo halo;
  /// 0 if a cell's faces are centred on its sample. 1 if they lie between it and the next samples,
  /// so that n samples make n - 1 cells, and a face's owner may be one of those next samples.
  int reach = 0;
  /// Whether its surfaces join into one manifold with no gaps.
  bool seals = true;
};

/// A pure function from a `Block` to a `Surface`. Any number of threads may share one.
class Mesher {
 public:
  virtual ~Mesher() = default;

  [[nodiscard]] virtual MesherTraits traits() const = 0;

  /// Makes the faces of `block.cells()`, all with material 0. `block` needs at least the halo of
  /// `traits()`. `out` is cleared and its capacity reused.
  virtual void mesh(const Block& block, Surface& out, Scratch& scratch) const = 0;
};

using MesherPtr = std::shared_ptr<const Mesher>;

struct MesherOptions {
  /// For `tiles`: 0 gives cubes, 1 follows the field.
  float roundness = 1.0F;
};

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

}  // namespace tilescape
