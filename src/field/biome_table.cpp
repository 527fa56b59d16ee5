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
#include <bit>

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

/// Follows each entry of two biomes with the one to its south, so that all that a point needs of
/// both is one load.
void interleave(const std::uint16_t* HWY_RESTRICT one, const std::uint16_t* HWY_RESTRICT other,
                std::size_t pitch, std::size_t count, std::uint16_t* HWY_RESTRICT out) {
  for (std::size_t i = 0; i < count; ++i) {
    out[4 * i] = one[i];
    out[4 * i + 1] = one[i + pitch];
    out[4 * i + 2] = other[i];
    out[4 * i + 3] = other[i + pitch];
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
  const int paired = table.pitch * (table.size.y - 1) - 2 * blur_reach;
  table.plane = std::size_t{4} * paired;
  table.biomes.assign(1, corners.front());
  if (borders.empty()) return;

  std::array<bool, max_biomes> seen{};
  for (const std::uint8_t biome : corners) seen[biome] = true;
  for (const std::uint8_t biome : probed) seen[biome] = true;
  table.biomes.clear();
  for (std::size_t biome = 0; biome < biomes.names.size(); ++biome) {
    if (seen[biome]) table.biomes.push_back(static_cast<std::uint16_t>(biome));
  }
  table.weights.resize(hwy::DivCeil(table.biomes.size(), 2) * table.plane);
  const auto shares = frame.take<std::uint8_t>(std::size_t{4} * blocks.x * blocks.y);
  const auto rows = frame.take<std::uint8_t>(shares.size() - 2 * blur_reach);
  const std::size_t count = paired + table.pitch;
  const std::array blurred{frame.take<std::uint16_t>(count).data(),
                           frame.take<std::uint16_t>(count).data()};
  for (std::size_t i = 0; i < table.biomes.size(); ++i) {
    count_probes({blocks, corners, borders, probed}, static_cast<std::uint8_t>(table.biomes[i]),
                 shares.data());
    blur(shares.data(), 1, rows.size(), rows.data());
    blur(rows.data(), table.pitch, count, blurred[i % 2]);
    if (i % 2 == 0 && i + 1 < table.biomes.size()) continue;
    interleave(blurred[0], blurred[i % 2], table.pitch, paired,
               &table.weights[i / 2 * table.plane]);
  }
}

}  // namespace
}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescape {

HWY_EXPORT(build_table);

void detail::fill_table(const Biomes& biomes, const FieldPtr& wander_x, const FieldPtr& wander_z,
                        const StepBox& entries, BiomeTable& table, Sampler& sampler) {
  HWY_DYNAMIC_DISPATCH(build_table)(biomes, wander_x, wander_z, entries, table, sampler);
}

}  // namespace tilescape
#endif
