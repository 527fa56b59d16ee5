#pragma once

#include <cstdint>

#include "tilescape/core/error.hpp"
#include "tilescape/grid/cell.hpp"

namespace tilescape {

/// The ways that a face can look out of its cell. North is -Z.
enum class Side : std::uint8_t { east, west, up, down, south, north, none };

/// A plan times layers: the one authority on where cells lie and which of them touch.
///
/// Geometry is kept in grid units, in which sums are exact. Metres are grid units times `scale()`.
class Grid {
 public:
  static constexpr double smallest_voxel = 1e-6;
  static constexpr double largest_voxel = 1e6;

  /// Cubes of one metre.
  Grid() = default;

  /// Cubes of `voxel` metres, with cell (i, j, k) centred on (i, j, k) x `voxel`.
  [[nodiscard]] static Result<Grid> square(double voxel);

  /// The size of a cell, in metres.
  [[nodiscard]] double voxel() const { return voxel_; }

  /// Metres in one grid unit, along each axis.
  [[nodiscard]] dvec3 scale() const { return dvec3(voxel_); }

  /// The centre of `cell`, in grid units.
  [[nodiscard]] dvec3 centre(Cell cell) const { return cell; }

  /// In metres, the point `offset` grid units from the centre of `cell`. Equal points give equal
  /// bits, whichever cell they are measured from.
  [[nodiscard]] dvec3 to_metres(Cell cell, vec3 offset = vec3(0.0F)) const {
    return (centre(cell) + dvec3(offset)) * scale();
  }

  /// The cell that holds a point in metres, clamped to `cell_limit`.
  [[nodiscard]] Cell cell_at(dvec3 point) const;

  /// The cell across `side`; the cell itself for `Side::none`.
  [[nodiscard]] Cell neighbour(Cell cell, Side side) const;

 private:
  double voxel_ = 1.0;
};

}  // namespace tilescape
