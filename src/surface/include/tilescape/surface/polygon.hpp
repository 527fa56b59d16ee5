#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "tilescape/core/scratch.hpp"
#include "tilescape/surface/surface.hpp"

namespace tilescape {

/// What the faces that are cut from one polygon share.
struct PolygonStyle {
  /// The x and z of their owners, from the surface's origin.
  ivec2 column;
  Role role;
  Side side;
  vec3 normal;
  /// A bit for each layer that gets no face, from the one below the first that is kept.
  std::uint64_t hidden = 0;
};

/// Where `PolygonSlicer` cuts the side from `low` to `high` at the height `y`, which is between
/// them.
[[nodiscard]] dvec3 slice_point(const dvec3& low, const dvec3& high, double y);

/// Cuts polygons at every boundary between layers, and adds each piece to a surface as a face that
/// the voxel holding it owns. Layer k holds the heights above k - 1/2, up to and including k + 1/2.
/// Two polygons that share a side cut it at the same points, whichever surfaces they go to.
class PolygonSlicer {
 public:
  static constexpr std::size_t max_corners = 10;

  /// Keeps the pieces in the layers from `first_layer` up to `end_layer`, counted like the polygons
  /// from the surface's origin. `out` must be empty, and is complete once the slicer is destroyed.
  PolygonSlicer(int first_layer, int end_layer, Surface& out, Scratch::Frame& frame);
  PolygonSlicer(const PolygonSlicer&) = delete;
  PolygonSlicer& operator=(const PolygonSlicer&) = delete;
  ~PolygonSlicer();

  /// `corners` are a convex tile or upright skirt: counter-clockwise, in grid units, on whole
  /// position steps. So that it meets its neighbours with no T-junction,
  /// there may be extra corners along a tile's sides on a cell's border, or a skirt's upright ones.
  /// `low` and `high` are their least and greatest y.
  void add(std::span<const dvec3> corners, double low, double high, const PolygonStyle& style);

 private:
  class Piece;

  void add_piece(Piece& piece, int layer, const PolygonStyle& style);
  void add_fan(const Piece& piece, std::size_t apex, std::size_t count, int layer,
               const PolygonStyle& style);
  void make_room();

  int first_layer_;
  int end_layer_;
  Surface& out_;
  /// By layer, with one more on either side for all that is not kept.
  Piece* pieces_;
  /// Of the faces so far.
  int lowest_ = end_layer_;
  int highest_ = first_layer_;
  /// How much of each array is in use. They are kept longer than that.
  std::size_t vertices_ = 0;
  std::size_t indices_ = 0;
  std::size_t faces_ = 0;
  std::size_t room_ = 0;
};

}  // namespace tilescape
