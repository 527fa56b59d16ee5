#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "tilescape/core/error.hpp"
#include "tilescape/core/executor.hpp"
#include "tilescape/world/chunk_builder.hpp"

namespace tilescape {

/// The most chunks that one bake's region may hold.
inline constexpr std::uint64_t max_bake_chunks = std::uint64_t{1} << 26;

struct BakeOptions {
  /// A bake whose surfaces would take more bytes than this in all is refused, from an estimate
  /// before it starts where that is clear, or else when it gets there.
  std::uint64_t memory_limit = std::uint64_t{8} << 30;
  /// Called on the caller's thread with the fraction done. An error stops the bake.
  std::function<Result<>(double fraction)> progress;
};

struct BakeReport {
  /// In the region.
  std::uint64_t chunks = 0;
  /// Those that bounds could not prove empty.
  std::uint64_t sampled_chunks = 0;
  /// Those that hold some of the ground.
  std::uint64_t surface_chunks = 0;
  std::uint64_t triangles = 0;
  /// Of all the surfaces: the same for any thread count, on any machine.
  std::uint64_t hash = 0;
  /// Each stage's share of the elapsed time.
  StageSeconds seconds;
};

/// Takes a batch of finished surfaces, none of them empty, on the caller's thread. It may move
/// them away; what it leaves is reused for the next batch. An error stops the bake.
using SurfaceSink = std::function<Result<>(std::span<Surface> batch)>;

/// Meshes the region of a recipe, or of a snapshot with its edits, and hands the surfaces to
/// `sink`, ordered by z, then x, then y: first the ground, and then the wall, if it has one.
[[nodiscard]] Result<BakeReport> bake(const Snapshot& world, Executor& executor,
                                      const SurfaceSink& sink, const BakeOptions& options = {});

/// Meshes the region and keeps every surface.
[[nodiscard]] Result<std::vector<Surface>> bake(const Snapshot& world, Executor& executor,
                                                const BakeOptions& options = {});

}  // namespace tilescape
