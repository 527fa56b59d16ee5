// A cap is cut into panels: voxels on an upright plane, and squares of a chunk's size on a level
// one. Solid panels that are clear of the rim are easy, and only the band between them and the
// outline needs a general triangulation. That keeps its triangles short, too.

#include "wall_cap.hpp"

#include <algorithm>

#include "solid_voxels.hpp"

namespace tilescape::detail {
namespace {

/// Panels this near to the rim join the band, so that it has no slivers.
constexpr std::int64_t clearance = cell_steps / 4;

/// Each run of whole panels, as [first, end) along v, for each u in turn.
class WholePanels {
 public:
  WholePanels(const WallBox& box, const WallPlane& plane, const SolidVoxels& solid,
              std::span<const Segment> nearby, int voxels_in_panel)
      : box_(box), plane_(plane), scale_(voxels_in_panel) {
    const auto panel_at = [&](PlanePoint point) {
      return ivec2(box.voxel_at(plane.u_axis, point.x), box.voxel_at(plane.v_axis, point.y)) / scale_;
    };
    const ivec2 count = panel_at(plane.size) + 1;
    std::vector<Binned<ivec2>::Entry> entries;
    entries.reserve(2 * nearby.size());
    for (const Segment& segment : nearby) {
      const ivec2 low = panel_at(glm::min(segment.from, segment.to) - clearance);
      const ivec2 high = panel_at(glm::max(segment.from, segment.to) + clearance);
      for (int u = low.x; u <= high.x; ++u) entries.push_back({u, {low.y, high.y + 1}});
    }
    const Binned<ivec2> touched(count.x, entries, [](ivec2 a, ivec2 b) { return a.x < b.x; });

    for (int u = 0; u < count.x; ++u) {
      first_.push_back(runs_.size());
      // Nothing changes between one touched panel and the next.
      int v = 0;
      const auto add_up_to = [&](int end) {
        if (v < end && solid.contains(ivec2(u, v) * scale_)) runs_.push_back({u, v, end});
      };
      for (const ivec2 range : touched[u]) {
        add_up_to(range.x);
        v = std::max(v, range.y);
      }
      add_up_to(count.y);
    }
    first_.push_back(runs_.size());
  }

  [[nodiscard]] std::vector<Cap::Run>& runs() { return runs_; }

  /// The border of all the whole panels, a panel's side at a time.
  [[nodiscard]] std::vector<Segment> border() const {
    std::vector<Segment> sides;
    for (const Cap::Run& run : runs_) {
      sides.push_back({corner(run.u, run.v), corner(run.u + 1, run.v)});
      sides.push_back({corner(run.u + 1, run.end), corner(run.u, run.end)});
      for_each_uncovered(run, run.u - 1,
                         [&](int v) { sides.push_back({corner(run.u, v + 1), corner(run.u, v)}); });
      for_each_uncovered(run, run.u + 1, [&](int v) {
        sides.push_back({corner(run.u + 1, v), corner(run.u + 1, v + 1)});
      });
    }
    return sides;
  }

 private:
  [[nodiscard]] PlanePoint corner(int u, int v) const {
    return {box_.border(plane_.u_axis, u * scale_), box_.border(plane_.v_axis, v * scale_)};
  }

  /// Visits each v of `run` where the panel at `u` is not whole.
  template <class Visit>
  void for_each_uncovered(const Cap::Run& run, int u, const Visit& visit) const {
    int v = run.v;
    if (u >= 0 && u + 1 < std::ssize(first_)) {
      const auto beside = std::span(runs_).subspan(first_[u], first_[u + 1] - first_[u]);
      auto other = std::ranges::upper_bound(beside, run.v, {}, &Cap::Run::end);
      for (; other != beside.end() && other->v < run.end; v = other++->end) {
        for (; v < other->v; ++v) visit(v);
      }
    }
    for (; v < run.end; ++v) visit(v);
  }

  const WallBox& box_;
  const WallPlane& plane_;
  int scale_;
  std::vector<Cap::Run> runs_;
  std::vector<std::size_t> first_;
};

void append(const Triangulation& from, Triangulation& to) {
  const auto shift = static_cast<std::uint32_t>(to.points.size());
  to.points.insert(to.points.end(), from.points.begin(), from.points.end());
  for (const auto& [a, b, c] : from.triangles) to.triangles.push_back({a + shift, b + shift, c + shift});
}

}  // namespace

Cap cap_plane(const WallBox& box, const WallPlane& plane, const Outline& outline) {
  const bool upright = plane.normal_axis != 1;
  const SolidVoxels solid(box, plane, outline.segments);
  // A large panel cannot lie along the box's edge, which has a point at every voxel.
  WholePanels panels(box, plane, solid, upright ? outline.rim : outline.segments, upright ? 1 : chunk_size);
  const std::vector<Segment> border = panels.border();
  std::vector<Segment> band = outline.segments;
  for (const Segment& side : border) band.push_back({side.to, side.from});

  Cap cap{.rest = triangulate(band, TriangleShape::compact)};
  if (upright) {
    cap.squares = std::move(panels.runs());
  } else {
    append(triangulate(border, TriangleShape::any), cap.rest);
  }
  cap.owners.reserve(cap.rest.triangles.size());
  const std::vector<PlanePoint>& points = cap.rest.points;
  for (const auto& [a, b, c] : cap.rest.triangles) {
    cap.owners.push_back(solid.nearest((points[a] + points[b] + points[c]) / std::int64_t{3}));
  }
  return cap;
}

}  // namespace tilescape::detail
