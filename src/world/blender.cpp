#include "tilescape/world/blender.hpp"

#include <algorithm>

#include "tilescape/finish/weights.hpp"

namespace tilescape {

void Blender::add_materials(const Snapshot& world, VoxelReader& voxels, Surface& surface,
                            const BiomeMaterials* painted) {
  Blend& blend = surface.blend;
  const std::size_t count = surface.faces.size();
  blend.biome_materials.resize(blend.biomes.size() * count);
  const auto keep_own = [&](std::size_t face) {
    for (std::size_t k = 0; k < blend.biomes.size(); ++k) {
      blend.biome_materials[k * count + face] = surface.faces[face].material;
    }
  };
  if (!paints_by_biome(*world.recipe)) {
    for (std::size_t i = 0; i < count; ++i) keep_own(i);
    return;
  }

  if (painted != nullptr && std::ranges::includes(painted->biomes, blend.biomes)) {
    for (std::size_t k = 0; k < blend.biomes.size(); ++k) {
      const auto list =
          std::ranges::find(painted->biomes, blend.biomes[k]) - painted->biomes.begin();
      std::copy_n(&painted->materials[list * count], count, &blend.biome_materials[k * count]);
    }
  } else {
    owners_.resize(count);
    for (std::size_t i = 0; i < count; ++i) owners_[i] = surface.owner(surface.faces[i]);
    voxels.materials_in(blend.biomes, world, owners_, blend.biome_materials);
  }
  if (surface.part != Part::wall) return;
  // A face of the wall's floor or ceiling covers many voxels, and is painted as none of them.
  for (std::size_t i = 0; i < count; ++i) {
    if (surface.faces[i].side == Side::up || surface.faces[i].side == Side::down) keep_own(i);
  }
}

void Blender::blend(const Snapshot& world, VoxelReader& voxels, Surface& surface,
                    const BiomeMaterials* painted) {
  const Recipe& recipe = *world.recipe;
  if (!recipe.biomes && recipe.look.overlays.empty()) return surface.blend.clear();
  weigh_vertices(recipe.biomes ? &*recipe.biomes : nullptr, recipe.look.overlays, recipe.grid,
                 surface.origin, surface.positions, surface.blend, voxels.biome_reader(),
                 voxels.sampler());
  if (!surface.blend.biomes.empty()) add_materials(world, voxels, surface, painted);
}

}  // namespace tilescape
