#include "tilescape/store/block.hpp"

#include <algorithm>
#include <cassert>

#include "tilescape/field/sampler.hpp"

namespace tilescape {

Lattice lattice_of(const Grid& grid, const Region& cells, dvec3 shift) {
  return {.first = grid.centre(cells.min) + shift, .size = cells.size(), .step = grid.voxel()};
}

void Block::place(const Region& cells, Halo halo) {
  cells_ = cells;
  sampled_ = halo.around(cells);
  walls_.reset();
  cuts_.clear();
  uncut_.clear();
  const ivec3 size = sampled_.size();
  assert(!cells.empty() && std::max({size.x, size.y, size.z}) <= max_side);
  stride_ = {1, size.x * size.z, size.x};
  count_ = 0;
}

void Block::reset(const Region& cells, Halo halo) {
  place(cells, halo);
  count_ = static_cast<std::size_t>(stride_.y * sampled_.size().y);
  density_.resize(count_ + max_side);
  std::fill_n(density_.data() + count_, max_side, 0.0F);
}

void Block::gather(const FieldPtr& density, const Grid& grid, const Region& cells,
                   const Sampling& sampling, Sampler& sampler) {
  if (sampling.height_probes.empty()) {
    reset(cells, sampling.halo);
    sampler.sample(density, lattice_of(grid, sampled_, dvec3(sampling.shift)), this->density());
  } else {
    place(cells, sampling.halo);
    gather_heights(density->ground_height(), grid, sampling.height_probes, sampler);
  }
}

void Block::gather_heights(const FieldPtr& height, const Grid& grid, std::span<const dvec2> probes,
                           Sampler& sampler) {
  assert(height != nullptr);
  const Region plan{{sampled_.min.x, 0, sampled_.min.z}, {sampled_.max.x, 1, sampled_.max.z}};
  const Lattice centres = lattice_of(grid, plan);
  if (height == height_field_ && centres == height_lattice_ &&
      std::ranges::equal(probes, height_probes_)) {
    return;
  }
  height_field_ = nullptr;
  heights_.assign(probes.size() * centres.count() + max_side, 0.0F);
  for (std::size_t i = 0; i < probes.size(); ++i) {
    sampler.sample(height, lattice_of(grid, plan, {probes[i].x, 0.0, probes[i].y}),
                   std::span(heights_).subspan(i * centres.count(), centres.count()));
  }
  height_field_ = height;
  height_lattice_ = centres;
  height_probes_.assign(probes.begin(), probes.end());
}

void Block::set_cut(std::size_t index, bool solid) {
  if (cuts_.empty()) cuts_.assign(stride_.y * sampled_.size().y, Cut::none);
  cuts_[index] = solid ? Cut::placed : Cut::dug;
}

void Block::reshape(std::span<const CellValue<CellEdit>> edits) {
  uncut_.resize(count_);
  for (const auto& [cell, edit] : edits) {
    if (!edit.reshapes()) continue;
    const std::size_t index = index_of(cell);
    uncut_[index] = edit.limited(density_[index]);
    density_[index] = edit.density(density_[index]);
    if (edit.cut != 0.0F) set_cut(index, edit.cut > 0.0F);
  }
}

void Block::cut(std::span<const CellValue<CellEdit>> edits) {
  for (const auto& [cell, edit] : edits) {
    const Fill fill = edit.fill(Fill::part);
    if (fill != Fill::part) set_cut(index_of(cell), fill == Fill::whole);
  }
}

template <class T>
void Block::extend(const Region& inside, Buffer<T>& channel) const {
  const int first = inside.min.x - sampled_.min.x;
  const int end = inside.max.x - sampled_.min.x;
  for (Cell row = sampled_.min; row.y < sampled_.max.y; ++row.y) {
    for (row.z = sampled_.min.z; row.z < sampled_.max.z; ++row.z) {
      T* const to = &channel[index_of(row)];
      const T* const from = &channel[index_of(glm::clamp(row, inside.min, inside.max - 1))];
      if (from != to + first) std::copy_n(from, end - first, to + first);
      std::fill(to, to + first, to[first]);
      std::fill(to + end, to + stride_.z, to[end - 1]);
    }
  }
}

void Block::enclose(const Region& walls, const Region& kept) {
  walls_ = walls;
  const Region inside = intersect(kept, sampled_);
  if (inside == sampled_) return;
  if (count_ != 0) extend(inside, density_);
  if (!cuts_.empty()) extend(inside, cuts_);
  if (!cuts_.empty() && !uncut_.empty()) extend(inside, uncut_);
}

}  // namespace tilescape
