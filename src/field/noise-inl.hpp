// The arithmetic of lattice noise (Perlin, "Improving Noise", 2002), shared by the kernels for
// scattered points and for lattices so that both give the same bits.
//
// It interpolates along x, then z, then y. Each step removes one axis and leaves a value and the
// slopes along the axes that remain, which a lattice reuses for a whole row or layer.

#if defined(TILESCAPE_NOISE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TILESCAPE_NOISE_INL
#undef TILESCAPE_NOISE_INL
#else
#define TILESCAPE_NOISE_INL
#endif

#include <array>
#include <cstdint>

#include "noise_kernels.hpp"
#include "tilescape/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {

template <NoiseKind Kind, int Dimensions, bool Ridged>
struct NoiseStyle {
  static constexpr bool perlin = Kind == NoiseKind::perlin;
  static constexpr int dimensions = Dimensions;
  static constexpr bool ridged = Ridged;
};

/// Calls `kernel(NoiseStyle<...>{})` for the style of `sum`.
template <class Kernel>
HWY_INLINE void with_style(const detail::NoiseSum& sum, const Kernel& kernel) {
  const auto with_ridges = [&]<NoiseKind Kind, int Dimensions>() HWY_ATTR {
    if (sum.ridge_sign != 0.0F) return kernel(NoiseStyle<Kind, Dimensions, true>{});
    return kernel(NoiseStyle<Kind, Dimensions, false>{});
  };
  const auto with_dimensions = [&]<NoiseKind Kind>() HWY_ATTR {
    if (sum.dimensions == 2) return with_ridges.template operator()<Kind, 2>();
    return with_ridges.template operator()<Kind, 3>();
  };
  if (sum.kind == NoiseKind::perlin)
    return with_dimensions.template operator()<NoiseKind::perlin>();
  return with_dimensions.template operator()<NoiseKind::value>();
}

/// What a step of one cell adds to the hash, along each axis.
inline constexpr std::array<std::int32_t, 3> hash_step{0x2C9277B5, 0x5851F42D, 0x6C8E9CF5};

/// A place along one axis of the noise's lattice.
struct AxisPlace {
  /// Of the lattice plane below.
  Ints hash;
  /// From 0 there to 1 at the next.
  Floats t;
  /// `t`, eased.
  Floats fade;
};

/// A coordinate in cells of one octave's lattice, in fixed point.
struct Split {
  Ints cell;
  Ints fraction;
};

inline constexpr int fraction_bits = 30;

HWY_INLINE Split carried(Ints cell, Ints fraction) {
  return {cell + shift_right<fraction_bits>(fraction), fraction & splat((1 << fraction_bits) - 1)};
}

/// Where `lanes` coordinates lie in an octave, given where they lay in the one before. They are
/// split while they are still doubles, so no float ever holds a large number.
HWY_INLINE Split split_on_axis(const detail::Octave& octave, int axis, const double* metres,
                               const Split& before) {
  const Ints shift = splat(octave.shift[axis]);
  if (octave.doubles_last) {
    return carried(before.cell + before.cell, before.fraction + before.fraction + shift);
  }
  // Adding 1.5 x 2^n rounds a double to a multiple of 2^(n - 52), and leaves that in its low word.
  const auto low_words = [](Doubles low, Doubles high) HWY_ATTR {
    return hn::ConcatEven(IntTag{}, hn::BitCast(IntTag{}, high), hn::BitCast(IntTag{}, low));
  };
  const Doubles to_whole = splat(0x1.8p52);
  const Doubles to_fraction = splat(0x1.8p22 + 0.5);
  const Doubles low = load(metres) * splat(octave.frequency);
  const Doubles high = load(metres + lanes / 2) * splat(octave.frequency);
  const Doubles low_cell = low + to_whole;
  const Doubles high_cell = high + to_whole;
  return carried(low_words(low_cell, high_cell),
                 shift + low_words(low - (low_cell - to_whole) + to_fraction,
                                   high - (high_cell - to_whole) + to_fraction));
}

HWY_INLINE AxisPlace place_of(const detail::Octave& octave, int axis, const Split& split) {
  const Floats t = to_floats(split.fraction) * splat(1.0F / static_cast<float>(1 << fraction_bits));
  return {.hash = split.cell * splat(hash_step[axis]) + splat(octave.seed[axis]),
          .t = t,
          .fade = t * t * t * (t * (t * splat(6.0F) - splat(15.0F)) + splat(10.0F))};
}

/// A value, and its slopes along the axes that are not yet interpolated.
struct Slopes {
  Floats value;
  Floats along_z;
  Floats along_y;
};

/// The slope along the axis that is interpolated last.
template <class Style>
HWY_INLINE Floats last_slope(const Slopes& slopes) {
  return Style::dimensions == 2 ? slopes.along_z : slopes.along_y;
}

HWY_INLINE Ints look_up(const std::int8_t* table, Ints index) {
  const auto bytes = hn::LoadDup128(hn::Repartition<std::int8_t, IntTag>{}, table);
  return hn::TableLookupBytesOr0(bytes, index);
}

/// The gradient at a lattice point, with its x part in `value`; or for value noise, the value.
template <class Style>
HWY_INLINE Slopes corner(Ints hash) {
  const Ints mixed = hash * splat(0x3D4D51CB);
  const Floats zero = splat(0.0F);
  if constexpr (!Style::perlin) return {to_floats(mixed), zero, zero};

  // The hash's top four bits pick a byte, which becomes the top of an otherwise zero lane.
  const Ints index = hn::Or(shift_right<4>(mixed), splat(0x00808080));
  if constexpr (Style::dimensions == 2) {
    // Sixteen evenly spaced directions: the sine is the cosine a quarter turn on.
    alignas(16) static constexpr std::int8_t x[]{124,  105,  70,  25,  -25, -70, -105, -124,
                                                 -124, -105, -70, -25, 25,  70,  105,  124};
    alignas(16) static constexpr std::int8_t z[]{25,  70,  105,  124,  124,  105,  70,  25,
                                                 -25, -70, -105, -124, -124, -105, -70, -25};
    return {to_floats(look_up(x, index)), to_floats(look_up(z, index)), zero};
  } else {
    // Toward a cube's twelve edges, then four of them again. These bytes are the floats +-0.5.
    constexpr std::int8_t p = 0x3F;
    constexpr std::int8_t m = -0x41;
    alignas(16) static constexpr std::int8_t x[]{0, 0, 0, 0, p, m, p, m, p, p, m, m, 0, 0, p, m};
    alignas(16) static constexpr std::int8_t y[]{p, p, m, m, 0, 0, 0, 0, p, m, p, m, p, m, 0, 0};
    alignas(16) static constexpr std::int8_t z[]{p, m, p, m, p, p, m, m, 0, 0, 0, 0, p, p, m, m};
    return {hn::BitCast(FloatTag{}, look_up(x, index)), hn::BitCast(FloatTag{}, look_up(z, index)),
            hn::BitCast(FloatTag{}, look_up(y, index))};
  }
}

/// The greatest magnitude that interpolating those corners can reach.
template <class Style>
inline constexpr float unscaled_peak = !Style::perlin           ? 0x1p31F
                                       : Style::dimensions == 2 ? 126.5F * 0.70711F * 0x1p24F
                                                                : 0.5F * 1.03636F;

/// A place along x, as the weights of the lattice planes on either side. They carry the amplitude.
struct EdgeWeights {
  Ints hash;
  Floats below;
  Floats above;
  Floats below_slope;
  Floats above_slope;
};

template <class Style>
HWY_INLINE EdgeWeights edge_weights(const detail::Octave& octave, const AxisPlace& x) {
  const Floats scale = splat(octave.amplitude * (1.0F / unscaled_peak<Style>));
  const Floats above = x.fade * scale;
  const Floats below = scale - above;
  return {x.hash, below, above, below * x.t, above * (x.t - splat(1.0F))};
}

/// Interpolates along x, on the lattice line whose other two axes hash to `line`.
template <class Style>
HWY_INLINE Slopes along_edge(const EdgeWeights& x, Ints line) {
  const Slopes a = corner<Style>(hn::Xor(x.hash, line));
  const Slopes b = corner<Style>(hn::Xor(x.hash + splat(hash_step[0]), line));
  if constexpr (!Style::perlin)
    return {a.value * x.below + b.value * x.above, a.along_z, a.along_y};
  return {a.value * x.below_slope + b.value * x.above_slope,
          a.along_z * x.below + b.along_z * x.above, a.along_y * x.below + b.along_y * x.above};
}

/// The noise between two lattice planes: the value and slope on the first, and how the line that
/// they make differs from the second plane's.
struct Ramp {
  Floats value;
  Floats slope;
  Floats value_step;
  Floats slope_step;
};

HWY_INLINE Ramp ramp_between(Floats value, Floats slope, Floats next_value, Floats next_slope) {
  return {value, slope, next_value - next_slope - value, next_slope - slope};
}

/// The noise on a ramp, less its first value.
template <class Style>
HWY_INLINE Floats rise(const Ramp& ramp, Floats t, Floats fade) {
  if constexpr (!Style::perlin) return fade * ramp.value_step;
  return t * ramp.slope + fade * (ramp.value_step + t * ramp.slope_step);
}

/// Interpolates along z between two edges.
template <class Style>
HWY_INLINE Slopes across_face(const Slopes& a, const Slopes& b, Floats t, Floats fade) {
  return {a.value + rise<Style>(ramp_between(a.value, a.along_z, b.value, b.along_z), t, fade),
          splat(0.0F), Style::perlin ? a.along_y + fade * (b.along_y - a.along_y) : splat(0.0F)};
}

// The octaves' last ramps add up in two parts, `base` + `varying`. The base stays the same over
// many lines of a lattice.

template <class Style>
HWY_INLINE Floats add_to_base(Floats base, Floats ramp_value) {
  return Style::ridged ? base : base + ramp_value;
}

template <class Style>
HWY_INLINE Floats add_to_varying(Floats varying, const Ramp& ramp, Floats t, Floats fade,
                                 float ridge_sign) {
  if constexpr (!Style::ridged) return varying + rise<Style>(ramp, t, fade);
  return varying - hn::Abs(ramp.value + rise<Style>(ramp, t, fade)) * splat(ridge_sign);
}

}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
