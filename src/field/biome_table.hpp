#pragma once

#include "tilescape/field/biome_reader.hpp"

namespace tilescape::detail {

/// A table's entries in the width of one band.
inline constexpr double steps_in_band = 8.0;

/// A weight of 1: an entry's four probes, times the sum of the blur along each axis.
inline constexpr float whole_entry = 4 * 16 * 16;

/// A box of places in steps of the tables' lattice.
struct StepBox {
  dvec2 min;
  dvec2 max;
};

/// The entries that `count` points read, of which there must be some.
[[nodiscard]] StepBox entries_round(double band, const double* x, const double* z,
                                    std::size_t count);

/// Makes `table` hold at least `entries`. The two fields, which may be null, move each place by up
/// to `biomes.wander` times their values.
void fill_table(const Biomes& biomes, const FieldPtr& wander_x, const FieldPtr& wander_z,
                const StepBox& entries, BiomeTable& table, Sampler& sampler);

/// Interpolates each of a table's biomes at `count` points within it, into `out[i]` for the
/// `i`th. It may write a whole vector past the end.
void read_table(const BiomeTable& table, double band, const double* x, const double* z,
                std::size_t count, std::span<float* const> out);

/// Where `weights` are above `most`, raises that to them and sets `heaviest` to `place`.
/// It works in whole vectors.
void keep_heavier(std::span<const float> weights, std::uint8_t place, float* most,
                  std::int32_t* heaviest);

}  // namespace tilescape::detail
