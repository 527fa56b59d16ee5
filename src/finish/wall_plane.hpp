#pragma once

#include <cstdint>

#include "tilescape/surface/surface.hpp"
#include "tilescape/surface/triangulate.hpp"

namespace tilescape::detail {

/// Position steps in a cell.
inline constexpr std::int64_t cell_steps = static_cast<std::int64_t>(1.0F / position_step);

/// In position steps from the lowest corner of a wall's box.
using BoxPoint = glm::vec<3, std::int64_t>;

/// One of the box's six planes. Its own axes are u and v; on an upright plane, v is y.
class WallPlane {
 public:
  WallPlane(Side plane_side, BoxPoint box_size)
      : side(plane_side),
        normal_axis(static_cast<int>(side) / 2),
        u_axis(normal_axis == 0 ? 2 : 0),
        v_axis(normal_axis == 1 ? 2 : 1),
        far(static_cast<int>(side) % 2 == 0),
        mirrored((normal_axis == 2) != far),
        level(far ? box_size[normal_axis] : 0),
        size(flatten(box_size)) {}

  [[nodiscard]] bool holds(BoxPoint point) const { return point[normal_axis] == level; }
  [[nodiscard]] PlanePoint flatten(BoxPoint point) const { return {point[u_axis], point[v_axis]}; }

  template <class T>
  [[nodiscard]] glm::vec<3, T> unflatten(glm::vec<2, T> place, T depth) const {
    if (normal_axis == 0) return {depth, place.y, place.x};
    if (normal_axis == 1) return {place.x, depth, place.y};
    return {place.x, place.y, depth};
  }
  [[nodiscard]] BoxPoint lift(PlanePoint point) const { return unflatten(point, level); }

  /// A side of a face that is counter-clockwise from outside, as one that is so in u and v.
  [[nodiscard]] Segment flatten(BoxPoint from, BoxPoint to) const {
    return mirrored ? Segment{flatten(to), flatten(from)} : Segment{flatten(from), flatten(to)};
  }

  Side side;
  int normal_axis;
  int u_axis;
  int v_axis;
  bool far;
  /// Counter-clockwise in u and v is clockwise from outside.
  bool mirrored;
  std::int64_t level;
  PlanePoint size;
};

/// Where the box lies among the voxels. With a reach of 0 its planes are their outer faces; with 1
/// they pass through the centres of the outermost, and halve them.
struct WallBox {
  Cell first_cell;
  int reach;
  BoxPoint size;

  /// From the box's corner to the centre of `first_cell`.
  [[nodiscard]] std::int64_t inset() const { return (1 - reach) * cell_steps / 2; }
  [[nodiscard]] BoxPoint centre(Cell cell) const {
    return BoxPoint(cell - first_cell) * cell_steps + inset();
  }
  /// Voxels along an axis, counting halves as whole.
  [[nodiscard]] int voxels(int axis) const {
    return static_cast<int>(size[axis] / cell_steps) + reach;
  }
  /// Where the voxel `index` along an axis starts; the box's end for the one past the last.
  [[nodiscard]] std::int64_t border(int axis, int index) const {
    return glm::clamp<std::int64_t>(index * cell_steps - reach * cell_steps / 2, 0, size[axis]);
  }
  [[nodiscard]] int voxel_at(int axis, std::int64_t place) const {
    return glm::clamp(static_cast<int>((place + reach * cell_steps / 2) / cell_steps), 0,
                      voxels(axis) - 1);
  }
};

}  // namespace tilescape::detail
