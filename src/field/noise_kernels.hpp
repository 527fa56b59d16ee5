#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "tilescape/core/scratch.hpp"
#include "tilescape/field/noise.hpp"

namespace tilescape::detail {

inline constexpr double shortest_wavelength = 1e-6;
inline constexpr double longest_wavelength = 1e12;

struct Octave {
  /// Lattice cells in a metre.
  double frequency;
  /// That is twice the last octave's, so places follow from the last's in integers.
  bool doubles_last;
  /// Moves the lattice by this many 2^-30 of a cell, so that the octaves' zeros do not coincide.
  std::array<std::int32_t, 3> shift;
  std::array<std::int32_t, 3> seed;
  /// The most that the octave adds or takes away.
  float amplitude;
};

/// Gives the octave its `shift` and `seed`, from the next random numbers after `state`.
void scatter(Octave& octave, std::uint64_t& state);

/// Two octaves, and the window on their rank from -1 to 1.
struct PatchNoise {
  Octave coarse;
  Octave fine;
  float threshold;
  /// One over the window's width.
  float sharpness;
};

/// `start` plus each octave in turn; when ridged, minus each octave's magnitude, times
/// `ridge_sign`.
struct NoiseSum {
  NoiseKind kind;
  int dimensions;
  /// 0 for plain noise, else 1 or -1.
  float ridge_sign;
  float start;
  std::vector<Octave> octaves;
};

void sample_noise(const NoiseSum& sum, const Points& points, std::span<float> out);

/// The same bits as at scattered points, many times faster. 2D noise takes one layer.
void sample_noise(const NoiseSum& sum, const Lattice& lattice, std::span<float> out,
                  Scratch& scratch);

}  // namespace tilescape::detail
