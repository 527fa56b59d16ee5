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
  const Region chunk = cells_of_chunk(chunk_of(surface.origin));
  if (intersect(chunk, {region_.min + 1, region_.max - 1}) == chunk) return;

  // For each vertex, a bit for each plane that it lies on.
  const detail::BoxPoint origin = box.centre(surface.origin);
  const vec3 near = vec3(-origin) * position_step;
  const vec3 far = vec3(box.size - origin) * position_step;
  planes_.resize(surface.positions.size());
  std::ranges::transform(surface.positions, planes_.begin(), [=](vec3 at) {
    const auto bit = [](bool on, Side side) { return static_cast<int>(on) << static_cast<int>(side); };
    return static_cast<std::uint8_t>(bit(at.x == far.x, Side::east) | bit(at.x == near.x, Side::west) |
                                     bit(at.y == far.y, Side::up) | bit(at.y == near.y, Side::down) |
                                     bit(at.z == far.z, Side::south) | bit(at.z == near.z, Side::north));
  });

  const auto point = [&](std::uint32_t vertex) {
    return origin + detail::BoxPoint(surface.positions[vertex] / position_step);
  };
  for (const Face& face : surface.faces) {
    if (face.role == Role::water) continue;
    std::uint32_t from = surface.vertex(face, face.corners - 1U);
    for (unsigned corner = 0; corner < face.corners; ++corner) {
      const std::uint32_t to = surface.vertex(face, corner);
      if (const unsigned shared = planes_[from] & planes_[to]; shared != 0) {
        const int side = std::countr_zero(shared);
        rims_[side].push_back(detail::WallPlane(static_cast<Side>(side), box.size).flatten(point(to), point(from)));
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
