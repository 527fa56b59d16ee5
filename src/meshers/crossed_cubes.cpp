// The signs of a row of samples make one word, so a few operations test a whole row of cubes.

#include "crossed_cubes.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>
#include <cassert>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crossed_cubes.cpp"
#include <hwy/foreach_target.h>

#include "tilescape/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {
namespace {

using Word = std::uint64_t;

constexpr int floats_in_page = 1024;

/// Packs `rows` rows of signs, each `Vectors` vectors long.
template <int Vectors>
HWY_INLINE void pack_rows(const float* samples, int stride, int rows, Word* signs) {
  for (int row = 0; row < rows; ++row, samples += stride) {
    // A block that was sampled a while ago comes from main memory.
    for (int line = 0; line < 3; ++line) hwy::Prefetch(samples + floats_in_page + 16 * line);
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
  // Touching every page at once overlaps the walks of the page table.
  for (int at = 0; at < size.y * block.stride().y; at += floats_in_page) hwy::Prefetch(layer + at);
  for (int y = 0; y < size.y; ++y, layer += block.stride().y, signs += size.z) {
    if (size.x <= static_cast<int>(usual * lanes)) {
      pack_rows<usual>(layer, block.stride().z, size.z, signs);
    } else {
      pack_rows<Block::max_side / lanes>(layer, block.stride().z, size.z, signs);
    }
  }
}

/// For each row of cubes, a bit for each that is crossed. Returns how many are.
std::size_t cross_rows(const Word* signs, ivec3 size, Word* cubes) {
  const hn::Repartition<Word, IntTag> words;
  const auto cubes_in_row = hn::Set(words, (Word{1} << (size.x - 1)) - 1);
  const int rows = (size.y - 1) * size.z;
  for (int row = 0; row < rows; row += lanes / 2) {
    const auto at = [&](int step) HWY_ATTR { return hn::LoadU(words, signs + row + step); };
    const auto any = at(0) | at(1) | at(size.z) | at(size.z + 1);
    const auto all = at(0) & at(1) & at(size.z) & at(size.z + 1);
    const auto mixed = hn::AndNot(all & hn::ShiftRight<1>(all), any | hn::ShiftRight<1>(any));
    hn::StoreU(mixed & cubes_in_row, words, cubes + row);
  }
  for (int row = size.z - 1; row < rows; row += size.z) cubes[row] = 0;
  std::size_t count = 0;
  for (int row = 0; row < rows; ++row) count += std::popcount(cubes[row]);
  return count;
}

/// Writes each crossed cube as 64 x its row, plus its x.
void list_cubes(std::span<const Word> cubes, std::int32_t* rows, std::int32_t* out) {
  std::int32_t* rows_end = rows;
  for (std::size_t row = 0; row < cubes.size(); row += lanes) {
    const auto* const halves = reinterpret_cast<const std::int32_t*>(&cubes[row]);
    const Ints low = load(halves);
    const Ints high = load(halves + lanes);
    const Ints any = hn::ConcatEven(IntTag{}, high, low) | hn::ConcatOdd(IntTag{}, high, low);
    const Ints number = hn::Iota(IntTag{}, 0) + splat(static_cast<int>(row));
    rows_end = append_where(
        hn::And(any != splat(0), number < splat(static_cast<int>(cubes.size()))), number, rows_end);
  }
  // Most rows hold few cubes. Writing several whether or not they exist spares a branch each.
  constexpr int batch = 6;
  for (const std::int32_t row : std::span(rows, rows_end)) {
    Word rest = cubes[row];
    std::int32_t* to = out;
    out += std::popcount(rest);
    do {
      HWY_UNROLL(6)
      for (int i = 0; i < batch; ++i, rest &= rest - 1) *to++ = 64 * row + std::countr_zero(rest);
    } while (rest != 0);
  }
}

/// The four bits of a pattern that two neighbouring rows of signs give: 0, 1, 4 and 5.
HWY_INLINE Ints pattern_in_layer(const Word* signs, const std::int32_t* byte, Ints shift) {
  const Floats4 rows = transpose(load_records([=](std::size_t lane) {
    return reinterpret_cast<const float*>(reinterpret_cast<const char*>(signs) + byte[lane]);
  }));
  const auto pair = [shift](Floats row)
                        HWY_ATTR { return (hn::BitCast(IntTag{}, row) >> shift) & splat(3); };
  return pair(rows.x) | hn::ShiftLeft<4>(pair(rows.z));
}

detail::CrossedCubes crossed_cubes(const Block& block, const Region& cells, Scratch::Frame& frame) {
  const Region samples = Halo{1, 1}.around(cells);
  assert(intersect(samples, block.sampled()) == samples);
  const ivec3 size = samples.size();
  const auto signs = frame.take<Word>(size.y * size.z);
  pack_signs(block, samples.min, size, signs.data());
  const auto cubes = frame.take<Word>((size.y - 1) * size.z);
  const std::size_t count = cross_rows(signs.data(), size, cubes.data());

  std::int32_t* const place = frame.take<std::int32_t>(count).data();
  std::int32_t* const index = frame.take<std::int32_t>(count).data();
  std::int32_t* const pattern = frame.take<std::int32_t>(count).data();
  list_cubes(cubes, frame.take<std::int32_t>(cubes.size()).data(), place);
  std::fill_n(place + count, lanes, 0);

  const Ints first_place = splat(detail::pack(samples.min - block.sampled().min));
  const Ints first_index = splat(static_cast<int>(block.index_of(samples.min)));
  const ivec3 stride = block.stride();
  // Dividing by the rows in a layer is exact this way, for up to 64 x 64 rows.
  const Ints reciprocal = splat((1 << 18) / size.z + 1);
  for (std::size_t i = 0; i < count; i += lanes) {
    const Ints cube = load(place + i);
    const Ints row = shift_right<6>(cube);
    const Ints x = cube & splat(63);
    const Ints y = shift_right<18>(row * reciprocal);
    const Ints z = row - y * splat(size.z);
    store(first_place + x + hn::ShiftLeft<8>(y) + hn::ShiftLeft<16>(z), place + i);
    store(first_index + x + y * splat(stride.y) + z * splat(stride.z), index + i);
    store(cube, pattern + i);
  }
  for (std::size_t i = 0; i < count; i += lanes) {
    std::int32_t byte[lanes];
    store(shift_right<3>(load(pattern + i)), byte);
    const Ints shift = load(pattern + i) & splat(7);
    store(pattern_in_layer(signs.data(), byte, shift) |
              hn::ShiftLeft<2>(pattern_in_layer(&signs[size.z], byte, shift)),
          pattern + i);
  }
  std::fill_n(pattern + count, lanes, 0);
  return {count, place, index, pattern};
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
