#pragma once

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <map>
#include <set>
#include <vector>

#include "scan.hpp"

namespace tilescape::detail {

/// Which chunks have surfaces and which are loaded, and the walk of a path through them.
class ChunkMap {
 public:
  /// By `Part`.
  using Parts = std::array<std::shared_ptr<const IndexedSurface>, 2>;

  ChunkMap(const Region& region, bool all_loaded) : region_(region), all_loaded_(all_loaded) {}

  [[nodiscard]] const Region& region() const { return region_; }

  void set(std::shared_ptr<const IndexedSurface> indexed);
  void erase(ivec3 chunk, Part part);
  /// Null if there is none.
  [[nodiscard]] const IndexedSurface* find(ivec3 chunk, Part part) const {
    const auto found = parts_.find(chunk);
    return found == parts_.end() ? nullptr : found->second[static_cast<int>(part)].get();
  }
  /// The chunks that have a surface.
  [[nodiscard]] const std::set<ivec3, LayerOrder>& occupied() const { return occupied_; }

  void set_loaded(ivec3 chunk, bool loaded);
  [[nodiscard]] bool is_loaded(ivec3 chunk) const;
  /// Whether the path meets the region, and no face of an unloaded chunk could be in its way.
  [[nodiscard]] bool has_data(const Path& path) const;

  /// Gives `probe` each of its candidates once; in a fixed order, if its path does not move.
  void search(Probe& probe) const;

 private:
  struct Hash {
    std::size_t operator()(ivec3 chunk) const {
      const glm::vec<3, std::uint64_t> bits(chunk);
      const std::uint64_t sum =
          bits.x * 0x9E3779B97F4A7C15 + bits.y * 0xC2B2AE3D27D4EB4F + bits.z * 0x165667B19E3779F9;
      return static_cast<std::size_t>(sum >> 32);
    }
  };

  /// The surfaces with wide faces in one layer of chunks, such as all those of a wall's floor.
  struct WideLayer {
    Box bounds;
    /// In the order of `FaceRef`.
    std::vector<const IndexedSurface*> surfaces;
  };

  void search_chunk(ivec3 chunk, Probe& probe) const;
  void search_near(Probe& probe) const;

  Region region_;
  tsl::robin_map<ivec3, Parts, Hash> parts_;
  std::set<ivec3, LayerOrder> occupied_;
  /// Holds all of `occupied_`. It does not shrink until that is empty.
  Region extent_;
  std::map<int, WideLayer> wide_;
  /// Every chunk is like this, but for `exceptions_`.
  bool all_loaded_;
  tsl::robin_set<ivec3, Hash> exceptions_;
};

}  // namespace tilescape::detail
