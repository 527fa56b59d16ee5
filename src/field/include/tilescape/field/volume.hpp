#pragma once

#include <vector>

#include "tilescape/core/error.hpp"
#include "tilescape/field/field.hpp"

namespace tilescape {

/// Densities on a regular lattice.
struct Volume {
  ivec3 size{0};
  /// Metres between samples.
  double spacing = 1.0;
  /// The first sample's position, in metres.
  dvec3 origin{0.0};
  /// x fastest, then y, then z.
  std::vector<float> densities;

  /// From the first sample to the last.
  [[nodiscard]] Box extent() const;

  /// Fails if the densities do not fill `size`, or, naming the sample, if one is not finite.
  [[nodiscard]] Result<> check() const;
};

namespace fields {

/// The volume's trilinear density, exact at its samples. The outermost values carry on outward, so
/// that no wall appears where the data ends. Fails as `Volume::check` does.
[[nodiscard]] Result<FieldPtr> volume(Volume volume);

}  // namespace fields
}  // namespace tilescape
