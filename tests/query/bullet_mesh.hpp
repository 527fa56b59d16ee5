#pragma once

#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <btBulletCollisionCommon.h>

#include <optional>
#include <span>
#include <vector>

#include "tilescape/query/ground.hpp"

namespace tilescape {

/// Surfaces as one Bullet mesh: the tests' outside judge and the benchmarks' peer. It calls the
/// shape directly, which spares Bullet a world and a broad phase.
class BulletMesh {
 public:
  BulletMesh(const Grid& grid, std::span<const std::shared_ptr<const Surface>> surfaces,
             bool quantised = true) {
    for (const auto& surface : surfaces) {
      const auto first = static_cast<std::uint32_t>(positions_.size());
      for (const std::uint32_t index : surface->indices) {
        indices_.push_back(static_cast<int>(first + index));
      }
      for (const vec3 position : surface->positions) {
        positions_.emplace_back(grid.to_metres(surface->origin, position));
      }
    }
    mesh_.emplace(static_cast<int>(indices_.size() / 3), indices_.data(), 3 * sizeof(int),
                  static_cast<int>(positions_.size()), &positions_[0].x, sizeof(vec3));
    shape_.emplace(&*mesh_, quantised);
  }

  /// The distance to the first front face. The ray must have an end and a unit direction.
  [[nodiscard]] std::optional<double> cast(const Ray& ray) {
    struct First : btTriangleRaycastCallback {
      using btTriangleRaycastCallback::btTriangleRaycastCallback;
      btScalar reportHit(const btVector3& /*normal*/, btScalar fraction, int /*part*/,
                         int /*triangle*/) override {
        return fraction;
      }
    };
    First first(to_bullet(ray.origin), to_bullet(ray.origin + ray.direction * ray.length),
                First::kF_FilterBackfaces);
    shape_->performRaycast(&first, first.m_from, first.m_to);
    return distance(first.m_hitFraction, ray.length);
  }

  /// How far an upright capsule gets with its centre on `ray`.
  [[nodiscard]] std::optional<double> sweep(const btCapsuleShape& capsule, const Ray& ray) {
    struct First : btTriangleConvexcastCallback {
      using btTriangleConvexcastCallback::btTriangleConvexcastCallback;
      btScalar reportHit(const btVector3& /*normal*/, const btVector3& /*point*/, btScalar fraction,
                         int /*part*/, int /*triangle*/) override {
        return m_hitFraction = fraction;
      }
    };
    const btTransform& unmoved = btTransform::getIdentity();
    const btTransform from(unmoved.getBasis(), to_bullet(ray.origin));
    const btTransform to(unmoved.getBasis(), to_bullet(ray.origin + ray.direction * ray.length));
    First first(&capsule, from, to, unmoved, 0.0F);
    btVector3 low;
    btVector3 high;
    capsule.getAabb(unmoved, low, high);
    shape_->performConvexcast(&first, from.getOrigin(), to.getOrigin(), low, high);
    return distance(first.m_hitFraction, ray.length);
  }

 private:
  static btVector3 to_bullet(vec3 point) { return {point.x, point.y, point.z}; }
  static std::optional<double> distance(btScalar fraction, double length) {
    return fraction < 1.0F ? std::optional(fraction * length) : std::nullopt;
  }

  std::vector<vec3> positions_;
  std::vector<int> indices_;
  std::optional<btTriangleIndexVertexArray> mesh_;
  std::optional<btBvhTriangleMeshShape> shape_;
};

}  // namespace tilescape
