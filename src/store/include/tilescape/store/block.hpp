#pragma once

#include <cstddef>
#include <span>

#include "tilescape/core/buffer.hpp"
#include "tilescape/field/field.hpp"
#include "tilescape/grid/grid.hpp"

namespace tilescape {

/// How many samples a mesher reads beyond the cells that it meshes, on every axis.
struct Halo {
  int below = 0;
  int above = 0;

  [[nodiscard]] Region around(const Region& cells) const {
    return {cells.min - below, cells.max + above};
  }
};

/// The points at which `cells` are sampled.
[[nodiscard]] Lattice lattice_of(const Grid& grid, const Region& cells);

/// What a mesher reads: dense samples of some cells, usually one chunk's, and of a halo.
class Block {
 public:
  /// The most samples on a side, halo included: the signs of a row fill one 64-bit word.
  static constexpr int max_side = 64;

  /// Makes room for `cells` and their halo, reusing memory. The samples are left for the caller to
  /// fill. `cells` must not be empty, nor pass `max_side` with the halo.
  void reset(const Region& cells, Halo halo);

  /// Resets the block and fills it from a field.
  void gather(const FieldPtr& field, const Grid& grid, const Region& cells, Halo halo,
              Sampler& sampler);

  /// The cells whose faces are wanted.
  [[nodiscard]] const Region& cells() const { return cells_; }
  /// Those and the halo.
  [[nodiscard]] const Region& sampled() const { return sampled_; }
  /// The corner of the chunk that holds the first cell. Meshes are relative to it.
  [[nodiscard]] Cell origin() const { return chunk_of(cells_.min) * chunk_size; }

  /// One density for each of `sampled()`: x fastest, then z, then y. Above 0 is solid.
  [[nodiscard]] std::span<float> density() { return {density_.data(), count_}; }
  [[nodiscard]] std::span<const float> density() const { return {density_.data(), count_}; }

  /// The distance in `density()` between neighbours along each axis.
  [[nodiscard]] ivec3 stride() const { return stride_; }

  [[nodiscard]] std::size_t index_of(Cell cell) const {
    const ivec3 terms = (cell - sampled_.min) * stride_;
    return static_cast<unsigned>(terms.x + terms.y + terms.z);
  }

 private:
  Region cells_;
  Region sampled_;
  ivec3 stride_{0};
  std::size_t count_ = 0;
  /// Longer than `count_` by a row, so that kernels may load whole vectors at its end.
  Buffer<float> density_;
};

}  // namespace tilescape
