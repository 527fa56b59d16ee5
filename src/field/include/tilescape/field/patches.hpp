#pragma once

#include <cstdint>

#include "tilescape/core/error.hpp"
#include "tilescape/field/field.hpp"

namespace tilescape {

struct PatchOptions {
  std::uint64_t seed = 0;
  /// About the width of a patch and of a gap, in metres.
  double wavelength = 8.0;
  /// From 0 to 1: the share of any large surface where the weight is above one half. It is also
  /// the mean weight there.
  float coverage = 0.2F;
  /// From 0, a hard edge, to 1, a fade all the way to a patch's middle.
  float softness = 0.5F;
};

namespace fields {

/// An overlay's weight, from 0 to 1: windowed value noise that looks the same on level ground, on
/// slopes and on cliffs. Fails, naming the option, if one is out of range.
[[nodiscard]] Result<FieldPtr> patches(const PatchOptions& options);

}  // namespace fields
}  // namespace tilescape
