#pragma once

#include <span>
#include <vector>

#include "tilescape/field/biome_reader.hpp"
#include "tilescape/world/snapshot.hpp"

namespace tilescape {

/// A box of voxels as the recipe makes them, and their edits. Each array is in `LayerOrder`.
struct Voxels {
  Region region;
  /// At their centres.
  std::vector<float> natural_density;
  std::vector<Fill> natural_fill;
  std::vector<CellEdit> edits;

  [[nodiscard]] Fill fill(std::size_t i) const { return edits[i].fill(natural_fill[i]); }
  [[nodiscard]] float uncut_density(std::size_t i) const {
    return edits[i].limited(natural_density[i]);
  }
};

/// What some voxels would be made of in each of the biomes near them.
struct BiomeMaterials {
  /// By number, rising. Empty if the paint is the same in all biomes.
  std::vector<std::uint16_t> biomes;
  /// One whole list after another.
  Buffer<MaterialId> materials;
};

/// The one authority on what a voxel is, for meshes and edits alike. A voxel's material comes from
/// its edit or else from the unedited terrain, so digging beside it never changes it. Its
/// biome is the heaviest at its centre.
/// It holds working memory, so keep one for each thread.
class VoxelReader {
 public:
  /// The most cells along a side of the box round the voxels of one call.
  static constexpr int max_side = Block::max_side - 10;

  void read(const Snapshot& world, const Region& cells, Voxels& out);

  /// What each of `voxels` is made of, were it solid.
  void materials(const Snapshot& world, std::span<const Cell> voxels, std::span<MaterialId> out);

  /// Likewise, for a caller that has the `edits` of a box round `voxels`, and may have a block of
  /// the unedited densities there. `all_bare` promises that none was buried before those edits.
  /// `by_biome`, if given, takes the lists that `out` was picked from.
  void materials(const Recipe& recipe, std::span<const CellValue<CellEdit>> edits,
                 const Block* natural, bool all_bare, std::span<const Cell> voxels,
                 std::span<MaterialId> out, BiomeMaterials* by_biome = nullptr);

  /// What they would be made of in each of `biomes`, one whole list after another.
  void materials_in(std::span<const std::uint16_t> biomes, const Snapshot& world,
                    std::span<const Cell> voxels, std::span<MaterialId> out);

  [[nodiscard]] Sampler& sampler() { return sampler_; }
  [[nodiscard]] BiomeReader& biome_reader() { return biome_reader_; }

 private:
  /// The biome of each column of a footprint, which a column of chunks shares.
  struct Plan {
    Biomes source;
    Lattice footprint;
    /// Those with any weight there, and each column's place in that list.
    std::vector<std::uint16_t> biomes;
    Buffer<std::uint8_t> heaviest;
  };

  [[nodiscard]] const Block& block_round(const Recipe& recipe, std::span<const Cell> voxels);
  void survey(const Recipe& recipe, Region cells);
  void choose(const Recipe& recipe, std::span<const std::uint16_t> biomes,
              std::span<const CellValue<CellEdit>> edits, const Block& natural, bool all_bare,
              std::span<const Cell> voxels, std::span<MaterialId> out);
  void fit_fills(const Recipe& recipe, const Region& cells, std::span<Fill> out);
  void find_buried(const Recipe& recipe, const Block& natural, const Region& box,
                   std::span<const Cell> voxels, std::span<bool> out);

  Sampler sampler_;
  Block centres_;
  Block fitted_;
  std::vector<CellValue<CellEdit>> edits_;
  BiomeReader biome_reader_;
  Plan plan_;
  BiomeMaterials by_biome_;
};

/// Whether any voxel's material can depend on its biome.
[[nodiscard]] bool paints_by_biome(const Recipe& recipe);

/// Replaces the contents of `out` with the edits in `cells`.
void list_edits(const Snapshot& world, const Region& cells, std::vector<CellValue<CellEdit>>& out);

}  // namespace tilescape
