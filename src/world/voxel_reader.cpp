#include "tilescape/world/voxel_reader.hpp"

#include <algorithm>

namespace tilescape {
namespace {

constexpr Halo neighbours{1, 1};

Region box_round(std::span<const Cell> cells) {
  Region box{cells.front(), cells.front()};
  for (const Cell cell : cells) box = {glm::min(box.min, cell), glm::max(box.max, cell)};
  return {box.min, box.max + 1};
}

/// Whether the voxel at `at` can own no face: it and those beside and below it are whole, and there
/// is rock on it.
template <class T, class FillOf>
bool is_enclosed(const T* at, ivec3 stride, const FillOf& fill_of) {
  const auto is_whole = [&](int step) { return fill_of(at[step]) == Fill::whole; };
  return fill_of(at[stride.y]) != Fill::none && is_whole(0) && is_whole(-stride.y) && is_whole(1) &&
         is_whole(-1) && is_whole(stride.z) && is_whole(-stride.z);
}

/// `out` is one or more lists.
void repaint(std::span<const CellValue<CellEdit>> edits, const Region& box,
             std::span<const Cell> voxels, std::span<MaterialId> out, Scratch& scratch) {
  Scratch::Frame frame(scratch);
  const auto chosen = frame.take<MaterialId>(static_cast<std::size_t>(box.volume()));
  std::ranges::fill(chosen, no_material);
  for (const auto& [cell, edit] : edits) {
    if (box.contains(cell)) chosen[box.index_of(cell)] = edit.material;
  }
  for (std::size_t i = 0; i < voxels.size(); ++i) {
    const MaterialId material = chosen[box.index_of(voxels[i])];
    if (material == no_material) continue;
    for (std::size_t at = i; at < out.size(); at += voxels.size()) out[at] = material;
  }
}

}  // namespace

void list_edits(const Snapshot& world, const Region& cells, std::vector<CellValue<CellEdit>>& out) {
  out.clear();
  world.edits.for_each(cells, [&](Cell cell, const CellEdit& edit, Revision /*revision*/) {
    if (edit != CellEdit{}) out.push_back({cell, edit});
  });
}

bool paints_by_biome(const Recipe& recipe) {
  const auto is_local = [](const PaintRule& rule) { return !rule.biomes.empty(); };
  return recipe.biomes && recipe.paint.size() > 1 && std::ranges::any_of(recipe.paint, is_local);
}

void VoxelReader::fit_fills(const Recipe& recipe, const Region& cells, std::span<Fill> out) {
  fitted_.gather(recipe.density, recipe.grid, cells, recipe.mesher->traits().sampling, sampler_);
  recipe.mesher->fill(fitted_, out, sampler_.scratch());
}

void VoxelReader::read(const Snapshot& world, const Region& cells, Voxels& out) {
  const Recipe& recipe = *world.recipe;
  centres_.gather(recipe.density, recipe.grid, cells, {}, sampler_);
  out.region = cells;
  out.natural_density.assign(centres_.density().begin(), centres_.density().end());
  out.natural_fill.resize(out.natural_density.size());
  if (recipe.mesher->traits().solid_owners) {
    recipe.mesher->fill(centres_, out.natural_fill, sampler_.scratch());
  } else {
    fit_fills(recipe, cells, out.natural_fill);
  }
  out.edits.assign(out.natural_density.size(), {});
  world.edits.for_each(cells, [&](Cell cell, const CellEdit& edit, Revision /*revision*/) {
    out.edits[cells.index_of(cell)] = edit;
  });
}

void VoxelReader::find_buried(const Recipe& recipe, const Block& natural, const Region& box,
                              std::span<const Cell> voxels, std::span<bool> out) {
  if (recipe.mesher->traits().solid_owners) {
    std::ranges::transform(voxels, out.begin(), [&](Cell voxel) {
      return is_enclosed(&natural.density()[natural.index_of(voxel)], natural.stride(),
                         [](float density) { return density > 0.0F ? Fill::whole : Fill::none; });
    });
    return;
  }
  const Region cells = neighbours.around(box);
  const ivec3 size = cells.size();
  Scratch::Frame frame(sampler_.scratch());
  const auto fills = frame.take<Fill>(static_cast<std::size_t>(cells.volume()));
  fit_fills(recipe, cells, fills);
  std::ranges::transform(voxels, out.begin(), [&](Cell voxel) {
    return is_enclosed(&fills[cells.index_of(voxel)], {1, size.x * size.z, size.x},
                       [](Fill fill) { return fill; });
  });
}

void VoxelReader::materials(const Snapshot& world, std::span<const Cell> voxels,
                            std::span<MaterialId> out) {
  if (voxels.empty()) return;
  list_edits(world, box_round(voxels), edits_);
  materials(*world.recipe, edits_, nullptr, false, voxels, out);
}

void VoxelReader::materials_in(std::span<const std::uint16_t> biomes, const Snapshot& world,
                               std::span<const Cell> voxels, std::span<MaterialId> out) {
  if (voxels.empty()) return;
  list_edits(world, box_round(voxels), edits_);
  choose(*world.recipe, biomes, edits_, block_round(*world.recipe, voxels), false, voxels, out);
}

void VoxelReader::materials(const Recipe& recipe, std::span<const CellValue<CellEdit>> edits,
                            const Block* natural, bool all_bare, std::span<const Cell> voxels,
                            std::span<MaterialId> out, BiomeMaterials* by_biome) {
  BiomeMaterials& lists = by_biome != nullptr ? *by_biome : by_biome_;
  lists.biomes.clear();
  if (voxels.empty()) return;
  const Block& block = natural != nullptr ? *natural : block_round(recipe, voxels);
  if (!paints_by_biome(recipe)) {
    constexpr std::uint16_t any_biome = 0;
    return choose(recipe, {&any_biome, 1}, edits, block, all_bare, voxels, out);
  }
  // No voxel is on the block's rim, but the plan also takes in the corners of its cells' faces.
  const Region plan{glm::min(block.sampled().min + 1, block.cells().min - 1),
                    glm::max(block.sampled().max - 1, block.cells().max + 1)};
  survey(recipe, plan);
  const std::size_t count = voxels.size();
  lists.biomes = plan_.biomes;
  lists.materials.resize(lists.biomes.size() * count);
  choose(recipe, lists.biomes, edits, block, all_bare, voxels, lists.materials);
  if (lists.biomes.size() == 1) {
    std::ranges::copy(lists.materials, out.begin());
    return;
  }
  const Cell first = plan.min;
  const int pitch = plan_.footprint.size.x;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t own = plan_.heaviest[voxels[i].x - first.x + (voxels[i].z - first.z) * pitch];
    out[i] = lists.materials[own * count + i];
  }
}

const Block& VoxelReader::block_round(const Recipe& recipe, std::span<const Cell> voxels) {
  // A lone rule reads nothing.
  if (recipe.paint.size() > 1) {
    centres_.gather(recipe.density, recipe.grid, box_round(voxels), {.halo = neighbours}, sampler_);
  }
  return centres_;
}

void VoxelReader::survey(const Recipe& recipe, Region cells) {
  cells.min.y = 0;
  cells.max.y = 1;
  const Lattice footprint = lattice_of(recipe.grid, cells);
  if (footprint == plan_.footprint && weigh_alike(*recipe.biomes, plan_.source)) return;
  biome_reader_.weigh(*recipe.biomes, footprint, sampler_);
  plan_.heaviest.resize(footprint.count());
  biome_reader_.find_heaviest(plan_.heaviest, sampler_.scratch());
  plan_.biomes.assign(biome_reader_.present().begin(), biome_reader_.present().end());
  plan_.source = *recipe.biomes;
  plan_.footprint = footprint;
}

void VoxelReader::choose(const Recipe& recipe, std::span<const std::uint16_t> biomes,
                         std::span<const CellValue<CellEdit>> edits, const Block& natural,
                         bool all_bare, std::span<const Cell> voxels, std::span<MaterialId> out) {
  Scratch::Frame frame(sampler_.scratch());
  std::span<bool> buried;
  const auto has_slope = [](const PaintRule& rule) { return rule.slope.has_value(); };
  if (recipe.paint.size() > 1 && !all_bare && std::ranges::any_of(recipe.paint, has_slope)) {
    buried = frame.take<bool>(voxels.size());
    find_buried(recipe, natural, box_round(voxels), voxels, buried);
  }
  choose_materials(recipe.paint, biomes, recipe.grid, natural, voxels, buried, out, sampler_);
  const auto repaints = [](const auto& edit) { return edit.value.material != no_material; };
  if (std::ranges::any_of(edits, repaints)) {
    repaint(edits, box_round(voxels), voxels, out, sampler_.scratch());
  }
}

}  // namespace tilescape
