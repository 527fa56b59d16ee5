// Plain value noise is strongest at its lattice's points and faintest between them, so a threshold
// on it covers more of some ground than of other, and shows the lattice. Here the noise is divided
// by its own standard deviation at each point. That leaves nearly the same distribution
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

/// A cell and a fraction, of 16 bits each. It wraps round, as the lattice does.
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
  const auto twice = [](Ints value) HWY_ATTR { return value + value; };
  const auto thrice = [](Ints value) HWY_ATTR { return value + value + value; };
  const auto [x, y, z] = p;
  return {twice(x) + thrice(y + twice(z)), twice(z) + thrice(x - twice(y)),
          twice(y) + thrice(twice(x) - z)};
}

/// Fractions of 2^16, twice as many to a vector as floats.
using ShortTag = hn::Repartition<std::uint16_t, IntTag>;
using Shorts = hn::Vec<ShortTag>;

HWY_INLINE Shorts shorts(double value) {
  return hn::Set(ShortTag{}, static_cast<std::uint16_t>(value));
}

/// The low halves of `a` in the even lanes, and of `b` in the odd; and likewise the high halves.
HWY_INLINE Shorts low_halves(Ints a, Ints b) {
  return hn::OddEven(hn::BitCast(ShortTag{}, hn::ShiftLeft<16>(b)), hn::BitCast(ShortTag{}, a));
}
HWY_INLINE Shorts high_halves(Ints a, Ints b) {
  return hn::OddEven(hn::BitCast(ShortTag{}, b), hn::BitCast(ShortTag{}, shift_right<16>(a)));
}

/// The even lanes, or the odd.
HWY_INLINE Floats half_of(Shorts both, int half) {
  const Ints pairs = hn::BitCast(IntTag{}, both);
  return to_floats(half == 0 ? pairs & splat(0xFFFF) : shift_right<16>(pairs));
}

/// Value noise, and its variance over that of one lattice point's value.
struct Spread {
  Shorts value;
  Shorts variance;
};

HWY_INLINE Spread value_noise(const Place& even, const Place& odd, const detail::Octave& octave) {
  constexpr std::array<std::uint16_t, 3> hash_steps{0x9E37, 0x6A0B, 0xBB65};
  Shorts hashes[3][2];
  Shorts fades[3];
  Shorts squares[3];
  HWY_UNROLL(3)
  for (int axis = 0; axis < 3; ++axis) {
    const Ints a = even[axis] + splat(octave.shift[axis]);
    const Ints b = odd[axis] + splat(octave.shift[axis]);
    const Shorts step = shorts(hash_steps[axis]);
    hashes[axis][0] = high_halves(a, b) * step + shorts(octave.seed[axis] & 0xFFFF);
    hashes[axis][1] = hashes[axis][0] + step;
    // Dividing by the deviation steepens a fade, so it is half a smoothstep and half a line.
    const Shorts t = low_halves(a, b);
    const Shorts square = hn::MulHigh(t, t);
    const Shorts fade = fades[axis] = hn::SaturatedAdd(
        hn::ShiftRight<1>(t) + hn::ShiftRight<1>(square), square - hn::MulHigh(square, t));
    const Shorts product = hn::MulHigh(fade, hn::Not(fade));
    squares[axis] = hn::Not(product + product);
  }
  const auto mix = [&](Shorts a, Shorts b, int axis) HWY_ATTR {
    return hn::MulHigh(a, hn::Not(fades[axis])) + hn::MulHigh(b, fades[axis]);
  };
  const auto edge = [&](int y, int z) HWY_ATTR {
    const Shorts stirred = (hashes[1][y] ^ hashes[2][z]) * shorts(0x88B5);
    const Shorts line = stirred ^ hn::ShiftRight<7>(stirred);
    return mix((hashes[0][0] ^ line) * shorts(0xDB2D), (hashes[0][1] ^ line) * shorts(0xDB2D), 0);
  };
  return {mix(mix(edge(0, 0), edge(1, 0), 1), mix(edge(0, 1), edge(1, 1), 1), 2),
          hn::MulHigh(hn::MulHigh(squares[0], squares[1]), squares[2])};
}

/// The share of the noise that is below `value`, from -1 to 1. The curve is fitted to its
/// distribution, which is a little flatter than a normal one.
HWY_INLINE Floats rank_of(Floats value, Floats variance) {
  const Floats square = value * value / variance;
  const Floats slope = splat(0.74F) + square * (splat(0.1F) + square * splat(0.033F));
  const Floats odds = square * slope * slope;
  return hn::CopySignToAbs(hn::Sqrt(odds / (splat(1.0F) + odds)), value);
}

/// `count` is a whole number of vectors.
void weigh_patches(const detail::PatchNoise& noise, std::array<const double*, 3> at,
                   std::size_t count, float* out) {
  // Each octave's part of the sum.
  constexpr double coarse_part = 0.645;
  constexpr double fine_part = 1.0 - coarse_part;
  constexpr double one = 0x1p16;
  struct InFlight {
    Place places[2];
    Spread coarse;
    Spread fine;
  } flight[vectors_in_batch];
  // Vectors go in pairs, and one that is left over pairs with itself.
  const auto start_of = [count](std::size_t pair, int half) {
    return std::min(2 * pair + half * lanes, count - lanes);
  };
  const auto place = [&](std::size_t pair, std::size_t k) HWY_ATTR {
    for (int half = 0; half < 2; ++half) {
      for (int axis = 0; axis < 3; ++axis) {
        flight[k].places[half][axis] =
            to_fixed(at[axis] + start_of(pair, half), noise.coarse.frequency);
      }
    }
  };
  const auto coarse = [&](std::size_t /*pair*/, std::size_t k) HWY_ATTR {
    InFlight& v = flight[k];
    v.coarse = value_noise(coarse_place(v.places[0]), coarse_place(v.places[1]), noise.coarse);
  };
  const auto fine = [&](std::size_t /*pair*/, std::size_t k) HWY_ATTR {
    InFlight& v = flight[k];
    v.fine = value_noise(fine_place(v.places[0]), fine_place(v.places[1]), noise.fine);
  };
  const auto window = [&](std::size_t pair, std::size_t k) HWY_ATTR {
    const InFlight& v = flight[k];
    const Shorts value = hn::MulHigh(v.coarse.value, shorts(one * coarse_part)) +
                         hn::MulHigh(v.fine.value, shorts(one * fine_part));
    const Shorts variance =
        hn::MulHigh(v.coarse.variance, shorts(one * coarse_part * coarse_part)) +
        hn::MulHigh(v.fine.variance, shorts(one * fine_part * fine_part));
    HWY_UNROLL(2)
    for (int half = 0; half < 2; ++half) {
      // Values that lie evenly from 0 to 1 have a mean of a half and a variance of a twelfth.
      const Floats rank = rank_of(half_of(value, half) - splat(0x1p15F),
                                  half_of(variance, half) * splat(0x1p16F / 12.0F));
      const Floats t =
          clamp((rank - splat(noise.threshold)) * splat(noise.sharpness) + splat(0.5F), 0, 1);
      store(lesser(t * t * (splat(3.0F) - t - t), splat(1.0F)), out + start_of(pair, half));
    }
  };
  in_batches(hwy::DivCeil(count, 2), place, coarse, fine, window);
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
