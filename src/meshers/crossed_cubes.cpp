// The signs of a row of samples make one word, so a few operations test a whole row of cubes.

#include "crossed_cubes.hpp"

#include <bit>
#include <cassert>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crossed_cubes.cpp"
#include <hwy/foreach_target.h>

#include "tilescape/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {
namespace {

using Word = std::uint64_t;

/// Packs `rows` rows of signs, each `Vectors` vectors long.
template <int Vectors>
HWY_INLINE void pack_rows(const float* samples, int stride, int rows, Word* signs) {
  for (int row = 0; row < rows; ++row, samples += stride) {
    Word word = 0;
    HWY_UNROLL(16)
    for (int i = 0; i < Vectors; ++i) {
      word |= Word{mask_bits(load(samples + i * lanes) > splat(0.0F))} << (i * lanes);
    }
    signs[row] = word;
  }
}

/// Rows are `size.x` samples from `first`, in the order of the block.
void pack_signs(const Block& block, Cell first, ivec3 size, Word* signs) {
  constexpr int usual = (40 + lanes - 1) / lanes;
  const float* layer = &block.density()[block.index_of(first)];
  for (int y = 0; y < size.y; ++y, layer += block.stride().y, signs += size.z) {
    if (size.x <= static_cast<int>(usual * lanes)) {
      pack_rows<usual>(layer, block.stride().z, size.z, signs);
    } else {
      pack_rows<Block::max_side / lanes>(layer, block.stride().z, size.z, signs);
    }
  }
}

struct CrossedRow {
  Word cubes;
  /// Of the row's first cube, packed.
  std::int32_t place;
  /// The index of its first row of signs.
  std::int32_t signs;
};

std::size_t find_rows(const Word* signs, ivec3 size, CrossedRow* rows, std::size_t& cube_count) {
  const Word cubes_in_row = (Word{1} << (size.x - 1)) - 1;
  std::size_t count = 0;
  for (int y = 0; y + 1 < size.y; ++y) {
    const Word* low = signs + y * size.z;
    const Word* high = low + size.z;
    Word near_any = low[0] | high[0];
    Word near_all = low[0] & high[0];
    for (int z = 0; z + 1 < size.z; ++z) {
      const Word far_any = low[z + 1] | high[z + 1];
      const Word far_all = low[z + 1] & high[z + 1];
      const Word any = near_any | far_any;
      const Word all = near_all & far_all;
      const Word cubes = (any | any >> 1) & ~(all & all >> 1) & cubes_in_row;
      rows[count] = {cubes, detail::pack({0, y, z}), y * size.z + z};
      count += cubes != 0 ? 1 : 0;
      near_any = far_any;
      near_all = far_all;
    }
  }
  cube_count = 0;
  for (std::size_t i = 0; i < count; ++i) cube_count += std::popcount(rows[i].cubes);
  return count;
}

/// Writes each cube's place, with its pattern in the top byte.
void list_cubes(std::span<const CrossedRow> rows, const Word* signs, int rows_in_layer,
                std::int32_t* out) {
  // Most rows hold few cubes. Writing several whether or not they exist spares a branch each.
  constexpr int batch = 4;
  for (const CrossedRow& row : rows) {
    const Word* near = signs + row.signs;
    const Word s0 = near[0];
    const Word s1 = std::rotl(near[rows_in_layer], 2);
    const Word s2 = std::rotl(near[1], 4);
    const Word s3 = std::rotl(near[rows_in_layer + 1], 6);
    std::int32_t* to = out;
    Word cubes = row.cubes;
    out += std::popcount(cubes);
    do {
      HWY_UNROLL(4)
      for (int i = 0; i < batch; ++i, cubes &= cubes - 1) {
        const int x = std::countr_zero(cubes);
        const Word pattern = (std::rotr(s0, x) & 0x03) | (std::rotr(s1, x) & 0x0C) |
                             (std::rotr(s2, x) & 0x30) | (std::rotr(s3, x) & 0xC0);
        *to++ = static_cast<std::int32_t>(pattern << 24) + row.place + x;
      }
    } while (cubes != 0);
  }
}

detail::CrossedCubes crossed_cubes(const Block& block, const Region& cells, Scratch::Frame& frame) {
  const Region samples = Halo{1, 1}.around(cells);
  assert(intersect(samples, block.sampled()) == samples);
  const ivec3 size = samples.size();
  const auto signs = frame.take<Word>(size.y * size.z);
  pack_signs(block, samples.min, size, signs.data());
  const auto rows = frame.take<CrossedRow>(signs.size());
  std::size_t count = 0;
  const std::size_t row_count = find_rows(signs.data(), size, rows.data(), count);

  std::int32_t* const place = frame.take<std::int32_t>(count).data();
  std::int32_t* const index = frame.take<std::int32_t>(count).data();
  std::int32_t* const pattern = frame.take<std::int32_t>(count).data();
  std::int32_t* const within = frame.take<std::int32_t>(count).data();
  list_cubes(rows.first(row_count), signs.data(), size.z, place);

  const Ints first_place = splat(detail::pack(samples.min - block.sampled().min));
  const Ints first_index = splat(static_cast<int>(block.index_of(samples.min)));
  const ivec3 stride = block.stride();
  for (std::size_t i = 0; i < count; i += lanes) {
    const Ints cube = load(place + i);
    const Ints x = byte_of<0>(cube);
    const Ints y = byte_of<1>(cube);
    const Ints z = byte_of<2>(cube);
    const auto outside = [](Ints at, int samples_on_axis, int low_corners) HWY_ATTR {
      return hn::Or(hn::IfThenElseZero(at == splat(0), splat(low_corners)),
                    hn::IfThenElseZero(at == splat(samples_on_axis - 2), splat(0xFF ^ low_corners)));
    };
    store(hn::Xor(splat(0xFF), hn::Or3(outside(x, size.x, 0x55), outside(y, size.y, 0x33),
                                       outside(z, size.z, 0x0F))),
          within + i);
    store(byte_of<3>(cube), pattern + i);
    store(hn::And(cube, splat(0xFFFFFF)) + first_place, place + i);
    store(first_index + x + y * splat(stride.y) + z * splat(stride.z), index + i);
  }
  return {count, place, index, pattern, within};
}

}  // namespace
}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescape {

HWY_EXPORT(crossed_cubes);

detail::CrossedCubes detail::find_crossed_cubes(const Block& block, const Region& cells,
                                                Scratch::Frame& frame) {
  return HWY_DYNAMIC_DISPATCH(crossed_cubes)(block, cells, frame);
}

}  // namespace tilescape
#endif
