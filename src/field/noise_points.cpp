#include "noise_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noise_points.cpp"
#include <hwy/foreach_target.h>

#include "noise-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {
namespace {

template <class Style>
HWY_INLINE Slopes on_plane(const EdgeWeights& x, const AxisPlace& z, Ints y_hash) {
  return across_face<Style>(along_edge<Style>(x, hn::Xor(z.hash, y_hash)),
                            along_edge<Style>(x, hn::Xor(z.hash + splat(hash_step[2]), y_hash)),
                            z.t, z.fade);
}

template <class Style>
HWY_INLINE Floats octave_at(const detail::Octave& octave, const double* at_x, const double* at_y,
                            const double* at_z) {
  const EdgeWeights x = edge_weights<Style>(octave, place_on_axis(octave, 0, at_x));
  const AxisPlace z = place_on_axis(octave, 2, at_z);
  if constexpr (Style::dimensions == 2) return on_plane<Style>(x, z, splat(0)).value;
  const AxisPlace y = place_on_axis(octave, 1, at_y);
  const Slopes below = on_plane<Style>(x, z, y.hash);
  const Slopes above = on_plane<Style>(x, z, y.hash + splat(hash_step[1]));
  return Ramp<Style>(below.value, below.along_y, above.value, above.along_y).at(y.t, y.fade);
}

void noise_at_points(const detail::NoiseSum& sum, const Points& points, std::span<float> out) {
  with_style(sum, [&]<class Style>(Style) HWY_ATTR {
    const auto kernel = [&](const double* x, const double* y, const double* z) HWY_ATTR {
      Floats total = splat(sum.start);
      for (const detail::Octave& octave : sum.octaves) {
        total = add_octave<Style>(total, octave_at<Style>(octave, x, y, z), sum.ridge_sign);
      }
      return total;
    };
    transform(out.size(), out.data(), kernel, points.x.data(), points.y.data(), points.z.data());
  });
}

}  // namespace
}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescape {

HWY_EXPORT(noise_at_points);

void detail::sample_noise(const NoiseSum& sum, const Points& points, std::span<float> out) {
  HWY_DYNAMIC_DISPATCH(noise_at_points)(sum, points, out);
}

}  // namespace tilescape
#endif
