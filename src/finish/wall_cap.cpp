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
              std::span<const Segment> nearby, int shift)
      : box_(box), plane_(plane), shift_(shift), count_(panel_at(plane.size) + 1) {
    std::vector<Binned<ivec2>::Entry> entries;
    entries.reserve(2 * nearby.size());
    for (const Segment& segment : nearby) {
      const ivec2 low = panel_at(glm::min(segment.from, segment.to) - clearance);
      const ivec2 high = panel_at(glm::max(segment.from, segment.to) + clearance);
      for (int u = low.x; u <= high.x; ++u) entries.push_back({u, {low.y, high.y + 1}});
    }
    const Binned<ivec2> touched(count_.x, entries, [](ivec2 a, ivec2 b) { return a.x < b.x; });

    for (int u = 0; u < count_.x; ++u) {
      first_.push_back(runs_.size());
      // Nothing changes between one touched panel and the next.
      int v = 0;
      const auto add_up_to = [&](int end) {
        if (v < end && solid.contains(ivec2(u, v) << shift_)) runs_.push_back({u, v, end});
      };
      for (const ivec2 range : touched[u]) {
        add_up_to(range.x);
        v = std::max(v, range.y);
      }
      add_up_to(count_.y);
    }
    first_.push_back(runs_.size());
  }

  [[nodiscard]] std::vector<Cap::Run>& runs() { return runs_; }

  [[nodiscard]] bool hold(PlanePoint point) const {
    const ivec2 panel = panel_at(point);
    const std::span<const Cap::Run> runs = runs_at(panel.x);
    const auto run = std::ranges::upper_bound(runs, panel.y, {}, &Cap::Run::end);
    return run != runs.end() && run->v <= panel.y;
  }

  /// Their border, a panel's side at a time, but for the sides that lie on the box's edges.
  [[nodiscard]] std::vector<Segment> border() const {
    std::vector<Segment> sides;
    for (const Cap::Run& run : runs_) {
      const int u = run.u;
      if (run.v > 0) sides.push_back({corner(u, run.v), corner(u + 1, run.v)});
      if (run.end < count_.y) sides.push_back({corner(u + 1, run.end), corner(u, run.end)});
      for_each_uncovered(run, u - 1,
                         [&](int v) { sides.push_back({corner(u, v + 1), corner(u, v)}); });
      for_each_uncovered(run, u + 1,
                         [&](int v) { sides.push_back({corner(u + 1, v), corner(u + 1, v + 1)}); });
    }
    return sides;
  }

 private:
  [[nodiscard]] ivec2 panel_at(PlanePoint point) const {
    return ivec2(box_.voxel_at(plane_.u_axis, point.x), box_.voxel_at(plane_.v_axis, point.y)) >>
           shift_;
  }
  [[nodiscard]] PlanePoint corner(int u, int v) const {
    return {box_.border(plane_.u_axis, u << shift_), box_.border(plane_.v_axis, v << shift_)};
  }
  [[nodiscard]] std::span<const Cap::Run> runs_at(int u) const {
    return std::span(runs_).subspan(first_[u], first_[u + 1] - first_[u]);
  }

  /// Visits each v of `run` where the panel at `u` is there and not whole.
  template <class Visit>
  void for_each_uncovered(const Cap::Run& run, int u, const Visit& visit) const {
    if (u < 0 || u == count_.x) return;
    int v = run.v;
    const std::span<const Cap::Run> beside = runs_at(u);
    auto other = std::ranges::upper_bound(beside, run.v, {}, &Cap::Run::end);
    for (; other != beside.end() && other->v < run.end; v = other++->end) {
      for (; v < other->v; ++v) visit(v);
    }
    for (; v < run.end; ++v) visit(v);
  }

  const WallBox& box_;
  const WallPlane& plane_;
  /// A panel is 2^`shift_` voxels on a side.
  int shift_;
  ivec2 count_;
  std::vector<Cap::Run> runs_;
  std::vector<std::size_t> first_;
};

void append(const Triangulation& from, Triangulation& to) {
  const auto shift = static_cast<std::uint32_t>(to.points.size());
  to.points.insert(to.points.end(), from.points.begin(), from.points.end());
  for (const auto& [a, b, c] : from.triangles)
    to.triangles.push_back({a + shift, b + shift, c + shift});
}

}  // namespace

Cap cap_plane(const WallBox& box, const WallPlane& plane, const Outline& outline) {
  const bool upright = plane.normal_axis != 1;
  const int shift = upright ? 0 : chunk_shift;
  const SolidVoxels solid(box, plane, outline.segments);
  // A large panel cannot lie along the box's edge, which has a point at every voxel.
  WholePanels panels(box, plane, solid, upright ? outline.rim : outline.segments, shift);
  const std::vector<Segment> border = panels.border();
  std::vector<Segment> band;
  band.reserve(outline.segments.size() + border.size());
  for (const Segment& segment : outline.segments) {
    if (!panels.hold((segment.from + segment.to) / std::int64_t{2})) band.push_back(segment);
  }
  for (const Segment& side : border) band.push_back({side.to, side.from});

  Cap cap{.rest = triangulate(band, (cell_steps << shift) * 3 / 2)};
  if (upright) {
    cap.squares = std::move(panels.runs());
  } else {
    append(triangulate(border, plane.size.x + plane.size.y), cap.rest);
  }
  cap.owners.reserve(cap.rest.triangles.size());
  const std::vector<PlanePoint>& points = cap.rest.points;
  for (const auto& [a, b, c] : cap.rest.triangles) {
    cap.owners.push_back(solid.nearest((points[a] + points[b] + points[c]) / std::int64_t{3}));
  }
  return cap;
}

}  // namespace tilescape::detail
