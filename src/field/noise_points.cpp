#include "noise_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noise_points.cpp"
#include <hwy/foreach_target.h>

#include "noise-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {
namespace {

constexpr std::size_t batch_size = vectors_in_batch * lanes;

/// `count` is a whole number of vectors, up to `batch_size`.
template <class Style>
void sample_batch(const detail::NoiseSum& sum, std::array<const double*, 3> at, std::size_t count,
                  float* out) {
  constexpr bool solid = Style::dimensions == 3;
  struct InFlight {
    Split split[3];
    EdgeWeights x;
    AxisPlace z;
    AxisPlace y;
    Slopes planes[2];
    Floats base;
    Floats varying;
  } flight[vectors_in_batch];
  for (std::size_t k = 0; k < count / lanes; ++k) {
    flight[k].base = splat(sum.start);
    flight[k].varying = splat(0.0F);
  }
  for (const detail::Octave octave : sum.octaves) {
    const auto place = [&](int axis, std::size_t i, std::size_t k) HWY_ATTR {
      flight[k].split[axis] = split_on_axis(octave, axis, at[axis] + i, flight[k].split[axis]);
      return place_of(octave, axis, flight[k].split[axis]);
    };
    const auto place_x = [&](std::size_t i, std::size_t k) HWY_ATTR {
      flight[k].x = edge_weights<Style>(octave, place(0, i, k));
    };
    const auto place_others = [&](std::size_t i, std::size_t k) HWY_ATTR {
      flight[k].z = place(2, i, k);
      if constexpr (solid) flight[k].y = place(1, i, k);
    };
    const auto on_plane = [&](int plane) HWY_ATTR {
      return [&, plane](std::size_t /*i*/, std::size_t k) HWY_ATTR {
        InFlight& v = flight[k];
        if constexpr (solid) {
          const Ints y = v.y.hash + splat(plane * hash_step[1]);
          v.planes[plane] = across_face<Style>(
              along_edge<Style>(v.x, v.z.hash ^ y),
              along_edge<Style>(v.x, (v.z.hash + splat(hash_step[2])) ^ y), v.z.t, v.z.fade);
        } else {
          v.planes[plane] = along_edge<Style>(v.x, v.z.hash + splat(plane * hash_step[2]));
        }
      };
    };
    const auto add = [&](std::size_t /*i*/, std::size_t k) HWY_ATTR {
      InFlight& v = flight[k];
      const AxisPlace& last = solid ? v.y : v.z;
      const Ramp ramp = ramp_between(v.planes[0].value, last_slope<Style>(v.planes[0]),
                                     v.planes[1].value, last_slope<Style>(v.planes[1]));
      v.base = add_to_base<Style>(v.base, ramp.value);
      v.varying = add_to_varying<Style>(v.varying, ramp, last.t, last.fade, sum.ridge_sign);
    };
    in_batches(count, place_x, place_others, on_plane(0), on_plane(1), add);
  }
  for (std::size_t k = 0; k < count / lanes; ++k) {
    store(flight[k].base + flight[k].varying, out + k * lanes);
  }
}

void noise_at_points(const detail::NoiseSum& sum, const Points& points, std::span<float> out) {
  with_style(sum, [&]<class Style>(Style) HWY_ATTR {
    const std::size_t whole = out.size() / lanes * lanes;
    for (std::size_t i = 0; i < whole; i += batch_size) {
      sample_batch<Style>(sum, {&points.x[i], &points.y[i], &points.z[i]},
                          std::min(batch_size, whole - i), &out[i]);
    }
    if (whole == out.size()) return;
    const auto tail = [&](std::span<const double> axis) {
      return PaddedTail<double>(&axis[whole], out.size() - whole);
    };
    float last[lanes];
    sample_batch<Style>(sum, {tail(points.x).values, tail(points.y).values, tail(points.z).values},
                        lanes, last);
    std::copy_n(last, out.size() - whole, &out[whole]);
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
