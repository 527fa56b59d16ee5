#include "tilescape/store/block.hpp"

#include <algorithm>
#include <cassert>

#include "tilescape/field/sampler.hpp"

namespace tilescape {

Lattice lattice_of(const Grid& grid, const Region& cells) {
  return {.first = grid.centre(cells.min), .size = cells.size(), .step = grid.voxel()};
}

void Block::reset(const Region& cells, Halo halo) {
  cells_ = cells;
  sampled_ = halo.around(cells);
  const ivec3 size = sampled_.size();
  assert(!cells.empty() && std::max({size.x, size.y, size.z}) <= max_side);
  stride_ = {1, size.x * size.z, size.x};
  count_ = static_cast<unsigned>(stride_.y * size.y);
  density_.resize(count_ + max_side);
  std::fill_n(density_.data() + count_, max_side, 0.0F);
}

void Block::gather(const FieldPtr& field, const Grid& grid, const Region& cells, Halo halo,
                   Sampler& sampler) {
  reset(cells, halo);
  sampler.sample(field, lattice_of(grid, sampled_), density());
}

}  // namespace tilescape
