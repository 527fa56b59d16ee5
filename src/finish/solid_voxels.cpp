#include "solid_voxels.hpp"

#include <algorithm>
#include <functional>
#include <limits>

namespace tilescape::detail {

namespace {

Binned<int> changes_of(const WallBox& box, const WallPlane& plane,
                       std::span<const Segment> outline) {
  // Centres on the box's edge are moved a step inside it.
  const auto centre = [&](int axis, int voxel) {
    return std::clamp<std::int64_t>(voxel * cell_steps + box.inset(), 1, box.size[axis] - 1);
  };
  std::vector<Binned<int>::Entry> crossings;
  for (const Segment& segment : outline) {
    // From the left, so that a segment and its reverse cancel.
    const auto [from, to] =
        segment.from.x < segment.to.x ? segment : Segment{segment.to, segment.from};
    for (int u = box.voxel_at(plane.u_axis, from.x); u <= box.voxel_at(plane.u_axis, to.x); ++u) {
      const std::int64_t x = centre(plane.u_axis, u);
      if (x < from.x || x >= to.x) continue;
      const std::int64_t y = from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x);
      const int v = box.voxel_at(plane.v_axis, y);
      crossings.push_back({u, centre(plane.v_axis, v) < y ? v + 1 : v});
    }
  }
  return {box.voxels(plane.u_axis), crossings, std::less()};
}

}  // namespace

SolidVoxels::SolidVoxels(const WallBox& box, const WallPlane& plane,
                         std::span<const Segment> outline)
    : box_(box), plane_(plane), changes_(changes_of(box, plane, outline)) {}

bool SolidVoxels::contains(ivec2 voxel) const {
  if (voxel.x < 0 || voxel.x >= changes_.bins()) return false;
  const std::span<const int> column = changes_[voxel.x];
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
