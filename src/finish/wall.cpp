#include "tilescape/finish/wall.hpp"

#include <algorithm>
#include <bit>

#include "wall_cap.hpp"
#include "wall_outline.hpp"
#include "wall_surfaces.hpp"

namespace tilescape {
namespace {

detail::WallBox box_of(const Region& region, int reach) {
  return {region.min, reach, region.size() * detail::cell_steps};
}

}  // namespace

Result<> check_wall_size(const Region& region) {
  const auto size = region.size();
  const std::int64_t longest = std::max({size.x, size.y, size.z});
  if (longest > max_wall_length) {
    return fail("the region is {} cells long, and the limit for one with a wall is {}", longest,
                max_wall_length);
  }
  return {};
}

void Wall::add(const Surface& surface) {
  const detail::WallBox box = box_of(region_, reach_);
  const Region cells{surface.origin + surface.cells.min, surface.origin + surface.cells.max};
  const Region inner{region_.min + 1, region_.max - 1};
  if (intersect(cells, inner) == cells) return;

  const detail::BoxPoint origin = box.centre(surface.origin);
  const auto point = [&](const Face& face, unsigned corner) {
    return origin +
           detail::BoxPoint(surface.positions[surface.vertex(face, corner)] / position_step);
  };
  // A bit for each plane that a point lies on, in the order of `Side`.
  const auto planes_at = [&](detail::BoxPoint at) {
    unsigned planes = 0;
    for (int axis = 0; axis < 3; ++axis) {
      planes |= ((at[axis] == box.size[axis] ? 1U : 0U) | (at[axis] == 0 ? 2U : 0U)) << 2 * axis;
    }
    return planes;
  };
  // Only the faces of the outermost cells can reach a plane.
  const glm::uvec3 first = inner.min + reach_ - surface.origin;
  const glm::uvec3 size = glm::max(inner.max - inner.min - reach_, 0);
  for (const Face& face : surface.faces) {
    const glm::uvec3 place = glm::uvec3(ivec3(face.owner)) - first;
    if ((place.x < size.x && place.y < size.y && place.z < size.z) || face.role == Role::water)
      continue;
    detail::BoxPoint from = point(face, face.corners - 1U);
    for (unsigned corner = 0; corner < face.corners; ++corner) {
      const detail::BoxPoint to = point(face, corner);
      if (const unsigned shared = planes_at(from) & planes_at(to); shared != 0) {
        const int side = std::countr_zero(shared);
        rims_[side].push_back(
            detail::WallPlane(static_cast<Side>(side), box.size).flatten(to, from));
      }
      from = to;
    }
  }
}

std::vector<Surface> Wall::build(bool solid, Executor& executor) const {
  const detail::WallBox box = box_of(region_, reach_);
  const std::array outlines = detail::close_rims(box, rims_, solid);
  std::array<detail::Cap, 6> caps;
  executor.for_each(caps.size(), [&](std::size_t side, std::size_t /*worker*/) {
    caps[side] = detail::cap_plane(box, {static_cast<Side>(side), box.size}, outlines[side]);
  });
  return detail::wall_surfaces(box, caps, executor);
}

}  // namespace tilescape
