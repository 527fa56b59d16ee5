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
  if (sum.kind == NoiseKind::perlin) return with_dimensions.template operator()<NoiseKind::perlin>();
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

/// Splits `lanes` coordinates into cell and fraction while they are still doubles.
HWY_INLINE AxisPlace place_on_axis(const detail::Octave& octave, int axis, const double* metres) {
  // Adding this rounds to an integer, and leaves that in the low half of the double's bits.
  const Doubles rounder = splat(0x1.8p52);
  const Doubles low = load(metres) * splat(octave.frequency) + splat(octave.shift[axis]);
  const Doubles high = load(metres + lanes / 2) * splat(octave.frequency) + splat(octave.shift[axis]);
  const Doubles low_cell = low + rounder;
  const Doubles high_cell = high + rounder;
  const Ints cell =
      hn::ConcatEven(IntTag{}, hn::BitCast(IntTag{}, high_cell), hn::BitCast(IntTag{}, low_cell));
  const Floats t = narrow(low - (low_cell - rounder), high - (high_cell - rounder)) + splat(0.5F);
  return {
      .hash = cell * splat(hash_step[axis]) + splat(static_cast<std::int32_t>(octave.seed[axis])),
      .t = t,
      .fade = t * t * t * (t * (t * splat(6.0F) - splat(15.0F)) + splat(10.0F))};
}

/// A value, and its slopes along the axes that are not yet interpolated.
struct Slopes {
  Floats value;
  Floats along_z;
  Floats along_y;
};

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
    return {to_floats(look_up(x, index)),
            to_floats(look_up(z, index)), zero};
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
  if constexpr (!Style::perlin) return {a.value * x.below + b.value * x.above, a.along_z, a.along_y};
  return {a.value * x.below_slope + b.value * x.above_slope,
          a.along_z * x.below + b.along_z * x.above, a.along_y * x.below + b.along_y * x.above};
}

/// The noise between two lattice planes, given the value and slope on each.
template <class Style>
class Ramp {
 public:
  HWY_INLINE Ramp(Floats value, Floats slope, Floats next_value, Floats next_slope)
      : value_(value),
        slope_(slope),
        value_step_(next_value - next_slope - value),
        slope_step_(next_slope - slope) {}

  [[nodiscard]] HWY_INLINE Floats at(Floats t, Floats fade) const {
    if constexpr (!Style::perlin) return value_ + fade * value_step_;
    return (value_ + t * slope_) + fade * (value_step_ + t * slope_step_);
  }

 private:
  Floats value_;
  Floats slope_;
  Floats value_step_;
  Floats slope_step_;
};

/// Interpolates along z between two edges.
template <class Style>
HWY_INLINE Slopes across_face(const Slopes& a, const Slopes& b, Floats t, Floats fade) {
  return {Ramp<Style>(a.value, a.along_z, b.value, b.along_z).at(t, fade), splat(0.0F),
          Style::perlin ? a.along_y + fade * (b.along_y - a.along_y) : splat(0.0F)};
}

template <class Style>
HWY_INLINE Floats add_octave(Floats total, Floats octave, float ridge_sign) {
  if constexpr (Style::ridged) return total - hn::Abs(octave) * splat(ridge_sign);
  return total + octave;
}

}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
