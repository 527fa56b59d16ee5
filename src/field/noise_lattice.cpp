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

/// The most floats in a line of a tile, so that all the octaves' ramps stay in the first cache.
constexpr int line_budget = 384;

/// The `AxisPlace` of each sample along one axis.
struct AxisTable {
  const std::int32_t* hash;
  const float* t;
  const float* fade;

  [[nodiscard]] AxisTable from(int first) const { return {hash + first, t + first, fade + first}; }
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
    for (std::size_t i = 0; i < pitch_; i += lanes) {
      double metres[lanes];
      for (int lane = 0; lane < static_cast<int>(lanes); ++lane) {
        metres[lane] = lattice.coordinate(axis, static_cast<int>(i) + lane);
      }
      Split split{splat(0), splat(0)};
      std::size_t at = i;
      for (const detail::Octave& octave : sum.octaves) {
        split = split_on_axis(octave, axis, metres, split);
        const AxisPlace place = place_of(octave, axis, split);
        store(place.hash, hash_ + at);
        store(place.t, t_ + at);
        store(place.fade, fade_ + at);
        at += pitch_;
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

/// One octave's part in a tile.
struct Layer {
  const detail::Octave* octave;
  AxisTable x;
  AxisTable z;
  AxisTable swept;
  Slice below;
  Slice above;
  /// The rest of the ramp from `below` to `above`.
  Slice step;
  /// The first line past that ramp.
  int end = 0;
};

/// A tile's lines are each `rows` rows of `columns` floats; in 2D, one row.
struct Tile {
  int columns;
  int rows;

  [[nodiscard]] std::size_t width() const { return static_cast<unsigned>(columns * rows); }
};

template <class Style>
HWY_INLINE void fill_column_of_slice(Tile tile, AxisTable z, const EdgeWeights& x,
                                     std::int32_t plane, Slice slice) {
  std::int32_t far_hash = z.hash[0];
  Slopes far = along_edge<Style>(x, splat(far_hash ^ plane));
  for (int row = 0; row < tile.rows;) {
    const std::int32_t hash = z.hash[row];
    const Slopes near = hash == far_hash ? far : along_edge<Style>(x, splat(hash ^ plane));
    far_hash = next_hash(hash, 2);
    far = along_edge<Style>(x, splat(far_hash ^ plane));
    do {
      const Slopes face = across_face<Style>(near, far, splat(z.t[row]), splat(z.fade[row]));
      store(face.value, slice.value + row * tile.columns);
      store(face.along_y, slice.slope + row * tile.columns);
      ++row;
    } while (row < tile.rows && z.hash[row] == hash);
  }
}

template <class Style>
void fill_slice(Tile tile, const Layer& layer, std::int32_t plane, Slice slice) {
  const detail::Octave octave = *layer.octave;
  const AxisTable table = layer.x;
  // Backward, because a row's last vector spills into the start of the next row.
  constexpr int step = lanes;
  for (int i = (tile.columns - 1) / step * step; i >= 0; i -= step) {
    const EdgeWeights x = edge_weights<Style>(
        octave, {load(table.hash + i), load(table.t + i), load(table.fade + i)});
    if constexpr (Style::dimensions == 2) {
      const Slopes edge = along_edge<Style>(x, splat(plane));
      store(edge.value, slice.value + i);
      store(edge.along_z, slice.slope + i);
    } else {
      fill_column_of_slice<Style>(tile, layer.z, x, plane, {slice.value + i, slice.slope + i});
    }
  }
}

/// Moves the layer's ramp to the cell of the noise's lattice that holds `line`.
template <class Style>
HWY_NOINLINE void enter_cell(Tile tile, int line, int lines, Layer& layer) {
  constexpr int axis = Style::dimensions == 2 ? 2 : 1;
  const std::int32_t hash = layer.swept.hash[line];
  if (line > 0 && hash == next_hash(layer.swept.hash[line - 1], axis)) {
    std::swap(layer.below, layer.above);
  } else {
    fill_slice<Style>(tile, layer, hash, layer.below);
  }
  fill_slice<Style>(tile, layer, next_hash(hash, axis), layer.above);
  layer.end = line + 1;
  while (layer.end < lines && layer.swept.hash[layer.end] == hash) ++layer.end;
  const Layer at = layer;
  for (std::size_t i = 0; i < tile.width(); i += lanes) {
    const Ramp ramp = ramp_between(load(at.below.value + i), load(at.below.slope + i),
                                   load(at.above.value + i), load(at.above.slope + i));
    store(ramp.value_step, at.step.value + i);
    store(ramp.slope_step, at.step.slope + i);
  }
}

/// Lines that lie in the same cell of every octave, and where they go.
struct Sweep {
  std::span<const Layer> layers;
  float ridge_sign;
  const float* base;
  std::size_t width;
  std::size_t line_stride;
};

/// Writes `Count` vectors of each of `Lines` lines, from their float `i`.
template <class Style, int Lines, int Count>
HWY_INLINE void sum_octaves(const Sweep& sweep, int line, std::size_t i, float* out) {
  Floats varying[Lines * Count];
  for (Floats& vector : varying) vector = splat(0.0F);
  for (const Layer& layer : sweep.layers) {
    HWY_UNROLL(8)
    for (int n = 0; n < Lines * Count; ++n) {
      const std::size_t at = i + n / Lines * lanes;
      const Ramp ramp{load(layer.below.value + at), load(layer.below.slope + at),
                      load(layer.step.value + at), load(layer.step.slope + at)};
      varying[n] =
          add_to_varying<Style>(varying[n], ramp, splat(layer.swept.t[line + n % Lines]),
                                splat(layer.swept.fade[line + n % Lines]), sweep.ridge_sign);
    }
  }
  HWY_UNROLL(8)
  for (int n = 0; n < Lines * Count; ++n) {
    const std::size_t at = n / Lines * lanes;
    store(load(sweep.base + i + at) + varying[n], out + n % Lines * sweep.line_stride + at);
  }
}

template <class Style, int Lines>
HWY_INLINE void fill_lines(const Sweep& sweep, int line, float* out) {
  std::size_t i = 0;
  for (; i + 4 * lanes <= sweep.width; i += 4 * lanes) {
    sum_octaves<Style, Lines, 4>(sweep, line, i, out + i);
  }
  for (; i < sweep.width; i += lanes) {
    // The last vector overlaps the one before it.
    const std::size_t at = std::min(i, sweep.width - lanes);
    sum_octaves<Style, Lines, 1>(sweep, line, at, out + at);
  }
}

template <class Style>
void fill_tile(const detail::NoiseSum& sum, Tile tile, std::span<Layer> layers, float* base,
               int lines, float* out, std::size_t line_stride) {
  const Sweep sweep{layers, sum.ridge_sign, base, tile.width(), line_stride};
  for (int line = 0; line < lines;) {
    int end = lines;
    for (Layer& layer : layers) {
      if (layer.end == line) enter_cell<Style>(tile, line, lines, layer);
      end = std::min(end, layer.end);
    }
    for (std::size_t i = 0; i < sweep.width; i += lanes) {
      Floats total = splat(sum.start);
      for (const Layer& layer : layers)
        total = add_to_base<Style>(total, load(layer.below.value + i));
      store(total, base + i);
    }
    for (; sweep.width < lanes && line < end; ++line) {
      float few[lanes];
      sum_octaves<Style, 1, 1>(sweep, line, 0, few);
      std::copy_n(few, sweep.width, out + line * line_stride);
    }
    for (; line + 2 <= end; line += 2) fill_lines<Style, 2>(sweep, line, out + line * line_stride);
    for (; line < end; ++line) fill_lines<Style, 1>(sweep, line, out + line * line_stride);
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
  const int budget = std::max(line_budget, 5 * line_budget / static_cast<int>(sum.octaves.size()));
  const Tile largest{std::min(columns, budget), std::clamp(budget / columns, 1, rows)};
  const std::size_t pitch = hwy::RoundUpTo(largest.width() + lanes, 16);
  float* const base = frame.take<float>(pitch * (1 + 6 * sum.octaves.size())).data();
  const auto layers = frame.take<Layer>(sum.octaves.size());

  for (int row = 0; row < rows; row += largest.rows) {
    for (int column = 0; column < columns; column += largest.columns) {
      for (std::size_t k = 0; k < layers.size(); ++k) {
        const auto slice = [&](std::size_t n) -> Slice {
          float* const value = base + pitch * (1 + 6 * k + 2 * n);
          return {value, value + pitch};
        };
        layers[k] = {&sum.octaves[k], x[k].from(column), z[k].from(row), swept[k],
                     slice(0),        slice(1),          slice(2)};
      }
      const Tile tile{std::min(largest.columns, columns - column),
                      std::min(largest.rows, rows - row)};
      fill_tile<Style>(sum, tile, layers, base, solid ? lattice.size.y : lattice.size.z,
                       out + static_cast<std::size_t>(row) * columns + column,
                       static_cast<std::size_t>(columns) * rows);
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
