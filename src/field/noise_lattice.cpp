// Noise on a lattice. The last axis to be interpolated (z in 2D, y in 3D) is swept: all the work
// of the other axes is done once for each plane of the noise's own lattice, in a slice, and each
// line of the output is then a few operations on the two slices around it.

#include <algorithm>
#include <utility>

#include "noise_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noise_lattice.cpp"
#include <hwy/foreach_target.h>

#include "noise-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {
namespace {

/// Floats in a line, and in a tile of lines: slices stay in the first cache and tiles in the second.
constexpr int line_budget = 1536;
constexpr int tile_budget = 64 * 1024;

/// The `AxisPlace` of each sample along one axis.
struct AxisTable {
  const std::int32_t* hash;
  const float* t;
  const float* fade;

  [[nodiscard]] AxisTable from(int first) const { return {hash + first, t + first, fade + first}; }

  /// The end of the run of samples, starting at `first`, that lie in one cell.
  [[nodiscard]] int run_end(int first, int count) const {
    int end = first + 1;
    while (end < count && hash[end] == hash[first]) ++end;
    return end;
  }
};

std::int32_t next_hash(std::int32_t hash, int axis) {
  return static_cast<std::int32_t>(static_cast<std::uint32_t>(hash) + hash_step[axis]);
}

/// Gives each octave's table for one axis.
class AxisTables {
 public:
  AxisTables(const detail::NoiseSum& sum, const Lattice& lattice, int axis, Scratch::Frame& frame)
      : pitch_(hwy::RoundUpTo(lattice.size[axis], lanes)),
        hash_(frame.take<std::int32_t>(pitch_ * sum.octaves.size()).data()),
        t_(frame.take<float>(pitch_ * sum.octaves.size()).data()),
        fade_(frame.take<float>(pitch_ * sum.octaves.size()).data()) {
    const auto metres = frame.take<double>(pitch_);
    for (int i = 0; i < std::ssize(metres); ++i) metres[i] = lattice.coordinate(axis, i);
    std::size_t at = 0;
    for (const detail::Octave& octave : sum.octaves) {
      for (std::size_t i = 0; i < pitch_; i += lanes, at += lanes) {
        const AxisPlace place = place_on_axis(octave, axis, &metres[i]);
        store(place.hash, hash_ + at);
        store(place.t, t_ + at);
        store(place.fade, fade_ + at);
      }
    }
  }

  AxisTable operator[](std::size_t octave) const {
    return {hash_ + octave * pitch_, t_ + octave * pitch_, fade_ + octave * pitch_};
  }

 private:
  std::size_t pitch_;
  std::int32_t* hash_;
  float* t_;
  float* fade_;
};

/// The noise on one of its lattice planes: the value, and the slope along the swept axis.
struct Slice {
  float* value;
  float* slope;
};

/// One octave of one tile. A line is `rows` rows of `columns` floats; in 2D, one row.
struct Pass {
  const detail::Octave& octave;
  AxisTable x;
  AxisTable z;
  AxisTable swept;
  int columns;
  int rows;
  int lines;
  float* out;
  std::size_t line_stride;
};

template <class Style>
HWY_INLINE void fill_column_of_slice(const Pass& pass, const EdgeWeights& x, std::int32_t plane,
                                     float* value, float* slope) {
  const AxisTable z = pass.z;
  const int rows = pass.rows;
  const int columns = pass.columns;
  std::int32_t far_hash = z.hash[0];
  Slopes far = along_edge<Style>(x, splat(far_hash ^ plane));
  for (int row = 0; row < rows;) {
    const std::int32_t hash = z.hash[row];
    const Slopes near = hash == far_hash ? far : along_edge<Style>(x, splat(hash ^ plane));
    far_hash = next_hash(hash, 2);
    far = along_edge<Style>(x, splat(far_hash ^ plane));
    do {
      const Slopes face = across_face<Style>(near, far, splat(z.t[row]), splat(z.fade[row]));
      store(face.value, value + row * columns);
      store(face.along_y, slope + row * columns);
    } while (++row < rows && z.hash[row] == hash);
  }
}

template <class Style>
HWY_NOINLINE void fill_slice(const Pass& pass, std::int32_t plane, Slice slice) {
  // Backward, because a row's last vector spills into the start of the next row.
  constexpr int step = lanes;
  for (int i = (pass.columns - 1) / step * step; i >= 0; i -= step) {
    const EdgeWeights x = edge_weights<Style>(
        pass.octave, {load(pass.x.hash + i), load(pass.x.t + i), load(pass.x.fade + i)});
    if constexpr (Style::dimensions == 2) {
      const Slopes edge = along_edge<Style>(x, splat(plane));
      store(edge.value, slice.value + i);
      store(edge.along_z, slice.slope + i);
    } else {
      fill_column_of_slice<Style>(pass, x, plane, slice.value + i, slice.slope + i);
    }
  }
}

/// Adds the octave to `Count` lines that lie between the same two slices.
template <class Style, bool First, int Count>
HWY_NOINLINE void sweep(const detail::NoiseSum& sum, const Pass& pass, int line, Slice below,
                        Slice above) {
  Floats t[Count];
  Floats fade[Count];
  for (int k = 0; k < Count; ++k) {
    t[k] = splat(pass.swept.t[line + k]);
    fade[k] = splat(pass.swept.fade[line + k]);
  }
  const Floats start = splat(sum.start);
  const float ridge_sign = sum.ridge_sign;
  const std::size_t stride = pass.line_stride;
  const std::size_t width = static_cast<unsigned>(pass.columns * pass.rows);
  float* const out = pass.out + line * stride;
  const auto ramp_at = [&](std::size_t i) HWY_ATTR {
    return Ramp<Style>(load(below.value + i), Style::perlin ? load(below.slope + i) : splat(0.0F),
                       load(above.value + i), Style::perlin ? load(above.slope + i) : splat(0.0F));
  };
  std::size_t i = 0;
  for (; i + lanes <= width; i += lanes) {
    const Ramp<Style> ramp = ramp_at(i);
    for (int k = 0; k < Count; ++k) {
      float* const to = out + k * stride + i;
      store(add_octave<Style>(First ? start : load(to), ramp.at(t[k], fade[k]), ridge_sign), to);
    }
  }
  if (i == width) return;
  const Ramp<Style> ramp = ramp_at(i);
  for (int k = 0; k < Count; ++k) {
    float* const to = out + k * stride + i;
    const Floats total = First ? start : load_first(width - i, to);
    store_first(width - i, add_octave<Style>(total, ramp.at(t[k], fade[k]), ridge_sign), to);
  }
}

template <class Style, bool First>
void add_pass(const detail::NoiseSum& sum, const Pass& pass, Slice below, Slice above) {
  constexpr int axis = Style::dimensions == 2 ? 2 : 1;
  for (int line = 0; line < pass.lines;) {
    const std::int32_t hash = pass.swept.hash[line];
    if (line > 0 && hash == next_hash(pass.swept.hash[line - 1], axis)) {
      std::swap(below, above);
    } else {
      fill_slice<Style>(pass, hash, below);
    }
    fill_slice<Style>(pass, next_hash(hash, axis), above);
    const int end = pass.swept.run_end(line, pass.lines);
    for (; line + 4 <= end; line += 4) sweep<Style, First, 4>(sum, pass, line, below, above);
    for (; line + 2 <= end; line += 2) sweep<Style, First, 2>(sum, pass, line, below, above);
    for (; line < end; ++line) sweep<Style, First, 1>(sum, pass, line, below, above);
  }
}

template <class Style>
void fill_lattice(const detail::NoiseSum& sum, const Lattice& lattice, float* out,
                  Scratch& scratch) {
  constexpr bool solid = Style::dimensions == 3;
  Scratch::Frame frame(scratch);
  const AxisTables x(sum, lattice, 0, frame);
  const AxisTables z(sum, lattice, 2, frame);
  const AxisTables swept = solid ? AxisTables(sum, lattice, 1, frame) : z;

  const int columns = lattice.size.x;
  const int rows = solid ? lattice.size.z : 1;
  const int lines = solid ? lattice.size.y : lattice.size.z;
  const std::size_t line_stride = static_cast<std::size_t>(columns) * rows;
  const int tile_rows = std::clamp(line_budget / columns, 1, rows);
  const int tile_lines = std::max(tile_budget / (columns * tile_rows), 16);
  const auto take_slice = [&]() -> Slice {
    return {frame.take<float>(columns * tile_rows).data(),
            frame.take<float>(columns * tile_rows).data()};
  };
  const Slice below = take_slice();
  const Slice above = take_slice();

  for (int line = 0; line < lines; line += tile_lines) {
    for (int row = 0; row < rows; row += tile_rows) {
      for (std::size_t k = 0; k < sum.octaves.size(); ++k) {
        const Pass pass{.octave = sum.octaves[k],
                        .x = x[k],
                        .z = z[k].from(row),
                        .swept = swept[k].from(line),
                        .columns = columns,
                        .rows = std::min(tile_rows, rows - row),
                        .lines = std::min(tile_lines, lines - line),
                        .out = out + line * line_stride + static_cast<std::size_t>(row) * columns,
                        .line_stride = line_stride};
        (k == 0 ? add_pass<Style, true> : add_pass<Style, false>)(sum, pass, below, above);
      }
    }
  }
}

void noise_on_lattice(const detail::NoiseSum& sum, const Lattice& lattice, std::span<float> out,
                      Scratch& scratch) {
  with_style(sum, [&]<class Style>(Style)
                      HWY_ATTR { fill_lattice<Style>(sum, lattice, out.data(), scratch); });
}

}  // namespace
}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescape {

HWY_EXPORT(noise_on_lattice);

void detail::sample_noise(const NoiseSum& sum, const Lattice& lattice, std::span<float> out,
                          Scratch& scratch) {
  HWY_DYNAMIC_DISPATCH(noise_on_lattice)(sum, lattice, out, scratch);
}

}  // namespace tilescape
#endif
