#include "tilescape/surface/pieces.hpp"

#include <algorithm>
#include <bit>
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

/// One thread's working memory.
class PatchFinder {
 public:
  Patches find(const Surface& surface, const Region& region) {
    forest_.reset(surface.positions.size());
    for (const Face& face : surface.faces) {
      if (face.role == Role::water) continue;
      for (unsigned corner = 1; corner < face.corners; ++corner) {
        forest_.join(surface.vertex(face, 0), surface.vertex(face, corner));
      }
    }
    repeats_.assign(surface.positions.size(), 0);
    if (forest_.sets() > 1) weld(surface);

    // Other chunks reach only the outermost cells of this one, and the wall only the region's.
    const dvec3 origin = surface.origin;
    const vec3 low = glm::max(dvec3(region.min) - origin, 0.0);
    const vec3 high = glm::min(dvec3(region.max) - origin, double{chunk_size}) - 1.0;
    Patches patches;
    patch_of_.resize(surface.positions.size());
    for (std::uint32_t vertex = 0; vertex < patch_of_.size(); ++vertex) {
      const std::uint32_t root = forest_.root(vertex);
      if (root == vertex) {
        patch_of_[root] = static_cast<std::uint32_t>(patches.volumes.size());
        patches.volumes.push_back(0.0);
      }
      patch_of_[vertex] = patch_of_[root];
      const vec3 at = surface.positions[vertex];
      const bool inner = surface.part == Part::ground && glm::all(glm::lessThan(low, at)) &&
                         glm::all(glm::lessThan(at, high));
      if (inner || repeats_[vertex] != 0) continue;
      patches.joints.push_back({point_of(surface, vertex), patch_of_[vertex]});
    }
    add_volumes(surface, origin - dvec3(region.min), patches.volumes);
    return patches;
  }

 private:
  /// Joins the vertices that lie at one point, through a hash table with open addressing.
  void weld(const Surface& surface) {
    constexpr std::uint32_t none = ~0U;
    table_.assign(std::bit_ceil(2 * surface.positions.size()), none);
    const std::size_t mask = table_.size() - 1;
    for (std::uint32_t vertex = 0; vertex < surface.positions.size(); ++vertex) {
      const vec3 at = surface.positions[vertex];
      const glm::vec<3, std::uint64_t> steps = steps_of(at);
      const std::uint64_t mixed = steps.x * 0x9E3779B97F4A7C15 + steps.y * 0xC2B2AE3D27D4EB4F +
                                  steps.z * 0x165667B19E3779F9;
      std::size_t slot = (mixed >> 40) & mask;
      while (table_[slot] != none && surface.positions[table_[slot]] != at)
        slot = (slot + 1) & mask;
      if (table_[slot] == none) {
        table_[slot] = vertex;
      } else {
        forest_.join(table_[slot], vertex);
        repeats_[vertex] = 1;
      }
    }
  }

  void add_volumes(const Surface& surface, dvec3 shift, std::span<double> volumes) const {
    for (const Face& face : surface.faces) {
      if (face.role == Role::water) continue;
      const auto at = [&](unsigned i) { return dvec3(surface.positions[surface.vertex(face, i)]); };
      dvec3 area(0.0);
      for (unsigned corner = 2; corner < face.corners; ++corner) {
        area += glm::cross(at(corner - 1) - at(0), at(corner) - at(0));
      }
      volumes[patch_of_[surface.vertex(face, 0)]] += glm::dot(shift + at(0), area);
    }
  }

  Forest forest_;
  std::vector<std::uint32_t> table_;
  std::vector<std::uint32_t> patch_of_;
  /// Whether an earlier vertex lies at the same point.
  std::vector<std::uint8_t> repeats_;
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
