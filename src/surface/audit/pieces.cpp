#include "tilescape/surface/pieces.hpp"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "audit/forest.hpp"
#include "audit/weld.hpp"

namespace tilescape {
namespace audit {
namespace {

/// A vertex at which a patch may meet another surface's.
struct Joint {
  Point point;
  std::uint32_t patch;
};

/// Connected parts of single surfaces.
struct Patches {
  /// Six times the volume between each patch and the region's first cell.
  std::vector<double> volumes;
  std::vector<Joint> joints;
};

/// The bits of a position, which are equal for equal positions.
using Key = std::pair<std::uint64_t, std::uint64_t>;

Key key_of(vec3 position) {
  // Adding 0 turns a negative zero positive.
  const auto bits = [](float value) -> std::uint64_t {
    return std::bit_cast<std::uint32_t>(value + 0.0F);
  };
  return {bits(position.x) << 32 | bits(position.y), bits(position.z)};
}

/// One thread's working memory.
class PatchFinder {
 public:
  Patches find(const Surface& surface, const Region& region) {
    weld(surface);
    forest_.reset(points_.size());
    for (const Face& face : surface.faces) {
      if (face.role == Role::water) continue;
      const std::uint32_t first = ids_[surface.vertex(face, 0)];
      for (unsigned corner = 1; corner < face.corners; ++corner) {
        forest_.join(first, ids_[surface.vertex(face, corner)]);
      }
    }

    // Other chunks reach only the outermost cells of this one, and the wall only the region's.
    const dvec3 origin = surface.origin;
    const vec3 low = glm::max(dvec3(region.min) - origin, 0.0);
    const vec3 high = glm::min(dvec3(region.max) - origin, double{chunk_size}) - 1.0;
    Patches patches;
    patch_of_.resize(points_.size());
    for (std::uint32_t id = 0; id < points_.size(); ++id) {
      const std::uint32_t root = forest_.root(id);
      if (root == id) {
        patch_of_[root] = static_cast<std::uint32_t>(patches.volumes.size());
        patches.volumes.push_back(0.0);
      }
      patch_of_[id] = patch_of_[root];
      const vec3 at = surface.positions[points_[id]];
      const bool inner = surface.part == Part::ground && glm::all(glm::lessThan(low, at)) &&
                         glm::all(glm::lessThan(at, high));
      if (!inner) patches.joints.push_back({point_of(surface, points_[id]), patch_of_[id]});
    }
    add_volumes(surface, origin - dvec3(region.min), patches.volumes);
    return patches;
  }

 private:
  /// Gives the vertices at one point one id, through a hash table with open addressing. Whether a
  /// point is new cannot be predicted, so nothing branches on it.
  void weld(const Surface& surface) {
    const auto count = static_cast<std::uint32_t>(surface.positions.size());
    constexpr std::uint32_t none = ~0U;
    table_.assign(std::bit_ceil(std::size_t{2} * count), none);
    const std::size_t mask = table_.size() - 1;
    ids_.resize(count);
    points_.resize(count);
    std::uint32_t found = 0;
    for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
      const Key key = key_of(surface.positions[vertex]);
      const std::uint64_t mixed = key.first ^ (key.first >> 29) ^ (key.second * 0xC2B2AE3D27D4EB4F);
      std::size_t slot = (mixed * 0x9E3779B97F4A7C15 >> 36) & mask;
      // An empty slot gives this vertex itself, which ends the search.
      std::uint32_t first = std::min(table_[slot], vertex);
      while (key_of(surface.positions[first]) != key) {
        slot = (slot + 1) & mask;
        first = std::min(table_[slot], vertex);
      }
      table_[slot] = first;
      ids_[vertex] = found;
      ids_[vertex] = ids_[first];
      points_[found] = vertex;
      found += first == vertex ? 1 : 0;
    }
    points_.resize(found);
  }

  void add_volumes(const Surface& surface, dvec3 shift, std::span<double> volumes) const {
    for (const Face& face : surface.faces) {
      if (face.role == Role::water) continue;
      const auto at = [&](unsigned i) { return dvec3(surface.positions[surface.vertex(face, i)]); };
      dvec3 area(0.0);
      for (unsigned corner = 2; corner < face.corners; ++corner) {
        area += glm::cross(at(corner - 1) - at(0), at(corner) - at(0));
      }
      volumes[patch_of_[ids_[surface.vertex(face, 0)]]] += glm::dot(shift + at(0), area);
    }
  }

  Forest forest_;
  std::vector<std::uint32_t> table_;
  /// Each vertex's id, and each id's first vertex and patch.
  std::vector<std::uint32_t> ids_;
  std::vector<std::uint32_t> points_;
  std::vector<std::uint32_t> patch_of_;
};

}  // namespace
}  // namespace audit

struct PieceCounter::State {
  Region region;
  std::vector<audit::PatchFinder> finders;
  audit::Patches all;
};

PieceCounter::PieceCounter(const Region& region) : state_(std::make_unique<State>(State{region})) {}
PieceCounter::~PieceCounter() = default;

void PieceCounter::add(std::span<const Surface> surfaces, Executor& executor) {
  state_->finders.resize(executor.workers());
  std::vector<audit::Patches> found(surfaces.size());
  executor.for_each(surfaces.size(), [&](std::size_t index, std::size_t worker) {
    found[index] = state_->finders[worker].find(surfaces[index], state_->region);
  });
  auto& [volumes, joints] = state_->all;
  for (const audit::Patches& patches : found) {
    const auto first = static_cast<std::uint32_t>(volumes.size());
    for (const auto& [point, patch] : patches.joints) joints.push_back({point, first + patch});
    volumes.insert(volumes.end(), patches.volumes.begin(), patches.volumes.end());
  }
}

std::uint64_t PieceCounter::count() {
  auto& [volumes, joints] = state_->all;
  audit::Forest pieces;
  pieces.reset(volumes.size());
  std::ranges::sort(joints, {}, &audit::Joint::point);
  for (std::size_t i = 1; i < joints.size(); ++i) {
    if (joints[i].point == joints[i - 1].point) pieces.join(joints[i].patch, joints[i - 1].patch);
  }
  std::vector<double> totals(volumes.size());
  for (std::uint32_t patch = 0; patch < volumes.size(); ++patch) {
    totals[pieces.root(patch)] += volumes[patch];
  }
  return std::ranges::count_if(totals, [](double volume) { return volume > 0.0; });
}

}  // namespace tilescape
