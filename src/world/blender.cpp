#include "tilescape/world/blender.hpp"

#include <algorithm>

#include "tilescape/finish/weights.hpp"

namespace tilescape {
namespace {

/// Gives the surface its weights. Returns whether its faces need a material for each biome.
bool weigh(const Recipe& recipe, VoxelReader& voxels, Surface& surface) {
  if (!recipe.biomes && recipe.look.overlays.empty()) {
    surface.blend.clear();
    return false;
  }
  weigh_vertices(recipe.biomes ? &*recipe.biomes : nullptr, recipe.look.overlays, recipe.grid,
                 surface.origin, surface.positions, surface.blend, voxels.biome_reader(),
                 voxels.sampler());
  return !surface.blend.biomes.empty();
}

}  // namespace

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
  if (weigh(*world.recipe, voxels, surface)) add_materials(world, voxels, surface, painted);
}

void Blender::update(const Snapshot& world, VoxelReader& voxels, const Surface& old,
                     const Region& changed, Surface& surface) {
  if (!weigh(*world.recipe, voxels, surface)) return;
  Blend& blend = surface.blend;
  if (old.blend.biomes != blend.biomes || !paints_by_biome(*world.recipe)) {
    return add_materials(world, voxels, surface, nullptr);
  }
  Scratch::Frame frame(voxels.sampler().scratch());
  const Region owners{Cell(0), Cell(chunk_size + 1)};
  const auto old_face_of = frame.take<std::size_t>(static_cast<std::size_t>(owners.volume()));
  for (std::size_t i = 0; i < old.faces.size(); ++i) {
    old_face_of[owners.index_of(old.faces[i].owner)] = i;
  }
  owners_.clear();
  for (const Face& face : surface.faces) {
    if (changed.contains(surface.owner(face))) owners_.push_back(surface.owner(face));
  }
  const auto fresh = frame.take<MaterialId>(blend.biomes.size() * owners_.size());
  voxels.materials_in(blend.biomes, world, owners_, fresh);

  const std::size_t count = surface.faces.size();
  blend.biome_materials.resize(blend.biomes.size() * count);
  for (std::size_t i = 0, next_fresh = 0; i < count; ++i) {
    const Face& face = surface.faces[i];
    const bool is_fresh = changed.contains(surface.owner(face));
    const MaterialId* const from =
        is_fresh ? &fresh[next_fresh++]
                 : &old.blend.biome_materials[old_face_of[owners.index_of(face.owner)]];
    const std::size_t list = is_fresh ? owners_.size() : old.faces.size();
    for (std::size_t k = 0; k < blend.biomes.size(); ++k) {
      blend.biome_materials[k * count + i] = from[k * list];
    }
  }
}

}  // namespace tilescape
