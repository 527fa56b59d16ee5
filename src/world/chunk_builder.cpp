#include "tilescape/world/chunk_builder.hpp"

#include "stopwatch.hpp"

namespace tilescape {

bool ChunkBuilder::may_have_surface(const Recipe& recipe, const Region& cells) {
  // A face needs a change of sign within one sample of its cell. Across x and z the whole halo is
  // taken, so that gathering finds the planar fields already sampled.
  const MesherTraits traits = recipe.mesher->traits();
  Region samples = traits.sampling.halo.around(cells);
  samples.min.y = cells.min.y - 1 + traits.reach;
  samples.max.y = cells.max.y + 1;
  const Interval density = sampler_.bounds(
      recipe.density, lattice_of(recipe.grid, samples, dvec3(traits.sampling.shift)));
  const bool one_sign = density.max <= 0.0F || density.min > 0.0F;
  return !one_sign;
}

Region ChunkBuilder::without_empty_layers(const Recipe& recipe, Region cells) {
  for (int step = chunk_size / 2; step > 0; step /= 2) {
    Region bottom = cells;
    bottom.max.y = cells.min.y + step;
    if (step < cells.size().y && !may_have_surface(recipe, bottom)) cells.min.y += step;
    Region top = cells;
    top.min.y = cells.max.y - step;
    if (step < cells.size().y && !may_have_surface(recipe, top)) cells.max.y -= step;
  }
  return cells;
}

void ChunkBuilder::gather(const Recipe& recipe, const Region& cells, const Sampling& sampling,
                          Block& block) {
  block.gather(recipe.density, recipe.grid, cells, sampling, sampler_);
  if (!recipe.wall) return;
  block.enclose(recipe.region, Halo{0, recipe.mesher->traits().reach}.around(recipe.region));
}

bool ChunkBuilder::build(const Recipe& recipe, ivec3 chunk, Surface& out) {
  detail::Stopwatch watch;
  const Sampling sampling = recipe.mesher->traits().sampling;
  const Region cells = intersect(cells_of_chunk(chunk), recipe.region);
  // Bounds on densities say nothing of faces that are fitted to heights.
  const bool from_heights = !sampling.height_probes.empty();
  const bool needed = !cells.empty() && (from_heights || may_have_surface(recipe, cells));
  if (needed)
    gather(recipe, from_heights ? cells : without_empty_layers(recipe, cells), sampling, block_);
  seconds_.sample += watch.lap();
  if (!needed) {
    out.reset(cells_of_chunk(chunk).min, Shading::smooth);
    return false;
  }
  recipe.mesher->mesh(block_, out, sampler_.scratch());
  seconds_.mesh += watch.lap();
  if (from_heights || sampling.shift != 0.0) {
    finish(recipe, out);
  } else {
    paint(recipe.paint, recipe.grid, block_, out, sampler_);
    seconds_.finish += watch.lap();
  }
  return !from_heights || !out.empty();
}

void ChunkBuilder::finish(const Recipe& recipe, Surface& surface) {
  if (surface.empty() || recipe.paint.empty()) return;
  detail::Stopwatch watch;
  auto least = surface.faces.front().owner;
  auto most = least;
  for (const Face& face : surface.faces) {
    least = glm::min(least, face.owner);
    most = glm::max(most, face.owner);
  }
  gather(recipe, {surface.origin + Cell(least), surface.origin + Cell(most) + 1}, {.halo = {1, 1}},
         owners_block_);
  paint(recipe.paint, recipe.grid, owners_block_, surface, sampler_);
  seconds_.finish += watch.lap();
}

}  // namespace tilescape
