#include <algorithm>
#include <cmath>

#include "biome_table.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "biome_lookup.cpp"
#include <hwy/foreach_target.h>

#include "tilescape/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {
namespace {

using detail::BiomeTable;
using detail::StepBox;
using detail::whole_entry;

constexpr int fraction_bits = 12;
/// Steps from the origin; beyond, a fraction would have fewer bits.
constexpr double furthest = 0x1p38;

/// A place in steps, where entries lie on whole numbers.
HWY_INLINE Doubles to_steps(Doubles metres, double band) {
  return metres * splat(detail::steps_in_band / band) - splat(0.5);
}

/// The least and greatest entry that is read along one axis.
dvec2 entries_along(double band, const double* metres, std::size_t count) {
  Doubles least = splat(metres[0]);
  Doubles most = least;
  const auto take = [&](const double* from) HWY_ATTR {
    const Doubles low = load(from);
    const Doubles high = load(from + lanes / 2);
    least = hn::Min(least, hn::Min(low, high));
    most = hn::Max(most, hn::Max(low, high));
  };
  std::size_t i = 0;
  for (; i + lanes <= count; i += lanes) take(metres + i);
  if (i < count) take(PaddedTail<double>(metres + i, count - i).values);
  const double first = hn::GetLane(hn::MinOfLanes(DoubleTag{}, to_steps(least, band)));
  const double last = hn::GetLane(hn::MaxOfLanes(DoubleTag{}, to_steps(most, band)));
  const auto entry_at = [](double steps) {
    return std::floor(steps > -furthest ? std::min(steps, furthest) : -furthest);
  };
  // The fraction may round up to the next entry.
  return {std::min(entry_at(first), entry_at(last)), entry_at(last + 0x1p-12) + 1};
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
  constexpr std::size_t batch = 256;
  std::uint32_t entries[batch];
  float along_x[batch];
  float along_z[batch];
  // Only a point that is past `furthest`, or not a number, would read beyond this.
  const hn::RebindToUnsigned<IntTag> words;
  const auto last = hn::Set(words, static_cast<std::uint32_t>(table.plane / 4 - 2));
  const int pitch = table.pitch;
  const dvec2 corner = table.first;
  const auto fraction = [](Ints place) HWY_ATTR {
    return to_floats(place & splat((1 << fraction_bits) - 1)) * splat(1.0F / (1 << fraction_bits));
  };
  const auto locate = [&](const double* from_x, const double* from_z, std::size_t i) HWY_ATTR {
    const Ints column = place_in_table(from_x, band, corner.x);
    const Ints row = place_in_table(from_z, band, corner.y);
    const Ints entry =
        shift_right<fraction_bits>(row) * splat(pitch) + shift_right<fraction_bits>(column);
    hn::StoreU(hn::Min(hn::BitCast(words, entry), last), words, entries + i);
    store(fraction(column), along_x + i);
    store(fraction(row), along_z + i);
  };
  const auto mix = [&](Floats west, Floats east, std::size_t i) HWY_ATTR {
    const auto in_column = [&](Floats word) HWY_ATTR {
      const Ints pair = hn::BitCast(IntTag{}, word);
      const Floats north = to_floats(pair & splat(0xFFFF));
      return north + (to_floats(shift_right<16>(pair)) - north) * load(along_z + i);
    };
    const Floats near = in_column(west);
    return (near + (in_column(east) - near) * load(along_x + i)) * splat(1.0F / whole_entry);
  };
  for (std::size_t first = 0; first < count; first += batch) {
    const std::size_t size = std::min(batch, count - first);
    const std::size_t whole = size / lanes * lanes;
    for (std::size_t i = 0; i < whole; i += lanes) locate(x + first + i, z + first + i, i);
    if (whole < size) {
      locate(PaddedTail<double>(x + first + whole, size - whole).values,
             PaddedTail<double>(z + first + whole, size - whole).values, whole);
    }
    for (std::size_t k = 0; k < out.size(); k += 2) {
      const auto* const plane = reinterpret_cast<const float*>(&table.weights[k / 2 * table.plane]);
      float* const one = out[k] + first;
      float* const other = k + 1 < out.size() ? out[k + 1] + first : nullptr;
      for (std::size_t i = 0; i < size; i += lanes) {
        const Floats4 words_read = transpose(load_records(
            [&](std::size_t lane) { return plane + 2 * std::size_t{entries[i + lane]}; }));
        store(mix(words_read.x, words_read.z, i), one + i);
        if (other != nullptr) store(mix(words_read.y, words_read.w, i), other + i);
      }
    }
  }
}

void take_heavier(std::span<const float> weights, std::uint8_t place, float* most,
                  std::int32_t* heaviest) {
  for (std::size_t i = 0; i < weights.size(); i += lanes) {
    const Floats weight = load(&weights[i]);
    const IntMask heavier = hn::RebindMask(IntTag{}, weight > load(most + i));
    store(hn::IfThenElse(heavier, splat(int{place}), load(heaviest + i)), heaviest + i);
    store(greater(weight, load(most + i)), most + i);
  }
}

}  // namespace
}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescape {

HWY_EXPORT(find_entries);
HWY_EXPORT(interpolate);
HWY_EXPORT(take_heavier);

detail::StepBox detail::entries_round(double band, const double* x, const double* z,
                                      std::size_t count) {
  return HWY_DYNAMIC_DISPATCH(find_entries)(band, x, z, count);
}

void detail::read_table(const BiomeTable& table, double band, const double* x, const double* z,
                        std::size_t count, std::span<float* const> out) {
  HWY_DYNAMIC_DISPATCH(interpolate)(table, band, x, z, count, out);
}

void detail::keep_heavier(std::span<const float> weights, std::uint8_t place, float* most,
                          std::int32_t* heaviest) {
  HWY_DYNAMIC_DISPATCH(take_heavier)(weights, place, most, heaviest);
}

}  // namespace tilescape
#endif
