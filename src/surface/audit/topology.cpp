#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "audit/sound.hpp"
#include "audit/weld.hpp"
#include "tilescape/surface/audit.hpp"

namespace tilescape {
namespace audit {
namespace {

constexpr auto named_findings = std::to_array<NamedFinding<TopologyAudit>>({
    {"malformed_surfaces", &TopologyAudit::malformed_surfaces},
    {"hole_edges", &TopologyAudit::hole_edges},
    {"misused_edges", &TopologyAudit::misused_edges},
    {"pinched_vertices", &TopologyAudit::pinched_vertices},
    {"doubled_faces", &TopologyAudit::doubled_faces},
    {"zero_area_faces", &TopologyAudit::zero_area_faces},
    {"bad_normals", &TopologyAudit::bad_normals},
    {"mismatched_normals", &TopologyAudit::mismatched_normals},
    {"unused_vertices", &TopologyAudit::unused_vertices},
    {"off_step_positions", &TopologyAudit::off_step_positions},
});

void merge(TopologyAudit& total, const TopologyAudit& part) {
  total.vertices += part.vertices;
  total.edges += part.edges;
  total.triangles += part.triangles;
  total.faces += part.faces;
  total.rim_edges += part.rim_edges;
  total.volume += part.volume;
  for (const auto& named : named_findings) (total.*named.member).add(part.*named.member);
}

void audit_vertices(const Surface& surface, TopologyAudit& audit) {
  constexpr float tolerance = 1e-4F;
  std::vector<std::uint8_t> used(surface.positions.size());
  for (const std::uint32_t vertex : surface.indices) used[vertex] = 1;
  for (std::uint32_t vertex = 0; vertex < used.size(); ++vertex) {
    const dvec3 place = place_of(surface, vertex);
    const bool unit = std::abs(glm::length(surface.normals[vertex]) - 1.0F) <= tolerance;
    const vec3 steps = surface.positions[vertex] / position_step;
    if (!unit) audit.bad_normals.add(place);
    if (used[vertex] == 0) audit.unused_vertices.add(place);
    if (steps != vec3(ivec3(steps))) audit.off_step_positions.add(place);
  }
}

/// Volumes are measured from `datum`, a cell near the mesh, which keeps their terms small.
void audit_faces(const Surface& surface, Cell datum, TopologyAudit& audit) {
  using Steps = glm::vec<3, std::int64_t>;
  const dvec3 shift = dvec3(surface.origin) - dvec3(datum);
  for (const Face& face : surface.faces) {
    if (face.role == Role::water) continue;
    const auto steps = [&](unsigned corner) {
      return Steps(surface.positions[surface.vertex(face, corner)] / position_step);
    };
    dvec3 area(0.0);
    bool sliver = false;
    for (unsigned corner = 2; corner < face.corners; ++corner) {
      const Steps a = steps(corner - 1) - steps(0);
      const Steps b = steps(corner) - steps(0);
      const Steps cross(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
      sliver = sliver || cross == Steps(0);
      area += dvec3(cross) * (0.5 * position_step * position_step);
    }
    if (sliver || area == dvec3(0.0)) audit.zero_area_faces.add(centre_of(surface, face));
    audit.volume += glm::dot(shift + dvec3(surface.positions[surface.vertex(face, 0)]), area) / 3.0;
    audit.triangles += face.corners - 2U;
    ++audit.faces;
  }
}

/// One thread's audit of welded vertices. An edge or a face is judged at its least vertex.
class StarAuditor {
 public:
  explicit StarAuditor(const std::optional<Region>& region) : region_(region) {}

  void visit(const Star& star) {
    ++audit_.vertices;
    audit_edges_and_fans(star);
    audit_doubles(star);
    audit_normals(star);
  }

  [[nodiscard]] const TopologyAudit& audit() const { return audit_; }

 private:
  /// One bit for each of the region's six sides whose rim holds `point`.
  [[nodiscard]] unsigned rims(const Point& point) const {
    const dvec3 place = place_of(point);
    unsigned bits = 0;
    for (int axis = 0; region_ && axis < 3; ++axis) {
      if (place[axis] <= region_->min[axis]) bits |= 1U << axis;
      if (place[axis] >= region_->max[axis] - 1.0) bits |= 8U << axis;
    }
    return bits;
  }

  std::uint32_t fan_of(std::uint32_t corner) {
    while (fans_[corner] != corner) corner = fans_[corner] = fans_[fans_[corner]];
    return corner;
  }

  void audit_edge(const Point& from, std::span<const Spoke> uses) {
    ++audit_.edges;
    if (uses.size() == 2 && uses[0].outgoing != uses[1].outgoing) return;
    const dvec3 middle = (place_of(from) + place_of(uses[0].tip)) / 2.0;
    if (uses.size() > 1) {
      audit_.misused_edges.add(middle);
    } else if ((rims(from) & rims(uses[0].tip)) != 0) {
      ++audit_.rim_edges;
    } else {
      audit_.hole_edges.add(middle);
    }
  }

  void audit_edges_and_fans(const Star& star) {
    fans_.resize(star.corners.size());
    std::iota(fans_.begin(), fans_.end(), 0U);
    std::size_t fan_count = fans_.size();
    std::size_t open_edges = 0;
    star.for_each_edge([&](std::span<const Spoke> uses) {
      if (star.centre < uses[0].tip) audit_edge(star.centre, uses);
      if (uses.size() == 1) ++open_edges;
      const std::uint32_t fan = fan_of(uses[0].corner);
      for (const Spoke& use : uses.subspan(1)) {
        const std::uint32_t other = fan_of(use.corner);
        if (other != fan) --fan_count;
        fans_[other] = fan;
      }
    });
    if (fan_count == 1) return;
    const bool cut_by_rim = open_edges == 2 * fan_count && rims(star.centre) != 0;
    if (!cut_by_rim) audit_.pinched_vertices.add(place_of(star.centre));
  }

  void audit_doubles(const Star& star) {
    // Each face that starts here, as its sorted corners. Its triangles here are consecutive.
    std::size_t count = 0;
    for (std::size_t i = 0; i < star.corners.size(); ++i) {
      const Corner& corner = star.corners[i];
      if (i > 0 && corner.same_face(star.corners[i - 1])) continue;
      if (count == outlines_.size()) outlines_.emplace_back();
      if (list_corners(corner, star.centre, outlines_[count])) ++count;
    }
    if (count < 2) return;
    const std::span outlines(outlines_.data(), count);
    for (std::vector<Point>& outline : outlines) std::ranges::sort(outline);
    std::ranges::sort(outlines);
    for (std::size_t i = 1; i < count; ++i) {
      if (outlines[i] == outlines[i - 1]) audit_.doubled_faces.add(place_of(star.centre));
    }
  }

  /// Gives up, and returns false, if the face has a corner before `least`.
  static bool list_corners(const Corner& corner, const Point& least, std::vector<Point>& out) {
    out.clear();
    for (unsigned i = 0; i < corner.face().corners; ++i) {
      const Point point = point_of(*corner.surface, corner.surface->vertex(corner.face(), i));
      if (point < least) return false;
      out.push_back(point);
    }
    return true;
  }

  /// A surface may have several normals at a crease, so it need only share one with the first.
  void audit_normals(const Star& star) {
    const auto next_surface = [&](auto from) {
      return std::find_if(from, star.corners.end(),
                          [&](const Corner& corner) { return corner.surface != from->surface; });
    };
    const auto same_normal = [](const Corner& a, const Corner& b) {
      return a.surface->normals[a.vertex()] == b.surface->normals[b.vertex()];
    };
    const auto second = next_surface(star.corners.begin());
    for (auto from = second; from != star.corners.end();) {
      const auto to = next_surface(from);
      if (std::find_first_of(from, to, star.corners.begin(), second, same_normal) == to) {
        return audit_.mismatched_normals.add(place_of(star.centre));
      }
      from = to;
    }
  }

  std::optional<Region> region_;
  TopologyAudit audit_;
  /// A union-find forest over a star's corners.
  std::vector<std::uint32_t> fans_;
  std::vector<std::vector<Point>> outlines_;
};

}  // namespace
}  // namespace audit

std::vector<Fault> TopologyAudit::faults() const {
  return audit::faults_in(*this, audit::named_findings);
}

TopologyAudit audit_topology(std::span<const Surface> surfaces, const std::optional<Region>& region,
                             Executor& executor) {
  const audit::SoundSurfaces sound = audit::sound_surfaces(surfaces, executor);
  // One part for each surface, so that the volume is summed in one order.
  std::vector<TopologyAudit> parts(sound.list.size());
  executor.for_each(parts.size(), [&](std::size_t index, std::size_t /*worker*/) {
    TopologyAudit part;
    audit::audit_vertices(*sound.list[index], part);
    audit::audit_faces(*sound.list[index], sound.list.front()->origin, part);
    parts[index] = part;
  });
  std::vector auditors(executor.workers(), audit::StarAuditor(region));
  audit::for_each_star(sound.list, executor, [&](const audit::Star& star, std::size_t worker) {
    auditors[worker].visit(star);
  });

  TopologyAudit total{.malformed_surfaces = sound.malformed};
  for (const TopologyAudit& part : parts) audit::merge(total, part);
  for (const audit::StarAuditor& auditor : auditors) audit::merge(total, auditor.audit());
  return total;
}

}  // namespace tilescape
