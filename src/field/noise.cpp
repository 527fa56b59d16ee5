#include "tilescape/field/noise.hpp"

#include <cmath>

#include "kinds.hpp"
#include "noise_kernels.hpp"
#include "tilescape/field/sampler.hpp"

namespace tilescape {
namespace {

constexpr float greatest_value = 1e12F;

/// SplitMix64 (Steele, Lea and Flood, 2014).
std::uint64_t next_random(std::uint64_t& state) {
  std::uint64_t bits = state += 0x9E3779B97F4A7C15;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

detail::NoiseSum sum_of(const NoiseOptions& options) {
  double total_weight = 0.0;
  double weight = 1.0;
  for (int k = 0; k < options.octaves; ++k, weight *= options.gain) total_weight += weight;

  detail::NoiseSum sum{.kind = options.kind,
                       .dimensions = options.dimensions,
                       .ridge_sign = options.ridged ? std::copysign(1.0F, options.amplitude) : 0.0F,
                       .start = options.offset + (options.ridged ? options.amplitude : 0.0F)};
  std::uint64_t state = options.seed;
  double frequency = 1.0 / options.wavelength;
  double amplitude = (options.ridged ? 2.0 : 1.0) * options.amplitude / total_weight;
  for (int k = 0; k < options.octaves; ++k) {
    detail::Octave& octave = sum.octaves.emplace_back();
    octave.frequency = frequency;
    octave.doubles_last = k > 0 && options.lacunarity == 2.0;
    octave.amplitude = static_cast<float>(amplitude);
    detail::scatter(octave, state);
    frequency *= options.lacunarity;
    amplitude *= options.gain;
  }
  return sum;
}

Interval range_of(const NoiseOptions& options) {
  const float rounding = (std::abs(options.amplitude) + std::abs(options.offset)) * 1e-5F;
  const float reach = std::abs(options.amplitude) + rounding;
  return {options.offset - reach, options.offset + reach};
}

class NoiseField final : public Field {
 public:
  explicit NoiseField(const NoiseOptions& options)
      : options_(options), sum_(sum_of(options)), range_(range_of(options)) {}

  void sample_points(const Points& points, std::span<float> out,
                     Sampler& /*sampler*/) const override {
    detail::sample_noise(sum_, points, out);
  }

  void sample_lattice(const Lattice& lattice, std::span<float> out,
                      Sampler& sampler) const override {
    detail::sample_noise(sum_, lattice, out, sampler.scratch());
  }

  [[nodiscard]] Interval bounds(const Box& /*box*/) const override { return range_; }
  [[nodiscard]] bool is_planar() const override { return sum_.dimensions == 2; }
  [[nodiscard]] FieldDescription describe() const override {
    return kinds::describe(kinds::Noise{options_});
  }

 private:
  NoiseOptions options_;
  detail::NoiseSum sum_;
  Interval range_;
};

}  // namespace

void detail::scatter(Octave& octave, std::uint64_t& state) {
  for (int axis = 0; axis < 3; ++axis) {
    const std::uint64_t bits = next_random(state);
    octave.seed[axis] = static_cast<std::int32_t>(bits);
    octave.shift[axis] = static_cast<std::int32_t>(bits >> 34);
  }
}

Result<FieldPtr> fields::noise(const NoiseOptions& options) {
  return require_within("dimensions", options.dimensions, 2, 3)
      .and_then([&] { return require_within("octaves", options.octaves, 1, max_octaves); })
      .and_then([&] {
        return require_within("wavelength", options.wavelength, detail::shortest_wavelength,
                              detail::longest_wavelength);
      })
      .and_then([&] { return require_within("lacunarity", options.lacunarity, 1.0, 4.0); })
      .and_then([&] { return require_within("gain", options.gain, 0.0F, 2.0F); })
      .and_then([&] {
        return require_within("amplitude", options.amplitude, -greatest_value, greatest_value);
      })
      .and_then(
          [&] { return require_within("offset", options.offset, -greatest_value, greatest_value); })
      .map([&]() -> FieldPtr { return std::make_shared<NoiseField>(options); });
}

}  // namespace tilescape
