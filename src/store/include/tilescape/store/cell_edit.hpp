#pragma once

#include <algorithm>
#include <cstdint>

#include "tilescape/core/material_id.hpp"
#include "tilescape/core/math.hpp"

namespace tilescape {

/// How much of a voxel is solid. Only a mesher that slices its faces among voxels, as `columns`
/// does, leaves a part. Such a voxel counts as solid: it has a material and can be dug.
enum class Fill : std::uint8_t { none, part, whole };

/// How one cell differs from what the recipe makes. The default is no difference.
struct CellEdit {
  /// The recipe's density is clamped to this. Brushes narrow it from one end, so that what they
  /// leave untouched still follows the recipe.
  Interval limits;
  /// Not 0 if the voxel was dug (below 0) or placed (above) whole. It stands in for the density,
  /// and meshers that can do so put the voxel's faces on its own cube.
  float cut = 0.0F;
  /// Replaces the material of the recipe's paint rules.
  MaterialId material = no_material;

  /// The density but for the cut. NaN is air, as ever, unless the limits make it solid.
  [[nodiscard]] float limited(float natural) const {
    return std::min(natural > limits.min ? natural : limits.min, limits.max);
  }
  [[nodiscard]] float density(float natural) const { return cut != 0.0F ? cut : limited(natural); }

  [[nodiscard]] Fill fill(Fill natural) const {
    if (cut != 0.0F) return cut > 0.0F ? Fill::whole : Fill::none;
    if (limits.max <= 0.0F) return Fill::none;
    return limits.min > 0.0F ? Fill::whole : natural;
  }

  [[nodiscard]] bool reshapes() const { return cut != 0.0F || limits != Interval{}; }

  bool operator==(const CellEdit&) const = default;
};

}  // namespace tilescape
