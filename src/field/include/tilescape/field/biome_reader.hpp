#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tilescape/core/buffer.hpp"
#include "tilescape/field/biomes.hpp"
#include "tilescape/field/sampler.hpp"

namespace tilescape {
namespace detail {

/// Biomes' weights on a rectangle of the world's lattice of eighths of a band.
struct BiomeTable {
  /// In steps of that lattice.
  dvec2 first{0.0};
  ivec2 size{0};
  /// Between rows, and between one biome's weights and the next's.
  int pitch = 0;
  std::size_t plane = 0;
  /// Rising. If there is only one, there are no `weights`.
  std::vector<std::uint16_t> biomes;
  Buffer<std::uint16_t> weights;
};

}  // namespace detail

/// Weighs biomes at many points at once. It holds working memory and the weights round the latest
/// points, so keep one for each thread, and ask for neighbours together.
class BiomeReader {
 public:
  /// `biomes` must pass `validate`. The points' y is not read.
  void weigh(const Biomes& biomes, const Points& points, Sampler& sampler);

  /// Likewise for one layer of a lattice.
  void weigh(const Biomes& biomes, const Lattice& lattice, Sampler& sampler);

  /// By number, rising: the biomes with any weight at those points.
  [[nodiscard]] std::span<const std::uint16_t> present() const { return present_; }

  /// The weight of `present()[i]` at each point. `Scratch::slack` more may be read.
  [[nodiscard]] std::span<const float> weights(std::size_t i) const {
    return std::span(weights_[present_[i]]).first(count_);
  }

  /// For each point, the place in `present()` of its heaviest biome; the first, in a tie.
  void find_heaviest(std::span<std::uint8_t> out, Scratch& scratch) const;

 private:
  void weigh_some(const Biomes& biomes, const Points& points, std::size_t first, std::size_t count,
                  Sampler& sampler);
  /// The weights of a biome, which joins those present with none if it is new.
  [[nodiscard]] float* list_of(std::uint16_t biome);

  /// What `table_` was made from, but for the names themselves.
  Biomes source_;
  FieldPtr wander_x_;
  FieldPtr wander_z_;
  detail::BiomeTable table_;

  std::size_t count_ = 0;
  std::vector<std::uint16_t> present_;
  /// By number.
  std::vector<Buffer<float>> weights_;
};

/// Whether the two give the same weights because they share a map and their numbers.
[[nodiscard]] bool weigh_alike(const Biomes& a, const Biomes& b);

}  // namespace tilescape
