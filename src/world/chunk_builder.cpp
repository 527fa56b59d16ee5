#include "tilescape/world/chunk_builder.hpp"

#include <algorithm>

#include "stopwatch.hpp"
#include "tilescape/finish/squaring.hpp"
#include "tilescape/surface/splice.hpp"

namespace tilescape {

bool ChunkBuilder::may_have_surface(const Recipe& recipe, const Region& cells) {
  // A face needs a change of sign within one sample of its cell. Across x and z the whole halo is
  // taken, so that gathering finds the planar fields already sampled.
  const MesherTraits traits = recipe.mesher->traits();
  Region samples = traits.sampling.halo.around(cells);
  samples.min.y = cells.min.y - 1 + traits.reach;
  samples.max.y = cells.max.y + 1;
  const Interval density = voxels_.sampler().bounds(
      recipe.density, lattice_of(recipe.grid, samples, dvec3(traits.sampling.shift)));
  const bool one_sign = density.max <= 0.0F || density.min > 0.0F;
  return !one_sign;
}

Region ChunkBuilder::layers_to_mesh(const Recipe& recipe, const Region& cells) {
  // Bounds on densities say nothing of faces that are fitted to heights.
  if (!recipe.mesher->traits().sampling.height_probes.empty()) return cells;
  Region layers = cells;
  if (may_have_surface(recipe, cells)) {
    for (int step = chunk_size / 2; step > 0; step /= 2) {
      Region bottom = layers;
      bottom.max.y = layers.min.y + step;
      if (step < layers.size().y && !may_have_surface(recipe, bottom)) layers.min.y += step;
      Region top = layers;
      top.min.y = layers.max.y - step;
      if (step < layers.size().y && !may_have_surface(recipe, top)) layers.max.y -= step;
    }
  } else {
    std::swap(layers.min.y, layers.max.y);
  }
  const Region near = Halo{1, 1}.around(cells);
  for (const auto& [cell, edit] : edits_) {
    if (!edit.reshapes() || !near.contains(cell)) continue;
    layers.min.y = std::min(layers.min.y, cell.y - 1);
    layers.max.y = std::max(layers.max.y, cell.y + 2);
  }
  return intersect(layers, cells);
}

const Block& ChunkBuilder::gather(const Recipe& recipe, const Region& cells) {
  const MesherTraits traits = recipe.mesher->traits();
  natural_.gather(recipe.density, recipe.grid, cells, traits.sampling, voxels_.sampler());
  std::erase_if(edits_, [&](const auto& edit) { return !natural_.sampled().contains(edit.cell); });
  if (edits_.empty() && !recipe.wall) return natural_;
  shaped_ = natural_;
  if (traits.solid_owners) {
    shaped_.reshape(edits_);
  } else {
    shaped_.cut(edits_);
  }
  if (recipe.wall) shaped_.enclose(recipe.region, Halo{0, traits.reach}.around(recipe.region));
  return shaped_;
}

void ChunkBuilder::paint(const Recipe& recipe, const Block* natural, bool all_bare,
                         Surface& surface) {
  if (recipe.paint.empty() && edits_.empty()) return;
  const std::size_t count = surface.faces.size();
  Scratch::Frame frame(voxels_.sampler().scratch());
  const auto owners = frame.take<Cell>(count);
  const auto materials = frame.take<MaterialId>(count);
  for (std::size_t i = 0; i < count; ++i) owners[i] = surface.owner(surface.faces[i]);
  voxels_.materials(recipe, edits_, natural, all_bare, owners, materials, &painted_);
  for (std::size_t i = 0; i < count; ++i) surface.faces[i].material = materials[i];
}

void ChunkBuilder::square(const Recipe& recipe, const Block& block, Surface& surface) {
  const std::span<const Material> materials = recipe.look.materials;
  const auto is_square = [&](MaterialId material) {
    return material != no_material && materials[material].roundness < 1.0F;
  };
  const float roundness = recipe.mesher->traits().roundness;
  const bool any_square =
      (recipe.paint.empty() && is_square(0)) ||
      std::ranges::any_of(recipe.paint, is_square, &PaintRule::material) ||
      std::ranges::any_of(edits_, [&](const auto& edit) { return is_square(edit.value.material); });
  if (roundness == 0.0F || !any_square) return;
  const auto lookup = [&](std::span<const Cell> voxels, std::span<MaterialId> out) {
    voxels_.materials(recipe, edits_, &natural_, false, voxels, out);
  };
  square_corners(materials, lookup, block, roundness, surface, voxels_.sampler().scratch());
}

bool ChunkBuilder::build_cells(const Recipe& recipe, const Region& all, Surface& out) {
  detail::Stopwatch watch;
  const Sampling sampling = recipe.mesher->traits().sampling;
  const Region cells = layers_to_mesh(recipe, all);
  if (cells.empty()) {
    out.reset(chunk_of(all.min) * chunk_size, Shading::smooth);
    seconds_.sample += watch.lap();
    return false;
  }
  const Block& block = gather(recipe, cells);
  seconds_.sample += watch.lap();
  recipe.mesher->mesh(block, out, voxels_.sampler().scratch());
  seconds_.mesh += watch.lap();
  const bool from_heights = !sampling.height_probes.empty();
  if (out.empty()) return !from_heights;
  const bool at_centres = !from_heights && sampling.shift == 0.0;
  paint(recipe, at_centres ? &natural_ : nullptr, edits_.empty(), out);
  square(recipe, block, out);
  seconds_.finish += watch.lap();
  return true;
}

void ChunkBuilder::join(const Snapshot& world, const Region& chunk_cells, const Surface& base,
                        const Region& box, Surface& out) {
  detail::Stopwatch watch;
  const Cell origin = piece_.origin;
  splice(base, piece_, {box.min - origin, box.max - origin},
         world.recipe->mesher->traits().shares_vertices, out, voxels_.sampler().scratch());
  out.cells = {chunk_cells.min - origin, chunk_cells.max - origin};
  seconds_.mesh += watch.lap();
  blender_.update(world, voxels_, base, box, out);
  seconds_.finish += watch.lap();
}

bool ChunkBuilder::build(const Snapshot& world, ivec3 chunk, Surface& out) {
  const Recipe& recipe = *world.recipe;
  const Region cells = intersect(cells_of_chunk(chunk), recipe.region);
  if (cells.empty()) {
    out.reset(cells_of_chunk(chunk).min, Shading::smooth);
    return false;
  }
  const MesherTraits traits = recipe.mesher->traits();
  list_edits(world, traits.sampling.halo.around(cells), edits_);
  const bool edited = !edits_.empty();
  const bool sampled = build_cells(recipe, cells, edited ? piece_ : out);
  if (edited) {
    // Its faces go in the order that `update` gives.
    join(world, cells, {}, Halo{0, traits.reach}.around(cells), out);
  } else if (!out.empty()) {
    detail::Stopwatch watch;
    blender_.blend(world, voxels_, out, &painted_);
    seconds_.finish += watch.lap();
  }
  return sampled;
}

void ChunkBuilder::update(const Snapshot& world, ivec3 chunk, const Surface& old,
                          const Region& stale, Surface& out) {
  const Recipe& recipe = *world.recipe;
  const MesherTraits traits = recipe.mesher->traits();
  const Region cells = intersect(cells_of_chunk(chunk), recipe.region);
  const Region owners = Halo{0, traits.reach}.around(intersect(stale, cells));
  const Region sources = intersect(Halo{traits.reach, 0}.around(owners), cells);
  list_edits(world, traits.sampling.halo.around(sources), edits_);
  // After an undo, the chunk may have no edit left.
  if (edits_.empty() || sources.empty()) {
    build(world, chunk, out);
    return;
  }
  build_cells(recipe, sources, piece_);
  join(world, cells, old, owners, out);
}

void ChunkBuilder::paint_wall(const Snapshot& world, Surface& surface) {
  detail::Stopwatch watch;
  const Recipe& recipe = *world.recipe;
  list_edits(world, Halo{1, 1}.around(cells_of_chunk(chunk_of(surface.origin))), edits_);
  paint(recipe, nullptr, false, surface);
  for (Face& face : surface.faces) {
    if (face.side != Side::up && face.side != Side::down) continue;
    face.material = recipe.paint.empty() ? 0 : recipe.paint.back().material;
  }
  blender_.blend(world, voxels_, surface, &painted_);
  seconds_.finish += watch.lap();
}

bool starts_in_rock(const Snapshot& world) {
  const Cell first = world.recipe->region.min;
  Voxels voxels;
  VoxelReader{}.read(world, {first, first + 1}, voxels);
  return voxels.fill(0) == Fill::whole;
}

}  // namespace tilescape
