#include "solid_voxels.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace tilescape::detail {

SolidVoxels::SolidVoxels(const WallBox& box, const WallPlane& plane,
                         std::span<const Segment> outline)
    : box_(box), plane_(plane), first_(box.voxels(plane.u_axis) + 1) {
  // Centres on the box's edge are moved a step inside it.
  const auto centre = [&](int axis, int voxel) {
    return std::clamp<std::int64_t>(voxel * cell_steps + box.inset(), 1, box.size[axis] - 1);
  };
  std::vector<ivec2> crossings;
  for (const Segment& segment : outline) {
    // From the left, so that a segment and its reverse cancel.
    const auto [from, to] = segment.from.x < segment.to.x ? segment : Segment{segment.to, segment.from};
    for (int u = box.voxel_at(plane.u_axis, from.x); u <= box.voxel_at(plane.u_axis, to.x); ++u) {
      const std::int64_t x = centre(plane.u_axis, u);
      if (x < from.x || x >= to.x) continue;
      const std::int64_t y = from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x);
      const int v = box.voxel_at(plane.v_axis, y);
      crossings.emplace_back(u, centre(plane.v_axis, v) < y ? v + 1 : v);
      ++first_[u];
    }
  }
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  changes_.resize(crossings.size());
  for (const ivec2 crossing : crossings) changes_[--first_[crossing.x]] = crossing.y;
  for (std::size_t u = 0; u + 1 < first_.size(); ++u) {
    std::sort(changes_.data() + first_[u], changes_.data() + first_[u + 1]);
  }
}

bool SolidVoxels::contains(ivec2 voxel) const {
  if (voxel.x < 0 || voxel.x + 1 >= std::ssize(first_)) return false;
  const std::span<const int> column = std::span(changes_).subspan(first_[voxel.x], first_[voxel.x + 1] - first_[voxel.x]);
  return (std::ranges::upper_bound(column, voxel.y) - column.begin()) % 2 == 1;
}

ivec2 SolidVoxels::nearest(PlanePoint point) const {
  const ivec2 holder(box_.voxel_at(plane_.u_axis, point.x), box_.voxel_at(plane_.v_axis, point.y));
  if (contains(holder)) return holder;
  ivec2 best = holder;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (int i = 0; i < 9; ++i) {
    const ivec2 voxel = holder + ivec2(i % 3 - 1, i / 3 - 1);
    const PlanePoint offset = PlanePoint(voxel) * cell_steps + box_.inset() - point;
    const std::int64_t distance = offset.x * offset.x + offset.y * offset.y;
    if (distance >= least || !contains(voxel)) continue;
    best = voxel;
    least = distance;
  }
  return best;
}

}  // namespace tilescape::detail
