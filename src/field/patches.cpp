// Plain value noise is strongest at its lattice's points and faintest between them, so a threshold
// on it covers more of some ground than of other, and shows the lattice. Here the noise is divided
// by its own standard deviation at each point. That leaves nearly one normal distribution
// everywhere, which is mapped to an even one and windowed.

#include "tilescape/field/patches.hpp"

#include <algorithm>
#include <array>

#include "kinds.hpp"
#include "noise_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "patches.cpp"
#include <hwy/foreach_target.h>

#include "tilescape/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {
namespace {

/// Places are in fixed point and wrap round, as the lattice does, after 2^16 cells.
constexpr int fraction_bits = 16;

using Place = std::array<Ints, 3>;

HWY_INLINE Ints to_fixed(const double* metres, double frequency) {
  // Adding 1.5 x 2^36 rounds a double to a multiple of 2^-16, and leaves that in its low word.
  const auto half = [&](const double* from) HWY_ATTR {
    return hn::BitCast(IntTag{}, load(from) * splat(frequency) + splat(0x1.8p36));
  };
  return hn::ConcatEven(IntTag{}, half(metres + lanes / 2), half(metres));
}

// Two rotations, times 3 and times 7, in whole numbers. They keep each lattice askew to the world's
// axes and to the other.

HWY_INLINE Place coarse_place(const Place& p) {
  const Ints sum = p[0] + p[1] + p[2];
  const auto row = [&](Ints less) HWY_ATTR { return sum + sum - less - less - less; };
  return {row(p[0]), row(p[1]), row(p[2])};
}

HWY_INLINE Place fine_place(const Place& p) {
  const auto row = [&](int x, int y, int z)
                       HWY_ATTR { return p[0] * splat(x) + p[1] * splat(y) + p[2] * splat(z); };
  return {row(2, 3, 6), row(3, -6, 2), row(6, 2, -3)};
}

/// Value noise, and its variance over that of one lattice point's value.
struct Spread {
  Floats value;
  Floats variance;
};

HWY_INLINE Spread value_noise(const Place& place, const detail::Octave& octave) {
  constexpr std::array<std::int32_t, 3> hash_steps{0x2C9277B5, 0x5851F42D, 0x6C8E9CF5};
  std::array<std::array<Ints, 2>, 3> hashes;
  std::array<Floats, 3> fades;
  Floats variance = splat(1.0F);
  HWY_UNROLL(3)
  for (int axis = 0; axis < 3; ++axis) {
    const Ints at = place[axis] + splat(octave.shift[axis]);
    const auto hash = [&](Ints within) HWY_ATTR {
      return shift_right<fraction_bits>(within) * splat(hash_steps[axis]) +
             splat(octave.seed[axis]);
    };
    hashes[axis] = {hash(at), hash(at + splat(1 << fraction_bits))};
    const Floats t =
        to_floats(at & splat((1 << fraction_bits) - 1)) * splat(1.0F / (1 << fraction_bits));
    // Dividing by the deviation steepens a fade, so it starts out gentler than a smoothstep.
    const Floats fade = fades[axis] = t * (splat(0.5F) + t * (splat(1.5F) - t));
    const Floats rest = splat(1.0F) - fade;
    const Floats squares = fade * fade + rest * rest;
    variance = axis == 0 ? squares : variance * squares;
  }
  const auto mix = [&](Floats a, Floats b, int axis) HWY_ATTR { return a + (b - a) * fades[axis]; };
  const auto edge = [&](int y, int z) HWY_ATTR {
    const Ints line = hashes[1][y] ^ hashes[2][z];
    const auto corner = [&](int x) HWY_ATTR {
      return to_floats((hashes[0][x] ^ line) * splat(0x3D4D51CB));
    };
    return mix(corner(0), corner(1), 0);
  };
  return {mix(mix(edge(0, 0), edge(1, 0), 1), mix(edge(0, 1), edge(1, 1), 1), 2), variance};
}

/// The normal distribution's cumulative function, from -1 to 1, to within 0.004.
HWY_INLINE Floats rank_of(Floats normal) {
  const Floats square = normal * normal;
  const Floats tangent =
      normal * (splat(0.7979F) + square * (splat(0.112F) + square * splat(0.022F)));
  return tangent / hn::Sqrt(splat(1.0F) + tangent * tangent);
}

/// `count` is a whole number of vectors.
void weigh_patches(const detail::PatchNoise& noise, std::array<const double*, 3> at,
                   std::size_t count, float* out) {
  struct InFlight {
    Place place;
    Spread coarse;
    Spread fine;
  } flight[vectors_in_batch];
  const auto place = [&](std::size_t i, std::size_t k) HWY_ATTR {
    for (int axis = 0; axis < 3; ++axis) {
      flight[k].place[axis] = to_fixed(at[axis] + i, noise.coarse.frequency);
    }
  };
  const auto coarse = [&](std::size_t /*i*/, std::size_t k) HWY_ATTR {
    flight[k].coarse = value_noise(coarse_place(flight[k].place), noise.coarse);
  };
  const auto fine = [&](std::size_t /*i*/, std::size_t k) HWY_ATTR {
    flight[k].fine = value_noise(fine_place(flight[k].place), noise.fine);
  };
  const auto window = [&](std::size_t i, std::size_t k) HWY_ATTR {
    constexpr float gain = 0.55F;
    // Of values that lie evenly between -2^31 and 2^31.
    constexpr float corner_variance = 0x1p62F / 3.0F;
    const InFlight& v = flight[k];
    const Floats variance = v.coarse.variance + v.fine.variance * splat(gain * gain);
    const Floats normal =
        (v.coarse.value + v.fine.value * splat(gain)) / hn::Sqrt(variance * splat(corner_variance));
    const Floats t = clamp(
        (rank_of(normal) - splat(noise.threshold)) * splat(noise.sharpness) + splat(0.5F), 0, 1);
    store(lesser(t * t * (splat(3.0F) - t - t), splat(1.0F)), out + i);
  };
  in_batches(count, place, coarse, fine, window);
}

void patches_at_points(const detail::PatchNoise& noise, const Points& points,
                       std::span<float> out) {
  const std::size_t whole = out.size() / lanes * lanes;
  weigh_patches(noise, {points.x.data(), points.y.data(), points.z.data()}, whole, out.data());
  if (whole == out.size()) return;
  const auto tail = [&](std::span<const double> axis) {
    return PaddedTail<double>(&axis[whole], out.size() - whole);
  };
  float last[lanes];
  weigh_patches(noise, {tail(points.x).values, tail(points.y).values, tail(points.z).values}, lanes,
                last);
  std::copy_n(last, out.size() - whole, &out[whole]);
}

}  // namespace
}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescape {

HWY_EXPORT(patches_at_points);

namespace {

detail::PatchNoise noise_of(const PatchOptions& options) {
  // The window is even about the threshold and within the range of ranks, so that what its fade
  // takes from one side it gives to the other.
  const float coverage = options.coverage;
  const float width = 4.0F * options.softness * std::min(coverage, 1.0F - coverage);
  detail::PatchNoise noise{.threshold = 1.0F - 2.0F * coverage,
                           .sharpness = 1.0F / std::max(width, 1e-6F)};
  std::uint64_t state = options.seed;
  for (detail::Octave* octave : {&noise.coarse, &noise.fine}) detail::scatter(*octave, state);
  noise.coarse.frequency = 1.0 / (3.0 * options.wavelength);
  return noise;
}

class PatchField final : public Field {
 public:
  explicit PatchField(const PatchOptions& options)
      : options_(options),
        noise_(noise_of(options)),
        range_{options.coverage == 1.0F ? 1.0F : 0.0F, options.coverage == 0.0F ? 0.0F : 1.0F} {}

  void sample_points(const Points& points, std::span<float> out,
                     Sampler& /*sampler*/) const override {
    if (range_.min == range_.max) {
      std::ranges::fill(out, range_.min);
    } else {
      HWY_DYNAMIC_DISPATCH(patches_at_points)(noise_, points, out);
    }
  }

  [[nodiscard]] Interval bounds(const Box& /*box*/) const override { return range_; }
  [[nodiscard]] FieldDescription describe() const override {
    return kinds::describe(kinds::Patches{options_});
  }

 private:
  PatchOptions options_;
  detail::PatchNoise noise_;
  Interval range_;
};

}  // namespace

Result<FieldPtr> fields::patches(const PatchOptions& options) {
  return require_within("wavelength", options.wavelength, detail::shortest_wavelength,
                        detail::longest_wavelength)
      .and_then([&] { return require_within("coverage", options.coverage, 0.0F, 1.0F); })
      .and_then([&] { return require_within("softness", options.softness, 0.0F, 1.0F); })
      .map([&]() -> FieldPtr { return std::make_shared<PatchField>(options); });
}

}  // namespace tilescape
#endif
