#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "tilescape/world/recipe.hpp"

/// The commands that change a world. Points and lengths are in metres.
namespace tilescape {

/// The most cells in the box round one edit, or in one box that is read.
inline constexpr std::size_t max_edit_cells = std::size_t{1} << 23;
/// The most cells by which one edit raises or lowers the ground.
inline constexpr int max_lift = 32;
/// The most of the game's own bytes on one cell.
inline constexpr std::size_t max_cell_data = std::size_t{1} << 20;

struct Sphere {
  dvec3 centre{0.0};
  double radius = 1.0;

  bool operator==(const Sphere&) const = default;
};

/// All that is within `radius` of the line between two points.
struct Line {
  dvec3 from{0.0};
  dvec3 to{0.0};
  double radius = 1.0;

  bool operator==(const Line&) const = default;
};

/// A cell or a box of cells is cut square. A sphere or a line takes the voxels whose centres are
/// strictly inside it, and leaves a round face.
using Brush = std::variant<Cell, Region, Sphere, Line>;

/// Empties voxels. Digging air does nothing.
struct Dig {
  Brush brush;

  bool operator==(const Dig&) const = default;
};

/// Fills voxels with a material. Placing in solid replaces its material.
struct Place {
  Brush brush;
  MaterialId material = 0;

  bool operator==(const Place&) const = default;
};

/// Changes the material of the voxels that are solid.
struct Paint {
  Brush brush;
  MaterialId material = 0;

  bool operator==(const Paint&) const = default;
};

/// Lifts the ground by `amount` at the sphere's centre, and by less toward its rim.
struct Raise {
  Sphere brush;
  double amount = 1.0;

  bool operator==(const Raise&) const = default;
};

struct Lower {
  Sphere brush;
  double amount = 1.0;

  bool operator==(const Lower&) const = default;
};

/// Levels the ground at the height of the sphere's centre, from a radius below it to a radius
/// above. The outer third blends into its surroundings.
struct Flatten {
  Sphere brush;

  bool operator==(const Flatten&) const = default;
};

/// Wears down bumps and fills pits. `strength` is from 0 to 1.
struct Smooth {
  Sphere brush;
  double strength = 1.0;

  bool operator==(const Smooth&) const = default;
};

/// In a box that is written, this leaves a voxel as it is.
inline constexpr MaterialId keep_voxel = 0xFFFE;

/// The material of each cell of a box; `no_material` is air.
struct VoxelBox {
  Region region;
  /// In `LayerOrder`.
  std::vector<MaterialId> materials;

  [[nodiscard]] MaterialId& at(Cell cell) { return materials[region.index_of(cell)]; }
  [[nodiscard]] MaterialId at(Cell cell) const { return materials[region.index_of(cell)]; }

  bool operator==(const VoxelBox&) const = default;
};

/// Makes the voxels as the box has them. Those that already are keep their shape.
struct Stamp {
  VoxelBox voxels;

  bool operator==(const Stamp&) const = default;
};

/// Keeps the game's own bytes on a cell, solid or not; none removes them. No mesh is rebuilt.
struct SetData {
  Cell cell{0};
  std::string bytes;

  bool operator==(const SetData&) const = default;
};

using Edit = std::variant<Dig, Place, Paint, Raise, Lower, Flatten, Smooth, Stamp, SetData>;

/// A box round all the cells that the edit can change. Fails, with the cause, if the edit cannot be
/// applied to a world of this recipe; if it passes, it can.
[[nodiscard]] Result<Region> reach_of(const Edit& edit, const Recipe& recipe);

struct EditOptions {
  /// Changes unbreakable voxels too, as a level editor would.
  bool force = false;
};

struct EditReport {
  /// Each cell whose fill, material or data changed, once, in the order of `comes_before`. A round
  /// brush also moves the surface within the cells beside these.
  std::vector<Cell> cells;
  /// How many voxels of each material became air.
  std::map<MaterialId, std::uint64_t> yield;
  /// How many voxels it filled with each material, or changed to it: what to charge a player for.
  std::map<MaterialId, std::uint64_t> added;
  /// How many voxels were left because they are unbreakable.
  std::uint64_t blocked = 0;
};

}  // namespace tilescape
