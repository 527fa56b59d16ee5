#include "describe.hpp"

namespace tilescape::detail {
namespace {

/// Whether a face lies in the top of its owner's cube.
bool on_top(const Surface& surface, const Face& face) {
  const float top = static_cast<float>(face.owner.y) + 0.5F;
  for (unsigned corner = 0; corner < face.corners; ++corner) {
    if (surface.positions[surface.vertex(face, corner)].y < top) return false;
  }
  return true;
}

/// For a face whose corners are crossings of the lattice's edges: the step from its owner along the
/// crossed edge that is nearest to `point`. The face itself may have no corner on such an edge, but
/// another of its loop has, and those are next to it in the list.
ivec3 step_to_air(const Surface& surface, std::size_t index, vec3 point) {
  constexpr std::size_t most_in_loop = 5;
  const auto owner = surface.faces[index].owner;
  ivec3 step(0);
  float nearest = std::numeric_limits<float>::infinity();
  const std::size_t end = std::min(index + most_in_loop, surface.faces.size());
  for (std::size_t i = index - std::min(index, most_in_loop - 1); i < end; ++i) {
    const Face& face = surface.faces[i];
    if (face.owner != owner) continue;
    for (unsigned corner = 0; corner < face.corners; ++corner) {
      const vec3 position = surface.positions[surface.vertex(face, corner)];
      const ivec3 towards(glm::sign(position - vec3(owner)));
      const ivec3 axes = glm::abs(towards);
      const float distance = glm::dot(position - point, position - point);
      if (axes.x + axes.y + axes.z != 1 || distance >= nearest) continue;
      nearest = distance;
      step = towards;
    }
  }
  return step;
}

Cell cell_to_fill(const Grid& grid, const Surface& surface, std::size_t index, dvec3 point) {
  const Face& face = surface.faces[index];
  const Cell owner = surface.owner(face);
  if (face.side == Side::none && surface.shading == Shading::smooth) {
    return owner + step_to_air(surface, index, point / grid.scale() - grid.centre(surface.origin));
  }
  const bool fragment =
      surface.shading == Shading::sliced && face.role == Role::surface && face.side == Side::up;
  // Such a voxel is part air. Filling the one above would leave a cube afloat.
  if (fragment && !on_top(surface, face)) return owner;
  return grid.neighbour(owner, face.side);
}

}  // namespace

Hit describe(const Grid& grid, const Candidate& candidate, dvec3 point, dvec3 normal,
             double distance) {
  const Surface& surface = *candidate.indexed->surface;
  const Face& face = surface.faces[candidate.face];
  return {.point = point,
          .normal = normal,
          .distance = distance,
          .face = candidate.indexed->ref(candidate.face),
          .owner = surface.owner(face),
          .place = cell_to_fill(grid, surface, candidate.face, point),
          .material = face.material,
          .role = face.role};
}

}  // namespace tilescape::detail
