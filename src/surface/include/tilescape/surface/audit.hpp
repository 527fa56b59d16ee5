#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "tilescape/core/executor.hpp"
#include "tilescape/field/field.hpp"
#include "tilescape/surface/surface.hpp"

/// Audits of finished surfaces. They never ask which mesher made them, give the same answers on any
/// executor, and leave out water, which is no part of the solid.
namespace tilescape {

/// One kind of fault.
struct Finding {
  std::uint64_t count = 0;
  /// The example that comes first by x, then y, then z, in grid units from the world's origin.
  dvec3 first{0.0};

  void add(dvec3 place) { add(Finding{1, place}); }
  void add(const Finding& other);

  bool operator==(const Finding&) const = default;
};

/// A finding and its name, such as "pinched_vertices".
struct Fault {
  std::string_view name;
  Finding finding;
};

/// What a mesher declares that it may leave, and so is no fault.
struct Allowed {
  /// `touching_edges` and `touching_vertices`.
  bool touching = false;
  /// Faces are separate, so nothing is asked of how they meet: holes, pinches, touches or edges
  /// that happen to coincide.
  bool gaps = false;
};

/// The triangles of all the surfaces, after welding by exact position.
struct TopologyAudit {
  std::uint64_t vertices = 0;
  std::uint64_t edges = 0;
  std::uint64_t triangles = 0;
  std::uint64_t faces = 0;
  /// Open edges where the region ends. They are expected.
  std::uint64_t rim_edges = 0;
  /// In cubic grid units, positive round a solid. It has a meaning only if no edge is open.
  double volume = 0.0;

  /// Surfaces with a bad index, a face that is not its fan of triangles, a missing normal or a
  /// position that is not finite. They are left out of every other figure of every audit.
  Finding malformed_surfaces;
  /// Open edges anywhere but on the rim.
  Finding hole_edges;
  /// Edges used two or three times in each direction, as where diagonal cubes meet.
  Finding touching_edges;
  /// Edges of several triangles, other than one to three in each direction.
  Finding misused_edges;
  /// Vertices with several fans of triangles, none open but where the rim cuts it.
  Finding touching_vertices;
  /// Vertices off the rim with several fans, of which some are open.
  Finding pinched_vertices;
  /// Faces with the same corners as another, whichever way they face.
  Finding doubled_faces;
  /// Faces that have no area, or that hold a triangle with none.
  Finding zero_area_faces;
  /// Normals that are not finite, or not of unit length.
  Finding bad_normals;
  /// Positions to which two surfaces of smooth ground give different normals.
  Finding mismatched_normals;
  Finding unused_vertices;
  /// Positions that are not a whole number of `position_step`.
  Finding off_step_positions;

  /// The findings above whose count is not 0, but for those that are allowed.
  [[nodiscard]] std::vector<Fault> faults(Allowed allowed = {}) const;

  bool operator==(const TopologyAudit&) const = default;
};

/// The rim is whatever lies at or beyond the centres of `region`'s outermost cells, where the far
/// sides are moved out by the mesher's `reach`. With no region, every open edge is a hole.
[[nodiscard]] TopologyAudit audit_topology(std::span<const Surface> surfaces,
                                           const std::optional<Region>& region, Executor& executor,
                                           int reach = 0);

/// The owners of the ground's faces. The wall's only choose its materials, so they are left out.
struct OwnerAudit {
  /// Faces whose owner is not solid.
  Finding air_owners;
  /// Faces with a solid cell across their `side`.
  Finding buried_faces;
  /// Faces with a corner more than one cell from their owner's centre, along any axis; or outside
  /// its cube, where owners need not be solid.
  Finding distant_owners;

  /// The findings above whose count is not 0.
  [[nodiscard]] std::vector<Fault> faults() const;

  bool operator==(const OwnerAudit&) const = default;
};

/// Without `solid_owners`, a face need only lie in its owner's cube.
[[nodiscard]] OwnerAudit audit_owners(std::span<const Surface> surfaces, const FieldPtr& density,
                                      const Grid& grid, Executor& executor,
                                      bool solid_owners = true);

/// The shape of the faces with `Role::surface`. A tile is a face with four corners. Percentiles are
/// by nearest rank, and a figure with nothing to measure is 0. The fragments of a sliced tile are
/// measured as one face: their plane over the whole of their owners' square. Where edits leave
/// several over one square, the highest counts.
struct TileFigures {
  /// A face whose centre has no surface of the field within this many voxels counts as this far.
  static constexpr double farthest = 4.0;

  std::uint64_t tiles = 0;
  /// A tile's longest side over its shortest, at worst. No side counts as less than one step.
  double worst_side_ratio = 0.0;
  /// From 0 to 1: tiles with that ratio within 2, and all angles within 45 to 135 degrees.
  double square_share = 0.0;
  /// Tile area, the 99th percentile over the 1st.
  double area_ratio = 0.0;
  /// From a face's centre to where the density is 0, in voxels. Faces of any shape count.
  double distance_p99 = 0.0;
  /// Degrees between faces that share an edge. Faces of any shape count.
  double neighbour_angle_p99 = 0.0;
  /// Tiles whose two triangles face more than 90 degrees apart.
  Finding folded_tiles;

  bool operator==(const TileFigures&) const = default;
};

[[nodiscard]] TileFigures measure_tiles(std::span<const Surface> surfaces, const FieldPtr& density,
                                        const Grid& grid, Executor& executor);

}  // namespace tilescape
