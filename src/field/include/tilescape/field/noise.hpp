#pragma once

#include <cstdint>

#include "tilescape/core/error.hpp"
#include "tilescape/field/field.hpp"

namespace tilescape {

enum class NoiseKind : std::uint8_t { perlin, value };

inline constexpr int max_octaves = 16;

struct NoiseOptions {
  NoiseKind kind = NoiseKind::perlin;
  /// 2 varies with x and z; 3 with y too.
  int dimensions = 2;
  std::uint64_t seed = 0;
  /// The lattice spacing of the first octave, in metres.
  double wavelength = 64.0;
  /// From 1 to `max_octaves`.
  int octaves = 1;
  /// Each octave's frequency over the last one's; from 1 to 4.
  double lacunarity = 2.0;
  /// Each octave's amplitude over the last one's; from 0 to 2.
  float gain = 0.5F;
  /// Folds each octave to 1 - 2|n|, which makes sharp crests.
  bool ridged = false;
  /// The octaves' sum is normalised to -1..1, times `amplitude`, plus `offset`.
  float amplitude = 1.0F;
  float offset = 0.0F;
};

namespace fields {

/// Seeded lattice noise, as fine at 2^30 cells from the origin as at it.
/// Fails, naming the option, if one is out of range.
[[nodiscard]] Result<FieldPtr> noise(const NoiseOptions& options);

}  // namespace fields
}  // namespace tilescape
