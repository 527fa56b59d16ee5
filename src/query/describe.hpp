#pragma once

#include "chunk_map.hpp"

namespace tilescape::detail {

/// The best face that a probe has met so far.
struct Candidate {
  const IndexedSurface* indexed = nullptr;
  std::uint32_t face = 0;

  /// Whether it wins a tie with `other`, which may be no face.
  [[nodiscard]] bool precedes(const Candidate& other) const {
    return other.indexed == nullptr || indexed->ref(face) < other.indexed->ref(other.face);
  }
};

/// Adds what follows from the face to a point, a normal and a distance in metres.
[[nodiscard]] Hit describe(const Grid& grid, const Candidate& candidate, dvec3 point, dvec3 normal,
                           double distance);

/// Why nothing was found along `path`.
[[nodiscard]] inline tl::unexpected<Miss> miss(const ChunkMap& chunks, const Path& path) {
  return tl::unexpected(chunks.has_data(path) ? Miss::clear : Miss::no_data);
}

}  // namespace tilescape::detail
