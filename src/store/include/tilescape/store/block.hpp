#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "tilescape/core/buffer.hpp"
#include "tilescape/field/field.hpp"
#include "tilescape/grid/grid.hpp"
#include "tilescape/store/cell_edit.hpp"
#include "tilescape/store/cell_map.hpp"

namespace tilescape {

/// How many samples a mesher reads beyond the cells that it meshes, on every axis.
struct Halo {
  int below = 0;
  int above = 0;

  [[nodiscard]] Region around(const Region& cells) const {
    return {cells.min - below, cells.max + above};
  }
};

/// What a mesher needs sampled, and where.
struct Sampling {
  Halo halo;
  /// Each cell's density is read this many cells from its centre on every axis.
  double shift = 0.0;
  /// If there are any, it reads no densities, but the ground's height at each of these (x, z)
  /// offsets, in cells, from each cell's centre.
  std::span<const dvec2> height_probes;
};

/// The centres of `cells`, moved by `shift` cells.
[[nodiscard]] Lattice lattice_of(const Grid& grid, const Region& cells, dvec3 shift = dvec3(0.0));

/// Whether a voxel was dug or placed whole.
enum class Cut : std::uint8_t { none, dug, placed };

/// What a mesher reads: dense samples of some cells, usually one chunk's, and of a halo.
class Block {
 public:
  /// The most samples on a side, halo included: the signs of a row fill one 64-bit word.
  static constexpr int max_side = 64;

  /// Makes room for the densities of `cells` and their halo, reusing memory, and leaves them for
  /// the caller to fill. `cells` must not be empty, nor pass `max_side` with the halo.
  void reset(const Region& cells, Halo halo);

  /// Resets the block and fills it. For heights, `density` must have a `ground_height`; they are
  /// kept from one chunk of a column to the next.
  void gather(const FieldPtr& density, const Grid& grid, const Region& cells,
              const Sampling& sampling, Sampler& sampler);

  /// Applies edits, which must be within `sampled()`, to the densities at the cells' centres, and
  /// notes their cuts.
  void reshape(std::span<const CellValue<CellEdit>> edits);

  /// For a mesher that applies edits after its fit: the samples stay as they are, and every voxel
  /// that an edit empties or fills is cut.
  void cut(std::span<const CellValue<CellEdit>> edits);

  /// Says that a wall will close the mesh round `walls`, which holds `cells()`. Densities and cuts
  /// outside `kept` become copies of the nearest inside, so that the surface meets the wall
  /// squarely.
  void enclose(const Region& walls, const Region& kept);

  /// The cells whose faces are wanted.
  [[nodiscard]] const Region& cells() const { return cells_; }
  /// Those and the halo.
  [[nodiscard]] const Region& sampled() const { return sampled_; }
  [[nodiscard]] const std::optional<Region>& walls() const { return walls_; }
  /// The corner of the chunk that holds the first cell. Meshes are relative to it.
  [[nodiscard]] Cell origin() const { return chunk_of(cells_.min) * chunk_size; }

  /// One density for each of `sampled()`: x fastest, then z, then y. Above 0 is solid.
  [[nodiscard]] std::span<float> density() { return {density_.data(), count_}; }
  [[nodiscard]] std::span<const float> density() const { return {density_.data(), count_}; }

  /// Empty if no voxel is cut; else one for each of `sampled()`, at `index_of`, heights or not.
  [[nodiscard]] std::span<const Cut> cuts() const { return cuts_; }
  /// After `reshape`, if there are cuts: what a density would be without them.
  [[nodiscard]] float uncut_density(std::size_t index) const {
    return cuts_[index] == Cut::none ? density_[index] : uncut_[index];
  }

  /// For one of the height probes: a height in metres for each cell of one layer of `sampled()`.
  [[nodiscard]] std::span<const float> heights(std::size_t probe) const {
    return std::span(heights_).subspan(probe * stride_.y, stride_.y);
  }
  /// The metres in one layer, for those heights.
  [[nodiscard]] double layer_height() const { return height_lattice_.step; }

  /// The distance in `density()` between neighbours along each axis.
  [[nodiscard]] ivec3 stride() const { return stride_; }

  [[nodiscard]] std::size_t index_of(Cell cell) const {
    const ivec3 terms = (cell - sampled_.min) * stride_;
    return static_cast<unsigned>(terms.x + terms.y + terms.z);
  }

 private:
  void place(const Region& cells, Halo halo);
  void set_cut(std::size_t index, bool solid);
  template <class T>
  void extend(const Region& inside, Buffer<T>& channel) const;
  void gather_heights(const FieldPtr& height, const Grid& grid, std::span<const dvec2> probes,
                      Sampler& sampler);

  Region cells_;
  Region sampled_;
  std::optional<Region> walls_;
  ivec3 stride_{0};
  std::size_t count_ = 0;
  /// Longer than `count_` by a row, so that kernels may load whole vectors at its end.
  Buffer<float> density_;

  Buffer<Cut> cuts_;
  /// Set only where there is a cut.
  Buffer<float> uncut_;

  /// Padded likewise.
  Buffer<float> heights_;
  /// What `heights_` was sampled from.
  FieldPtr height_field_;
  Lattice height_lattice_;
  std::vector<dvec2> height_probes_;
};

}  // namespace tilescape
