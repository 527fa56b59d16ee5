// A game with its own physics. Bullet reads each chunk's triangles where they lie, and follows the
// world's changes: a ball rests on the ground, which is dug from under it, and it drops in.

#include <btBulletDynamicsCommon.h>
#include <fmt/core.h>

#include <map>
#include <memory>
#include <tilescape/tilescape.hpp>
#include <tuple>

using namespace tilescape;

namespace {

btVector3 to_bullet(vec3 point) {
  return {point.x, point.y, point.z};
}

/// One surface as a fixed object, which is in `physics` for as long as it lives.
class Collider {
 public:
  Collider(btDynamicsWorld& physics, const Grid& grid, std::shared_ptr<const Surface> surface)
      : physics_(physics), surface_(std::move(surface)) {
    btIndexedMesh view;
    view.m_numTriangles = static_cast<int>(surface_->triangle_count());
    view.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(surface_->indices.data());
    view.m_triangleIndexStride = 3 * sizeof(std::uint32_t);
    view.m_numVertices = static_cast<int>(surface_->positions.size());
    view.m_vertexBase = reinterpret_cast<const unsigned char*>(surface_->positions.data());
    view.m_vertexStride = sizeof(vec3);
    view.m_vertexType = PHY_FLOAT;
    mesh_.addIndexedMesh(view);
    // Positions are in grid units from the surface's origin.
    mesh_.setScaling(to_bullet(grid.scale()));
    object_.getWorldTransform().setOrigin(to_bullet(grid.to_metres(surface_->origin)));
    shape_ = std::make_unique<btBvhTriangleMeshShape>(&mesh_, true);
    object_.setCollisionShape(shape_.get());
    physics_.addCollisionObject(&object_, btBroadphaseProxy::StaticFilter,
                                ~btBroadphaseProxy::StaticFilter);
  }
  Collider(const Collider&) = delete;
  Collider& operator=(const Collider&) = delete;
  ~Collider() { physics_.removeCollisionObject(&object_); }

 private:
  btDynamicsWorld& physics_;
  /// Keeps the arrays alive, whatever the world does next.
  std::shared_ptr<const Surface> surface_;
  btTriangleIndexVertexArray mesh_;
  std::unique_ptr<btBvhTriangleMeshShape> shape_;
  btCollisionObject object_;
};

}  // namespace

int main() {
  const Recipe recipe{.density = fields::ground(fields::constant(0.25F)),
                      .region = {Cell(-16), Cell(16)},
                      .grid = Grid::square(0.5).value()};
  Result<World> world = World::create(recipe);
  if (!world || !world->load()) return 1;

  constexpr float radius = 0.4F;
  btSphereShape sphere(radius);
  btVector3 inertia;
  sphere.calculateLocalInertia(1.0F, inertia);
  btRigidBody ball(1.0F, nullptr, &sphere, inertia);
  ball.getWorldTransform().setOrigin({0.1F, 2.0F, 0.0F});
  ball.setDamping(0.3F, 0.9F);

  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher(&configuration);
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld physics(&dispatcher, &broadphase, &solver, &configuration);
  physics.addRigidBody(&ball);

  std::map<std::tuple<int, int, int, Part>, Collider> colliders;
  const auto step = [&] {
    for (const auto& [chunk, part, surface] : world->take_changes()) {
      const std::tuple key(chunk.x, chunk.y, chunk.z, part);
      colliders.erase(key);
      if (surface) colliders.try_emplace(key, physics, recipe.grid, surface);
      ball.activate();
    }
    physics.stepSimulation(1.0F / 60);
  };

  // Whether the ball falls asleep near `height`, touching the ground that is drawn.
  const auto comes_to_rest = [&](double height) {
    for (int frame = 0; frame < 20 * 60; ++frame) step();
    const btVector3& at = ball.getWorldTransform().getOrigin();
    const dvec3 centre(at.x(), at.y(), at.z());
    const Found touch = world->ground().nearest({centre, centre, radius}, 0.02);
    fmt::print("The ball is at a height of {:.2f} m.\n", centre.y);
    return !ball.isActive() && std::abs(centre.y - height) < 0.15 && touch &&
           touch->distance > -0.02;
  };

  if (!comes_to_rest(0.25 + radius)) return 1;
  if (!world->apply(Dig{Sphere{.centre = dvec3(0.0), .radius = 2.0}})) return 1;
  return comes_to_rest(-2.0 + radius) ? 0 : 1;
}
