#include "tilescape/finish/squaring.hpp"

#include <algorithm>
#include <bit>

namespace tilescape {
namespace {

/// Corners of a cube of samples are numbered x + 2y + 4z.
ivec3 corner_offset(int corner) {
  return {corner & 1, corner >> 1 & 1, corner >> 2};
}

/// A bit for each solid corner that has air beside it within the cube. Those own its faces.
unsigned bare_corners(const Block& block, Cell cube) {
  const float* const first = &block.density()[block.index_of(cube)];
  const ivec3 stride = block.stride();
  unsigned solid = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const ivec3 terms = corner_offset(corner) * stride;
    solid |= static_cast<unsigned>(first[terms.x + terms.y + terms.z] > 0.0F) << corner;
  }
  const auto across = [solid](unsigned near_side, int shift) {
    return (solid & near_side) << shift | (solid >> shift & near_side);
  };
  return solid & ~(across(0x55, 1) & across(0x33, 2) & across(0x0F, 4));
}

}  // namespace

void square_corners(std::span<const Material> materials, const MaterialLookup& lookup,
                    const Block& block, float roundness, Surface& surface, Scratch& scratch) {
  const std::size_t vertices = surface.positions.size();
  Scratch::Frame frame(scratch);
  const auto bare = frame.take<unsigned>(vertices);
  // Each bare voxel is listed once. For a sample, this is 0 or 1 + its place in the list.
  const auto listed = frame.take<std::uint32_t>(block.density().size());
  std::ranges::fill(listed, 0);
  const auto voxels = frame.take<Cell>(std::min(8 * vertices, listed.size()));
  const auto cube_of = [&](vec3 position) { return surface.origin + Cell(glm::floor(position)); };
  // Beyond a wall the block repeats the voxels within, and so do their materials.
  const Region kept = block.walls().value_or(block.sampled());
  const auto voxel_at = [&](Cell cube, unsigned corners) {
    return glm::clamp(cube + corner_offset(std::countr_zero(corners)), kept.min, kept.max - 1);
  };

  std::uint32_t count = 0;
  for (std::size_t i = 0; i < vertices; ++i) {
    const Cell cube = cube_of(surface.positions[i]);
    bare[i] = bare_corners(block, cube);
    for (unsigned corners = bare[i]; corners != 0; corners &= corners - 1) {
      const Cell voxel = voxel_at(cube, corners);
      if (std::uint32_t& place = listed[block.index_of(voxel)]; place == 0) {
        voxels[count] = voxel;
        place = ++count;
      }
    }
  }
  const auto made_of = frame.take<MaterialId>(count);
  lookup(voxels.first(count), made_of);

  for (std::size_t i = 0; i < vertices; ++i) {
    vec3& position = surface.positions[i];
    const Cell cube = cube_of(position);
    float part = 1.0F;
    for (unsigned corners = bare[i]; corners != 0; corners &= corners - 1) {
      const std::uint32_t place = listed[block.index_of(voxel_at(cube, corners))];
      part = std::min(part, materials[made_of[place - 1]].roundness);
    }
    if (part == 1.0F) continue;
    const vec3 centre = glm::floor(position) + 0.5F;
    const vec3 offset = (position - centre) * std::max(part, least_roundness / roundness);
    position = centre + glm::round(offset / position_step) * position_step;
  }
}

}  // namespace tilescape
