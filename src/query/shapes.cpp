// Capsule sweeps and overlaps, both from the closest points of the capsule's axis and a triangle.

#include "closest.hpp"
#include "describe.hpp"
#include "frame.hpp"
#include "tilescape/query/ground.hpp"

namespace tilescape {
namespace {

using detail::Candidate;
using detail::Closest;
using detail::Triangle;

/// A move that closes on a face by less than this part of its length goes along it.
constexpr double along = 0x1p-20;
/// In voxels. An edge that would cut no deeper into a passing shape does not stop it.
constexpr double graze = 0x1p-18;
/// In voxels. Distances this close are the same.
constexpr double same = 0x1p-30;

/// A capsule in a frame that starts at its first end.
struct Shape {
  Shape(const Grid& grid, const Capsule& capsule)
      : frame(grid, capsule.a),
        axis(frame.from_grid_units(detail::to_grid_units(grid, capsule.b))),
        radius(std::max(capsule.radius / grid.voxel(), double{position_step})) {}

  [[nodiscard]] detail::Path path(double reach, dvec3 direction, double length) const {
    return frame.path(0.5 * axis, 0.5 * glm::abs(axis) + reach, direction, length);
  }

  /// How far above the plane through `point` the axis' lower and higher ends are.
  [[nodiscard]] std::pair<double, double> heights(dvec3 point, dvec3 normal) const {
    const double first = -glm::dot(point, normal);
    const double second = first + glm::dot(axis, normal);
    return {std::min(first, second), std::max(first, second)};
  }

  /// Calls `visit(triangle)` for those of a face that have an area.
  template <class Visit>
  void visit_triangles(const Candidate& candidate, const Visit& visit) const {
    const Surface& surface = *candidate.indexed->surface;
    const Face& face = surface.faces[candidate.face];
    const dvec3 a = frame.corner(surface, face, 0);
    dvec3 b = frame.corner(surface, face, 1);
    for (unsigned corner = 2; corner < face.corners; ++corner) {
      const dvec3 c = frame.corner(surface, face, corner);
      const dvec3 across = glm::cross(b - a, c - a);
      const double size = glm::length(across);
      if (size > 0.0) visit(Triangle{{a, b, c}, across / size});
      b = c;
    }
  }

  detail::Frame frame;
  dvec3 axis;
  double radius;
};

bool is_usable(const Grid& grid, const Capsule& capsule) {
  return detail::in_range(grid, capsule.a) && detail::in_range(grid, capsule.b) &&
         capsule.radius >= 0.0 && detail::in_range(grid, dvec3(capsule.radius));
}

class SweepProbe final : public detail::Probe {
 public:
  SweepProbe(const Shape& shape, dvec3 direction, double length)
      : Probe(shape.path(shape.radius, direction, length)), shape_(shape), direction_(direction) {}

  void test(const detail::IndexedSurface& indexed, std::uint32_t index) override {
    const Candidate candidate{&indexed, index};
    shape_.visit_triangles(candidate, [&](const Triangle& triangle) {
      const double closing = -glm::dot(triangle.normal, direction_);
      const auto [low, high] = shape_.heights(triangle.corners[0], triangle.normal);
      if (closing <= along || high < -shape_.radius) return;
      const double at_plane = std::max(0.0, (low - shape_.radius) / closing);
      const auto touch = advance(triangle, shape_.radius, at_plane, path.length);
      if (!touch || (touch->distance == path.length && !candidate.precedes(best))) return;
      const bool grazes = !touch->closest.inside &&
                          !advance(triangle, shape_.radius - graze, touch->distance, endless);
      if (grazes) return;
      path.length = touch->distance;
      best = candidate;
      contact = touch->closest;
    });
  }

  Candidate best;
  Closest contact{};

 private:
  struct Touch {
    double distance;
    Closest closest;
  };

  /// Newton's method on the gap. The gap is convex in the distance moved, so no step goes too far,
  /// and once it stops shrinking it never will.
  [[nodiscard]] std::optional<Touch> advance(const Triangle& triangle, double radius,
                                             double distance, double limit) const {
    constexpr int most_steps = 64;
    for (int step = 1; distance <= limit; ++step) {
      const Closest closest = detail::closest(direction_ * distance, shape_.axis, triangle);
      const double closing = -glm::dot(closest.away, direction_);
      if (closing <= along) break;
      const double gap = closest.distance - radius;
      distance += std::max(0.0, gap) / closing;
      if ((gap <= same || step == most_steps) && distance <= limit) return Touch{distance, closest};
    }
    return std::nullopt;
  }

  const Shape& shape_;
  dvec3 direction_;
};

class NearestProbe final : public detail::Probe {
 public:
  /// It looks as far as `reach` from the axis.
  NearestProbe(const Shape& shape, double reach)
      : Probe(shape.path(reach, dvec3(0.0), 0.0)), contact{.distance = reach}, shape_(shape) {}

  void test(const detail::IndexedSurface& indexed, std::uint32_t index) override {
    const Candidate candidate{&indexed, index};
    shape_.visit_triangles(candidate, [&](const Triangle& triangle) {
      const auto [low, high] = shape_.heights(triangle.corners[0], triangle.normal);
      if (std::max(low, -high) > contact.distance + same) return;
      const Closest closest = detail::closest(dvec3(0.0), shape_.axis, triangle);
      if (closest.distance > contact.distance + same) return;
      const double facing = glm::dot(closest.away, triangle.normal);
      const bool tied = best.indexed != nullptr && closest.distance >= contact.distance - same;
      const auto is_contact = [&](dvec3 corner) {
        return glm::distance(corner, closest.point) <= same;
      };
      shared_ = tied && (shared_ || best.indexed != &indexed || best.face != index ||
                         std::ranges::none_of(triangle.corners, is_contact));
      least_facing_ = tied ? std::min(least_facing_, facing) : facing;
      if (tied && (facing < facing_ || (facing == facing_ && !candidate.precedes(best)))) return;
      best = candidate;
      contact = closest;
      facing_ = facing;
      middle_ = (triangle.corners[0] + triangle.corners[1] + triangle.corners[2]) / 3.0;
    });
  }

  /// Whether the axis' nearest point is behind the surface.
  [[nodiscard]] bool in_rock(const Ground& ground) const {
    if (least_facing_ > -along) return false;
    // Behind an open edge is only beside it.
    if (facing_ < along) return contact.inside || shared_;
    // At a sharp edge or a saddle the faces disagree, and the first that a ray meets decides.
    const dvec3 start = contact.point + contact.away * contact.distance;
    const Ray ray{shape_.frame.to_metres(start), middle_ - start,
                  glm::distance(start, middle_) * ground.grid().voxel(), true};
    const Found first = ground.cast(ray);
    return first && glm::dot(first->normal, ray.direction) > 0.0;
  }

  Candidate best;
  Closest contact;

 private:
  const Shape& shape_;
  /// Of the triangles that are as near as each other, the best is the one that most faces the
  /// shape. These are cosines: its own, and the least.
  double facing_ = 0.0;
  double least_facing_ = 0.0;
  /// Whether they meet anywhere but at a corner of a lone face.
  bool shared_ = false;
  /// Of the best.
  dvec3 middle_{0.0};
};

}  // namespace

Found Ground::sweep(const Capsule& shape, dvec3 direction, double length) const {
  const std::optional<dvec3> unit = detail::unit_vector(direction);
  const bool usable = unit && is_usable(grid_, shape) && length >= 0.0;
  if (!usable) return tl::unexpected(Miss::bad_query);
  const Shape local(grid_, shape);
  SweepProbe probe(local, *unit, length / grid_.voxel());
  chunks_->search(probe);
  if (probe.best.indexed == nullptr) return detail::miss(*chunks_, probe.path);
  return detail::describe(grid_, probe.best, local.frame.to_metres(probe.contact.point),
                          probe.contact.away, probe.path.length * grid_.voxel());
}

Found Ground::nearest(const Capsule& shape, double within) const {
  const bool usable = is_usable(grid_, shape) && within >= 0.0;
  if (!usable) return tl::unexpected(Miss::bad_query);
  const Shape local(grid_, shape);
  const double most = local.radius + std::min(within / grid_.voxel(), 4 * detail::query_limit);
  // Looking close by first keeps a generous `within` cheap.
  double reach = std::min(most, 2.0);
  while (true) {
    NearestProbe probe(local, reach);
    chunks_->search(probe);
    if (probe.best.indexed != nullptr) {
      const dvec3 normal = probe.in_rock(*this) ? -probe.contact.away : probe.contact.away;
      const double gap = local.heights(probe.contact.point, normal).first - local.radius;
      return detail::describe(grid_, probe.best, local.frame.to_metres(probe.contact.point), normal,
                              gap * grid_.voxel());
    }
    if (reach == most) return detail::miss(*chunks_, probe.path);
    reach = std::min(most, 2.0 * reach);
  }
}

}  // namespace tilescape
