#pragma once

#include "tilescape/core/error.hpp"

namespace tilescape {

/// Who walks: an upright capsule, and the ground that it can manage. A character and its paths
/// take the same one. Lengths are in metres.
struct Body {
  /// The headroom that it needs. At least twice `radius`.
  double height = 1.8;
  double radius = 0.3;
  /// The highest ledge that it walks up or down. The default takes one voxel of a metre.
  double step = 1.1;
  /// The steepest ground that it stands on, in degrees from 0 to 85.
  double slope = 50.0;
};

/// Fails, naming the field, if one is out of range.
[[nodiscard]] Result<> validate(const Body& body);

}  // namespace tilescape
