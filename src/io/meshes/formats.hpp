#pragma once

#include <algorithm>
#include <vector>

#include "tilescape/io/files.hpp"
#include "tilescape/io/mesh_writer.hpp"

namespace tilescape::meshes {

using WriterResult = Result<std::unique_ptr<MeshWriter>>;

[[nodiscard]] WriterResult open_glb(OutputFile file, const Grid& grid, const Look& look,
                                    const MeshWriterOptions& options);
[[nodiscard]] WriterResult open_obj(OutputFile file, const Grid& grid, const Look& look);
[[nodiscard]] WriterResult open_stl(OutputFile file, const Grid& grid,
                                    const std::optional<Print>& print);

/// The cell from which a file of 32-bit floats measures its positions, given its first surface's
/// origin. On each axis it is 0 unless the surface is too far out for floats.
[[nodiscard]] inline Cell anchor_for(Cell origin) {
  constexpr int far_out = 1 << 14;
  return origin * Cell(glm::greaterThanEqual(glm::abs(origin), Cell(far_out)));
}

/// Encodes surfaces in parallel and stores the results in order. It takes a few at a time, so that
/// memory does not follow the caller's batches.
template <class Encoded>
class Pipeline {
 public:
  /// Calls `encode(index, worker, Encoded&)` and then `store(index, Encoded&)` for each surface
  /// that is not empty. The `Encoded` values are reused.
  [[nodiscard]] Result<> run(std::span<const Surface> surfaces, Executor& executor,
                             const auto& encode, const auto& store) {
    constexpr std::size_t slots_per_worker = 8;
    slots_.resize(slots_per_worker * executor.workers());
    for (std::size_t first = 0; first < surfaces.size(); first += slots_.size()) {
      const std::size_t count = std::min(slots_.size(), surfaces.size() - first);
      executor.for_each(count, [&](std::size_t slot, std::size_t worker) {
        if (!surfaces[first + slot].empty()) encode(first + slot, worker, slots_[slot]);
      });
      for (std::size_t slot = 0; slot < count; ++slot) {
        if (surfaces[first + slot].empty()) continue;
        if (Result<> stored = store(first + slot, slots_[slot]); !stored) return stored;
      }
    }
    return {};
  }

 private:
  std::vector<Encoded> slots_;
};

}  // namespace tilescape::meshes
