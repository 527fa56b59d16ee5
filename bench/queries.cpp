#include <fmt/core.h>

#include <stdexcept>

#include "query/bullet_mesh.hpp"
#include "query/dice.hpp"
#include "race.hpp"
#include "support/scenes.hpp"
#include "tilescape/world/world.hpp"

namespace tilescape::bench {
namespace {

/// A character, 1.8 m tall.
constexpr double radius = 0.35;
constexpr double axis = 1.1;

Capsule character_at(dvec3 centre) {
  const dvec3 half(0.0, axis / 2, 0.0);
  return {centre - half, centre + half, radius};
}

/// Bullet's tree in both of its forms. The peer's time is the lesser.
struct Peers {
  BulletMesh quantised;
  BulletMesh plain;
};

/// Where a character's centre is, just above the ground, all over the map and in no order.
std::vector<dvec3> places(const Ground& ground, Dice& dice) {
  constexpr std::size_t count = 4096;
  const dvec3 top(ground.region().max);
  std::vector<dvec3> centres;
  while (centres.size() < count) {
    const dvec3 above = dice.point({4.0, top.y, 4.0}, top - dvec3(4.0, 0.0, 4.0));
    const Found landing = ground.sweep(character_at(above), {0.0, -1.0, 0.0});
    if (landing) centres.push_back(above - dvec3(0.0, landing->distance - 0.02, 0.0));
  }
  return centres;
}

/// Each runner counts its hits.
template <class Ours, class Theirs>
void race_rays(std::string_view name, const std::vector<Ray>& rays, Peers& peers, const Ours& ours,
               const Theirs& theirs) {
  const auto runner = [&](std::string_view suffix, auto hits) {
    return Runner{fmt::format("{}{}", name, suffix),
                  [&rays, hits] { return std::size_t(std::ranges::count_if(rays, hits)); }};
  };
  race({runner("", ours),
        runner(" bullet", [&](const Ray& ray) { return theirs(peers.quantised, ray); }),
        runner(" bullet plain", [&](const Ray& ray) { return theirs(peers.plain, ray); })},
       static_cast<double>(rays.size()));
}

/// What each does to a chunk after an edit, before it can be queried.
void race_indexing(const Ground& ground) {
  const auto surfaces = ground.surfaces();
  const auto ours = [&] {
    std::size_t bytes = 0;
    for (const auto& surface : surfaces) bytes += Ground::prepare(surface).bytes();
    return bytes / surfaces.size();
  };
  const auto theirs = [&] {
    for (const auto& surface : surfaces) BulletMesh(ground.grid(), std::span(&surface, 1));
    return surfaces.size();
  };
  race({{"prepare", ours}, {"prepare bullet", theirs}}, static_cast<double>(surfaces.size()));
}

}  // namespace

void query_hills(const std::string& /*folder*/) {
  const Recipe recipe = scenes::hills(1);
  World world = World::create(recipe).value();
  if (const Result<> loaded = world.load(); !loaded)
    throw std::runtime_error(loaded.error().message);
  const Ground& ground = world.ground();
  Peers peers{BulletMesh(recipe.grid, ground.surfaces(), true),
              BulletMesh(recipe.grid, ground.surfaces(), false)};
  Dice dice(1);
  const std::vector<dvec3> centres = places(ground, dice);
  const auto from_each = [&](const auto& make) {
    std::vector<Ray> rays(centres.size());
    std::ranges::transform(centres, rays.begin(), make);
    return rays;
  };

  const auto rays = [&](std::string_view name, const auto& make) {
    race_rays(
        name, from_each(make), peers, [&](const Ray& ray) { return ground.cast(ray).has_value(); },
        [](BulletMesh& mesh, const Ray& ray) { return mesh.cast(ray).has_value(); });
  };
  const dvec3 eye(0.0, 0.7, 0.0);
  rays("picking rays", [&](dvec3 centre) { return Ray{centre + eye, dice.direction(), 6.0}; });
  rays("grazing rays", [&](dvec3 centre) { return Ray{centre + eye, dice.direction(0.1), 300.0}; });
  rays("down rays",
       [&](dvec3 centre) { return Ray{.origin = {centre.x, 200.0, centre.z}, .length = 250.0}; });

  const btCapsuleShape capsule(radius, axis);
  const auto sweeps = [&](std::string_view name, const auto& make) {
    race_rays(
        name, from_each(make), peers,
        [&](const Ray& ray) {
          return ground.sweep(character_at(ray.origin), ray.direction, ray.length).has_value();
        },
        [&](BulletMesh& mesh, const Ray& ray) { return mesh.sweep(capsule, ray).has_value(); });
  };
  sweeps("short sweeps", [&](dvec3 centre) { return Ray{centre, dice.direction(), 0.25}; });
  sweeps("long sweeps", [&](dvec3 centre) { return Ray{centre + eye, dice.direction(0.3), 30.0}; });

  race_indexing(ground);
}

}  // namespace tilescape::bench
