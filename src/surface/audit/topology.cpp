#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

#include "audit/forest.hpp"
#include "audit/sound.hpp"
#include "audit/weld.hpp"
#include "tilescape/surface/audit.hpp"

namespace tilescape {
namespace audit {
namespace {

constexpr auto named_findings = std::to_array<NamedFinding<TopologyAudit>>({
    {"malformed_surfaces", &TopologyAudit::malformed_surfaces},
    {"hole_edges", &TopologyAudit::hole_edges},
    {"touching_edges", &TopologyAudit::touching_edges},
    {"misused_edges", &TopologyAudit::misused_edges},
    {"touching_vertices", &TopologyAudit::touching_vertices},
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
  constexpr float unit_tolerance = 1e-4F;
  std::vector<std::uint8_t> used(surface.positions.size());
  for (const std::uint32_t vertex : surface.indices) used[vertex] = 1;
  for (std::uint32_t vertex = 0; vertex < used.size(); ++vertex) {
    const dvec3 place = place_of(surface, vertex);
    const bool unit = std::abs(glm::length(surface.normals[vertex]) - 1.0F) <= unit_tolerance;
    const vec3 steps = surface.positions[vertex] / position_step;
    if (!unit) audit.bad_normals.add(place);
    if (used[vertex] == 0) audit.unused_vertices.add(place);
    if (steps != glm::floor(steps)) audit.off_step_positions.add(place);
  }
}

/// a b - c d, which is 0 only if it is exactly so. Wrapping arithmetic gives a small result
/// exactly, however large the products.
double determinant(std::int64_t a, std::int64_t b, std::int64_t c, std::int64_t d) {
  const auto real = [](std::int64_t value) { return static_cast<double>(value); };
  const auto bits = [](std::int64_t value) { return static_cast<std::uint64_t>(value); };
  const double rounded = real(a) * real(b) - real(c) * real(d);
  if (std::abs(rounded) > 0x1p62) return rounded;
  return real(static_cast<std::int64_t>(bits(a) * bits(b) - bits(c) * bits(d)));
}

/// Volumes are measured from `datum`, a cell near the mesh, which keeps their terms small.
void audit_faces(const Surface& surface, Cell datum, TopologyAudit& audit) {
  const dvec3 shift = dvec3(surface.origin) - dvec3(datum);
  for (const Face& face : surface.faces) {
    if (face.role == Role::water) continue;
    const auto steps = [&](unsigned corner) {
      return steps_of(surface.positions[surface.vertex(face, corner)]);
    };
    dvec3 area(0.0);
    bool sliver = false;
    for (unsigned corner = 2; corner < face.corners; ++corner) {
      const Steps a = steps(corner - 1) - steps(0);
      const Steps b = steps(corner) - steps(0);
      const dvec3 cross(determinant(a.y, b.z, a.z, b.y), determinant(a.z, b.x, a.x, b.z),
                        determinant(a.x, b.y, a.y, b.x));
      sliver = sliver || cross == dvec3(0.0);
      area += cross * (0.5 * position_step * position_step);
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
  StarAuditor(const std::optional<Region>& region, int reach) : region_(region), reach_(reach) {}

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
      if (place[axis] >= region_->max[axis] - 1.0 + reach_) bits |= 8U << axis;
    }
    return bits;
  }

  void audit_edge(const Point& from, std::span<const Spoke> uses) {
    ++audit_.edges;
    if (uses.size() == 2 && uses[0].outgoing != uses[1].outgoing) return;
    const dvec3 middle = (place_of(from) + place_of(uses[0].tip)) / 2.0;
    // Three meet where a slope passes through an edge between a placed voxel and a dug one.
    const auto pieces = std::ranges::count(uses, true, &Spoke::outgoing);
    if (std::ssize(uses) == 2 * pieces && pieces <= 3) {
      audit_.touching_edges.add(middle);
    } else if (uses.size() > 1) {
      audit_.misused_edges.add(middle);
    } else if ((rims(from) & rims(uses[0].tip)) != 0) {
      ++audit_.rim_edges;
    } else {
      audit_.hole_edges.add(middle);
    }
  }

  void audit_edges_and_fans(const Star& star) {
    fans_.reset(star.corners.size());
    std::size_t open_edges = 0;
    star.for_each_edge([&](std::span<const Spoke> uses) {
      if (star.centre < uses[0].tip) audit_edge(star.centre, uses);
      if (uses.size() == 1) ++open_edges;
      for (const Spoke& use : uses.subspan(1)) fans_.join(uses[0].corner, use.corner);
    });
    if (fans_.sets() == 1) return;
    if (open_edges != 0 && rims(star.centre) == 0) {
      audit_.pinched_vertices.add(place_of(star.centre));
    } else if (open_edges != 2 * fans_.sets()) {
      audit_.touching_vertices.add(place_of(star.centre));
    }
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
    smooth_.clear();
    std::ranges::copy_if(star.corners, std::back_inserter(smooth_), [](const Corner& corner) {
      return corner.surface->part == Part::ground && corner.surface->shading == Shading::smooth;
    });
    const auto next_surface = [&](auto from) {
      return std::find_if(from, smooth_.end(),
                          [&](const Corner& corner) { return corner.surface != from->surface; });
    };
    const auto same_normal = [](const Corner& a, const Corner& b) {
      return a.surface->normals[a.vertex()] == b.surface->normals[b.vertex()];
    };
    const auto second = next_surface(smooth_.begin());
    for (auto from = second; from != smooth_.end();) {
      const auto to = next_surface(from);
      if (std::find_first_of(from, to, smooth_.begin(), second, same_normal) == to) {
        return audit_.mismatched_normals.add(place_of(star.centre));
      }
      from = to;
    }
  }

  std::optional<Region> region_;
  int reach_;
  TopologyAudit audit_;
  /// Of a star's corners.
  Forest fans_;
  std::vector<std::vector<Point>> outlines_;
  std::vector<Corner> smooth_;
};

}  // namespace
}  // namespace audit

std::vector<Fault> TopologyAudit::faults(Allowed allowed) const {
  TopologyAudit rest = *this;
  if (allowed.touching) rest.touching_edges = rest.touching_vertices = {};
  if (allowed.gaps) {
    rest.hole_edges = rest.pinched_vertices = rest.misused_edges = {};
    rest.touching_edges = rest.touching_vertices = {};
  }
  return audit::faults_in(rest, audit::named_findings);
}

TopologyAudit audit_topology(std::span<const Surface> surfaces, const std::optional<Region>& region,
                             Executor& executor, int reach) {
  const audit::SoundSurfaces sound = audit::sound_surfaces(surfaces, executor);
  // One part for each surface, so that the volume is summed in one order.
  std::vector<TopologyAudit> parts(sound.list.size());
  executor.for_each(parts.size(), [&](std::size_t index, std::size_t /*worker*/) {
    TopologyAudit part;
    audit::audit_vertices(*sound.list[index], part);
    audit::audit_faces(*sound.list[index], sound.list.front()->origin, part);
    parts[index] = part;
  });
  std::vector auditors(executor.workers(), audit::StarAuditor(region, reach));
  audit::for_each_star(sound.list, executor, [&](const audit::Star& star, std::size_t worker) {
    auditors[worker].visit(star);
  });

  TopologyAudit total{.malformed_surfaces = sound.malformed};
  for (const TopologyAudit& part : parts) audit::merge(total, part);
  for (const audit::StarAuditor& auditor : auditors) audit::merge(total, auditor.audit());
  return total;
}

}  // namespace tilescape
