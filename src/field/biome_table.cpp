// A biome's weight is its share of the plan, blurred. The map is bent by the wander first and
// blurred afterwards, so a fade has one width however its border runs, and shares that add up to 1
// still do.
//
// The map is read at the corners of blocks a quarter of a band wide. A block whose corners disagree
// is read at 16 more places, which puts the border within a 64th of a band and leaves no stairs.
// Each quarter of a block is an entry of the table. Shares and the blur are whole numbers, so an
// entry does not depend on the table that holds it.

#include "biome_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "biome_table.cpp"
#include <hwy/foreach_target.h>

#include "tilescape/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {
namespace {

using detail::BiomeTable;
using detail::StepBox;

constexpr int probes = 16;
/// A block's probes, one in each of 16 columns: their rows. No two share a row, each quarter holds
/// four, and a search chose them to favour no direction.
constexpr std::array<int, probes> probe_rows{15, 9, 4, 1, 12, 7, 0, 11, 3, 8, 14, 6, 2, 13, 10, 5};

/// The blur reaches this many entries each way.
constexpr int blur_reach = 3;
/// A weight of 1: an entry's probes, times the sum of the blur along each axis.
constexpr float whole_entry = 4 * 16 * 16;

constexpr int fraction_bits = 12;
/// Steps from the origin; beyond, a fraction would have fewer bits.
constexpr double furthest = 0x1p38;

/// A place in steps, where entries lie on whole numbers. NaN is far away.
HWY_INLINE Doubles to_steps(Doubles metres, double band) {
  const Doubles steps = metres * splat(detail::steps_in_band / band) - splat(0.5);
  const Doubles above = hn::IfThenElse(steps > splat(-furthest), steps, splat(-furthest));
  return hn::Min(above, splat(furthest));
}

/// The least and greatest entry that is read along one axis.
dvec2 entries_along(double band, const double* metres, std::size_t count) {
  Doubles least = splat(furthest);
  Doubles most = splat(-furthest);
  const auto take = [&](const double* from) HWY_ATTR {
    const Doubles low = to_steps(load(from), band);
    const Doubles high = to_steps(load(from + lanes / 2), band);
    least = hn::Min(least, hn::Min(low, high));
    most = hn::Max(most, hn::Max(low, high));
  };
  std::size_t i = 0;
  for (; i + lanes <= count; i += lanes) take(metres + i);
  if (i < count) take(PaddedTail<double>(metres + i, count - i).values);
  // The fraction may round up to the next entry.
  return {std::floor(hn::GetLane(hn::MinOfLanes(DoubleTag{}, least))),
          std::floor(hn::GetLane(hn::MaxOfLanes(DoubleTag{}, most)) + 0x1p-12) + 1};
}

StepBox find_entries(double band, const double* x, const double* z, std::size_t count) {
  const dvec2 along_x = entries_along(band, x, count);
  const dvec2 along_z = entries_along(band, z, count);
  return {{along_x.x, along_z.x}, {along_x.y, along_z.y}};
}

/// In fixed point, from the entry `first`.
HWY_INLINE Ints place_in_table(const double* metres, double band, double first) {
  // Adding 1.5 x 2^40 rounds a double to a multiple of 2^-12, and leaves that in its low word.
  const auto fixed = [&](const double* from) HWY_ATTR {
    const Doubles rounded = to_steps(load(from), band) + splat(0x1.8p40);
    return hn::BitCast(IntTag{}, rounded - splat(first));
  };
  return hn::ConcatEven(IntTag{}, fixed(metres + lanes / 2), fixed(metres));
}

void interpolate(const BiomeTable& table, double band, const double* x, const double* z,
                 std::size_t count, std::span<float* const> out) {
  const std::uint16_t* const weights = table.weights.data();
  const std::size_t plane = table.plane;
  const int pitch = table.pitch;
  const dvec2 first = table.first;
  const auto fraction = [](Ints place) HWY_ATTR {
    return to_floats(place & splat((1 << fraction_bits) - 1)) * splat(1.0F / (1 << fraction_bits));
  };
  const auto read = [&](const double* from_x, const double* from_z, std::size_t i) HWY_ATTR {
    const Ints column = place_in_table(from_x, band, first.x);
    const Ints row = place_in_table(from_z, band, first.y);
    const Ints entry =
        shift_right<fraction_bits>(row) * splat(pitch) + shift_right<fraction_bits>(column);
    const Floats along_x = fraction(column);
    const Floats along_z = fraction(row);
    // One word holds an entry and the next.
    const auto in_row = [&](const std::uint16_t* start) HWY_ATTR {
      const Ints pair =
          hn::GatherOffset(IntTag{}, reinterpret_cast<const std::int32_t*>(start), entry + entry);
      const Floats west = to_floats(pair & splat(0xFFFF));
      return west + (to_floats(shift_right<16>(pair)) - west) * along_x;
    };
    for (std::size_t k = 0; k < out.size(); ++k) {
      const Floats north = in_row(weights + k * plane);
      const Floats south = in_row(weights + k * plane + pitch);
      store((north + (south - north) * along_z) * splat(1.0F / whole_entry), out[k] + i);
    }
  };
  std::size_t i = 0;
  for (; i + lanes <= count; i += lanes) read(x + i, z + i, i);
  if (i == count) return;
  read(PaddedTail<double>(x + i, count - i).values, PaddedTail<double>(z + i, count - i).values, i);
}

/// Reads the map through the wander.
class BentMap {
 public:
  BentMap(const Biomes& biomes, const FieldPtr& wander_x, const FieldPtr& wander_z,
          const Lattice& corners, Sampler& sampler, Scratch::Frame& frame)
      : biomes_(biomes),
        corners_(corners),
        sampler_(sampler),
        x_(frame.take<float>(corners.count())),
        z_(frame.take<float>(corners.count())) {
    if (!wander_x) {
      std::ranges::fill(x_, 0.0F);
      std::ranges::fill(z_, 0.0F);
      return;
    }
    sampler.sample(wander_x, corners, x_);
    sampler.sample(wander_z, corners, z_);
    const Floats wander = splat(static_cast<float>(biomes.wander));
    for (std::size_t i = 0; i < x_.size(); i += lanes) {
      const Floats x = load(&x_[i]);
      const Floats z = load(&z_[i]);
      const Floats scale = wander / hn::Sqrt(greater(x * x + z * z, splat(1.0F)));
      store(x * scale, &x_[i]);
      store(z * scale, &z_[i]);
    }
  }

  void read_corners(std::span<std::uint8_t> out) {
    Scratch::Frame frame(sampler_.scratch());
    const auto x = frame.take<double>(out.size());
    const auto z = frame.take<double>(out.size());
    const Lattice corners = corners_;
    for (int row = 0, i = 0; row < corners.size.z; ++row, i += corners.size.x) {
      const double row_z = corners.coordinate(2, row);
      for (int column = 0; column < corners.size.x; ++column) {
        x[i + column] = corners.coordinate(0, column) + x_[i + column];
        z[i + column] = row_z + z_[i + column];
      }
    }
    read(x, z, out);
  }

  /// For blocks given by their first corners.
  void read_probes(std::span<const ivec2> blocks, std::span<std::uint8_t> out) {
    Scratch::Frame frame(sampler_.scratch());
    const auto x = frame.take<double>(out.size());
    const auto z = frame.take<double>(out.size());
    std::array<float, probes> across;
    std::array<float, probes> down;
    for (int k = 0; k < probes; ++k) {
      across[k] = (static_cast<float>(k) + 0.5F) / probes;
      down[k] = (static_cast<float>(probe_rows[k]) + 0.5F) / probes;
    }
    const int pitch = corners_.size.x;
    const auto side = static_cast<float>(corners_.step);
    const auto place = [&](double corner, const float* shift, const std::array<float, probes>& part,
                           double* HWY_RESTRICT to) HWY_ATTR {
      for (int k = 0; k < probes; ++k) {
        const float north = shift[0] + (shift[1] - shift[0]) * across[k];
        const float south = shift[pitch] + (shift[pitch + 1] - shift[pitch]) * across[k];
        to[k] = corner + (part[k] * side + north + (south - north) * down[k]);
      }
    };
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      const int at = blocks[i].y * pitch + blocks[i].x;
      place(corners_.coordinate(0, blocks[i].x), &x_[at], across, &x[i * probes]);
      place(corners_.coordinate(2, blocks[i].y), &z_[at], down, &z[i * probes]);
    }
    read(x, z, out);
  }

 private:
  void read(std::span<const double> x, std::span<const double> z, std::span<std::uint8_t> out) {
    Scratch::Frame frame(sampler_.scratch());
    const auto values = frame.take<float>(out.size());
    // The map is planar, so any y will do.
    sampler_.sample(biomes_.map, Points{x, x, z}, values);
    const auto last = static_cast<float>(biomes_.names.size() - 1);
    const hn::Rebind<std::uint8_t, IntTag> bytes;
    for (std::size_t i = 0; i < out.size(); i += lanes) {
      const Ints number = hn::NearestInt(clamp(load(&values[i]), 0.0F, last));
      hn::StoreU(hn::DemoteTo(bytes, number), bytes, &out[i]);
    }
  }

  const Biomes& biomes_;
  Lattice corners_;
  Sampler& sampler_;
  /// How far each corner moves, in metres.
  std::span<float> x_;
  std::span<float> z_;
};

/// Lists the blocks whose corners disagree, and returns how many.
std::size_t find_borders(const std::uint8_t* corners, ivec2 blocks, std::span<ivec2> out,
                         Scratch& scratch) {
  const int pitch = blocks.x + 1;
  const int count = blocks.y * pitch - 1;
  Scratch::Frame frame(scratch);
  std::uint8_t* const HWY_RESTRICT mixed = frame.take<std::uint8_t>(count).data();
  for (int i = 0; i < count; ++i) {
    const std::uint8_t* at = corners + i;
    mixed[i] = (at[0] ^ at[1]) | (at[0] ^ at[pitch]) | (at[0] ^ at[pitch + 1]);
  }
  std::size_t found = 0;
  for (int row = 0; row < blocks.y; ++row) {
    for (int column = 0; column < blocks.x; ++column) {
      out[found] = {column, row};
      found += mixed[row * pitch + column] != 0 ? 1 : 0;
    }
  }
  return found;
}

/// A triangle, which is two boxes of half a band each.
template <class Sum>
HWY_INLINE void blur(const std::uint8_t* HWY_RESTRICT in, std::size_t stride, std::size_t count,
                     Sum* HWY_RESTRICT out) {
  for (std::size_t i = 0; i < count; ++i) {
    const auto pair = [&](std::size_t k) { return in[i + k * stride] + in[i + (6 - k) * stride]; };
    out[i] = static_cast<Sum>(pair(0) + 2 * pair(1) + 3 * pair(2) + 4 * in[i + 3 * stride]);
  }
}

/// The map as it was read over a rectangle of blocks.
struct Survey {
  ivec2 blocks;
  std::span<const std::uint8_t> corners;
  std::span<const ivec2> borders;
  std::span<const std::uint8_t> probed;
};

/// For each entry, how many of its four probes are in `biome`.
void count_probes(const Survey& survey, std::uint8_t biome, std::uint8_t* HWY_RESTRICT out) {
  const ivec2 blocks = survey.blocks;
  const std::ptrdiff_t pitch = 2 * blocks.x;
  const hn::CappedTag<std::uint16_t, 8> pairs;
  const hn::Rebind<std::uint8_t, decltype(pairs)> bytes;
  for (int row = 0; row < blocks.y; ++row) {
    const std::uint8_t* corners = &survey.corners[row * (blocks.x + 1)];
    // A row's last vector spills into the next row, so each is finished in turn.
    for (std::uint8_t* line : {out + 2 * row * pitch, out + (2 * row + 1) * pitch}) {
      for (int column = 0; column < blocks.x; column += 8) {
        const auto here = hn::PromoteTo(pairs, hn::LoadU(bytes, corners + column));
        const auto both = hn::IfThenElseZero(here == hn::Set(pairs, biome), hn::Set(pairs, 0x0404));
        const hn::Repartition<std::uint8_t, decltype(pairs)> entries;
        hn::StoreU(hn::BitCast(entries, both), entries, line + 2 * column);
      }
    }
  }
  constexpr unsigned south = [] {
    unsigned bits = 0;
    for (int k = 0; k < probes; ++k) bits |= (probe_rows[k] >= probes / 2 ? 1U : 0U) << k;
    return bits;
  }();
  const hn::CappedTag<std::uint8_t, probes> block;
  for (std::size_t i = 0; i < survey.borders.size(); ++i) {
    std::array<std::uint8_t, 8> inside{};
    hn::StoreMaskBits(block, hn::LoadU(block, &survey.probed[i * probes]) == hn::Set(block, biome),
                      inside.data());
    std::uint8_t* const first = out + 2 * (survey.borders[i].y * pitch + survey.borders[i].x);
    for (int east = 0; east < 2; ++east) {
      const unsigned lower = south >> (8 * east);
      first[east] = static_cast<std::uint8_t>(std::popcount(inside[east] & ~lower));
      first[pitch + east] = static_cast<std::uint8_t>(std::popcount(inside[east] & lower));
    }
  }
}

void build_table(const Biomes& biomes, const FieldPtr& wander_x, const FieldPtr& wander_z,
                 const StepBox& entries, BiomeTable& table, Sampler& sampler) {
  const dvec2 first = glm::floor((entries.min - double{blur_reach}) / 2.0);
  const ivec2 blocks(glm::floor((entries.max + double{blur_reach}) / 2.0) - first + 1.0);
  const Lattice lattice{.first = {first.x, 0.0, first.y},
                        .size = {blocks.x + 1, 1, blocks.y + 1},
                        .step = 2.0 * biomes.band / detail::steps_in_band};
  Scratch::Frame frame(sampler.scratch());
  BentMap map(biomes, wander_x, wander_z, lattice, sampler, frame);
  const auto corners = frame.take<std::uint8_t>(lattice.count());
  map.read_corners(corners);
  auto borders = frame.take<ivec2>(lattice.count());
  borders = borders.first(find_borders(corners.data(), blocks, borders, sampler.scratch()));
  const auto probed = frame.take<std::uint8_t>(borders.size() * probes);
  map.read_probes(borders, probed);

  table.first = 2.0 * first + double{blur_reach};
  table.size = 2 * (blocks - blur_reach);
  table.pitch = 2 * blocks.x;
  table.plane = static_cast<std::size_t>(table.pitch) * table.size.y - 2 * blur_reach;
  table.biomes.assign(1, corners.front());
  if (borders.empty()) return;

  std::array<bool, max_biomes> seen{};
  for (const std::uint8_t biome : corners) seen[biome] = true;
  for (const std::uint8_t biome : probed) seen[biome] = true;
  table.biomes.clear();
  for (std::size_t biome = 0; biome < biomes.names.size(); ++biome) {
    if (seen[biome]) table.biomes.push_back(static_cast<std::uint16_t>(biome));
  }
  table.weights.resize(table.biomes.size() * table.plane);
  const auto shares = frame.take<std::uint8_t>(std::size_t{4} * blocks.x * blocks.y);
  const auto rows = frame.take<std::uint8_t>(shares.size() - 2 * blur_reach);
  for (std::size_t i = 0; i < table.biomes.size(); ++i) {
    count_probes({blocks, corners, borders, probed}, static_cast<std::uint8_t>(table.biomes[i]),
                 shares.data());
    blur(shares.data(), 1, rows.size(), rows.data());
    blur(rows.data(), table.pitch, table.plane, &table.weights[i * table.plane]);
  }
}

void take_heavier(std::span<const float> weights, std::uint8_t place, float* HWY_RESTRICT most,
                  std::uint8_t* HWY_RESTRICT heaviest) {
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const bool heavier = weights[i] > most[i];
    heaviest[i] = heavier ? place : heaviest[i];
    most[i] = heavier ? weights[i] : most[i];
  }
}

}  // namespace
}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescape {

HWY_EXPORT(find_entries);
HWY_EXPORT(interpolate);
HWY_EXPORT(build_table);
HWY_EXPORT(take_heavier);

detail::StepBox detail::entries_round(double band, const double* x, const double* z,
                                      std::size_t count) {
  return HWY_DYNAMIC_DISPATCH(find_entries)(band, x, z, count);
}

void detail::fill_table(const Biomes& biomes, const FieldPtr& wander_x, const FieldPtr& wander_z,
                        const StepBox& entries, BiomeTable& table, Sampler& sampler) {
  HWY_DYNAMIC_DISPATCH(build_table)(biomes, wander_x, wander_z, entries, table, sampler);
}

void detail::read_table(const BiomeTable& table, double band, const double* x, const double* z,
                        std::size_t count, std::span<float* const> out) {
  HWY_DYNAMIC_DISPATCH(interpolate)(table, band, x, z, count, out);
}

void detail::keep_heavier(std::span<const float> weights, std::uint8_t place, float* most,
                          std::uint8_t* heaviest) {
  HWY_DYNAMIC_DISPATCH(take_heavier)(weights, place, most, heaviest);
}

}  // namespace tilescape
#endif
