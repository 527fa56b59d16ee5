#include "tilescape/world/chunk_builder.hpp"

#include "stopwatch.hpp"

namespace tilescape {

bool ChunkBuilder::may_have_surface(const Recipe& recipe, const Region& cells) {
  // A face needs a change of sign within one sample of its cell. Across x and z the whole halo is
  // taken, so that gathering finds the planar fields already sampled.
  const MesherTraits traits = recipe.mesher->traits();
  Region samples = traits.halo.around(cells);
  samples.min.y = cells.min.y - 1 + traits.reach;
  samples.max.y = cells.max.y + 1;
  const Interval density = sampler_.bounds(recipe.density, lattice_of(recipe.grid, samples));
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

bool ChunkBuilder::build(const Recipe& recipe, ivec3 chunk, Surface& out) {
  detail::Stopwatch watch;
  const Region cells = intersect(cells_of_chunk(chunk), recipe.region);
  const bool needed = !cells.empty() && may_have_surface(recipe, cells);
  if (needed) {
    block_.gather(recipe.density, recipe.grid, without_empty_layers(recipe, cells),
                  recipe.mesher->traits().halo, sampler_);
  }
  seconds_.sample += watch.lap();
  if (!needed) {
    out.clear();
    out.origin = cells_of_chunk(chunk).min;
    return false;
  }
  recipe.mesher->mesh(block_, out, sampler_.scratch());
  seconds_.mesh += watch.lap();
  if (!out.empty()) paint(recipe.paint, recipe.grid, block_, out, sampler_);
  seconds_.finish += watch.lap();
  return true;
}

}  // namespace tilescape
