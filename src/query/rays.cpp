// Watertight ray casts (Woop, Benthin and Wald, 2013). Corners are sheared so that the ray is an
// axis, and two triangles then work out the same number, negated, for the edge that they share.

#include "describe.hpp"
#include "frame.hpp"
#include "tilescape/query/ground.hpp"

namespace tilescape {
namespace {

/// A ray that starts within this many voxels of a face starts on it: rounding cannot put it behind.
constexpr double on_face = 0x1p-20;

class RayProbe final : public detail::Probe {
 public:
  RayProbe(const detail::Frame& frame, dvec3 direction, double length, bool hits_backs)
      : Probe(frame.path(dvec3(0.0), dvec3(0.0), direction, length)),
        frame_(frame),
        direction_(direction),
        hits_backs_(hits_backs) {
    z_ = detail::longest_axis(direction);
    x_ = (z_ + (direction[z_] > 0.0 ? 1 : 2)) % 3;
    y_ = 3 - x_ - z_;
    shear_ = dvec3(direction[x_], direction[y_], 1.0) / direction[z_];
  }

  void test(const detail::IndexedSurface& indexed, std::uint32_t index) override {
    const Surface& surface = *indexed.surface;
    const Face& face = surface.faces[index];
    const dvec3 a = sheared(frame_.corner(surface, face, 0));
    dvec3 b = sheared(frame_.corner(surface, face, 1));
    for (unsigned corner = 2; corner < face.corners; ++corner) {
      const dvec3 c = sheared(frame_.corner(surface, face, corner));
      const dvec3 weights(c.x * b.y - c.y * b.x, a.x * c.y - a.y * c.x, b.x * a.y - b.y * a.x);
      const bool front = std::min(std::min(weights.x, weights.y), weights.z) >= 0.0;
      if (front || (hits_backs_ && std::max(std::max(weights.x, weights.y), weights.z) <= 0.0)) {
        consider({&indexed, index}, corner, {a, b, c}, weights);
      }
      b = c;
    }
  }

  [[nodiscard]] bool found() const { return best_.indexed != nullptr; }

  [[nodiscard]] Hit hit(const Grid& grid) const {
    const Surface& surface = *best_.indexed->surface;
    const Face& face = surface.faces[best_.face];
    const dvec3 a = frame_.corner(surface, face, 0);
    const dvec3 b = frame_.corner(surface, face, corner_ - 1);
    const dvec3 c = frame_.corner(surface, face, corner_);
    dvec3 point = frame_.to_metres(direction_ * path.length);
    if (path.length > 0.0) {
      // Taken from the face, the height of level ground is exact from however far above.
      const vec3& first = surface.positions[surface.vertex(face, 0)];
      const double rise = weights_.y * (b[z_] - a[z_]) + weights_.z * (c[z_] - a[z_]);
      point[z_] = grid.to_metres(surface.origin, first)[z_] + rise * grid.voxel();
    }
    const dvec3 normal = detail::unit_vector(glm::cross(b - a, c - a)).value_or(-direction_);
    return detail::describe(grid, best_, point, normal, path.length * grid.voxel());
  }

 private:
  [[nodiscard]] dvec3 sheared(dvec3 point) const {
    const double along[3]{point.x, point.y, point.z};
    return {along[x_] - shear_.x * along[z_], along[y_] - shear_.y * along[z_], along[z_]};
  }

  void consider(const detail::Candidate& candidate, unsigned corner,
                const std::array<dvec3, 3>& triangle, dvec3 weights) {
    const auto& [a, b, c] = triangle;
    const double area = weights.x + weights.y + weights.z;
    // Seen edge on, a triangle can have weights that round to 0 though the ray passes beside it.
    const dvec3 low = glm::min(glm::min(a, b), c);
    const dvec3 high = glm::max(glm::max(a, b), c);
    if (area == 0.0 || std::max(low.x, low.y) > 0.0 || std::min(high.x, high.y) < 0.0) return;
    weights /= area;
    const double exact = (a.z + weights.y * (b.z - a.z) + weights.z * (c.z - a.z)) * shear_.z;
    if (exact < (area > 0.0 ? -on_face : on_face)) return;
    const double distance = std::max(0.0, exact);
    if (distance > path.length || (distance == path.length && !candidate.precedes(best_))) return;
    path.length = distance;
    best_ = candidate;
    corner_ = corner;
    weights_ = weights;
  }

  const detail::Frame& frame_;
  dvec3 direction_;
  bool hits_backs_;
  /// The axes of the sheared space. The ray runs mostly along `z_`.
  int x_;
  int y_;
  int z_;
  dvec3 shear_;
  detail::Candidate best_;
  /// The last of the best triangle.
  unsigned corner_ = 0;
  dvec3 weights_{0.0};
};

}  // namespace

Found Ground::cast(const Ray& ray) const {
  const std::optional<dvec3> direction = detail::unit_vector(ray.direction);
  const bool usable = direction && detail::in_range(grid_, ray.origin) && ray.length >= 0.0;
  if (!usable) return tl::unexpected(Miss::bad_query);
  const detail::Frame frame(grid_, ray.origin);
  RayProbe probe(frame, *direction, ray.length / grid_.voxel(), ray.hits_backs);
  chunks_->search(probe);
  if (!probe.found()) return detail::miss(*chunks_, probe.path);
  return probe.hit(grid_);
}

}  // namespace tilescape
