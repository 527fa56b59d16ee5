#pragma once

#include <optional>
#include <vector>

#include "tilescape/core/error.hpp"
#include "tilescape/field/field.hpp"

namespace tilescape {

/// Heights on a regular plan. Columns run along +X and rows along +Z.
struct Heightmap {
  /// Columns and rows.
  ivec2 size{0};
  /// Metres between columns, and between rows.
  dvec2 spacing{1.0};
  /// The (x, z) of the first sample, in metres.
  dvec2 origin{0.0};
  /// Metres, row after row. NaN is a void.
  std::vector<float> heights;

  /// The lowest and highest height, voids left out.
  [[nodiscard]] Interval range() const;

  /// From the first sample to the last, and from the lowest height to the highest.
  [[nodiscard]] Box extent() const;

  /// The bilinear height at (x, z) in metres, or nothing outside the map or beside a void.
  [[nodiscard]] std::optional<float> height_at(dvec2 point) const;
};

/// Replaces each void by a smooth guess from its surroundings. Fails if there is nothing else.
[[nodiscard]] Result<> fill_voids(Heightmap& map);

namespace fields {

/// The map's bilinear height, as a planar field, with its voids filled. The rim's heights carry on
/// outward, so that no cliff appears where the data ends.
[[nodiscard]] Result<FieldPtr> heightmap(Heightmap map);

}  // namespace fields
}  // namespace tilescape
