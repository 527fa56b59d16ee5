#include "tilescape/grid/grid.hpp"

namespace tilescape {

Result<Grid> Grid::square(double voxel) {
  const bool usable = voxel >= smallest_voxel && voxel <= largest_voxel;
  if (!usable) {
    return fail("a voxel of {} m cannot be used; give a size from {} to {} m", voxel,
                smallest_voxel, largest_voxel);
  }
  Grid grid;
  grid.voxel_ = voxel;
  return grid;
}

Cell Grid::cell_at(dvec3 point) const {
  constexpr double limit = cell_limit;
  return glm::clamp(glm::floor(point / scale() + 0.5), -limit, limit);
}

Cell Grid::neighbour(Cell cell, Side side) const {
  const int index = static_cast<int>(side);
  if (side != Side::none) cell[index / 2] += index % 2 == 0 ? 1 : -1;
  return cell;
}

}  // namespace tilescape
