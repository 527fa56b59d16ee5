#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>

#include "tilescape/core/error.hpp"
#include "tilescape/core/executor.hpp"
#include "tilescape/surface/surface.hpp"

namespace tilescape {

/// The most bytes that a .glb file's header can count.
inline constexpr std::uint64_t max_glb_bytes = 0xFFFF'FFFF;

/// The range of `MeshWriterOptions::texture_size`, 0 apart.
inline constexpr int min_texture_size = 64;
inline constexpr int max_texture_size = 16384;

/// How a mesh is laid on a 3D printer's bed: in millimetres, Z up, with its corner at the origin.
struct Print {
  /// The length of its longer horizontal side.
  double millimetres = 100.0;
  /// What `solid_bounds` gives for all of its surfaces.
  Box bounds;
};

/// The box round all but the water, in grid units from the world's origin, and round `others`.
/// Nothing if there is nothing in it.
[[nodiscard]] std::optional<Box> solid_bounds(std::span<const Surface> surfaces,
                                              std::optional<Box> others = {});

/// The bytes that a surface's arrays take in a .glb.
[[nodiscard]] std::size_t glb_bytes(const Surface& surface, const Look& look);

struct MeshWriterOptions {
  /// A .glb that would be larger than this, or than `max_glb_bytes`, is refused.
  std::uint64_t glb_limit = max_glb_bytes;
  /// For a .glb: faces show from behind too, which suits a mesh with gaps.
  bool double_sided = false;
  /// For a .glb whose look has textures, overlays or biomes: they are baked into no more texels
  /// than a square of this side holds. Up to 4096 that is one image; more buys normal maps, and
  /// several images. 0 gives plain colours.
  int texture_size = 4096;
  /// For an .stl.
  std::optional<Print> print;
};

/// What became of a look's textures and overlays in a .glb.
struct BakedTextures {
  /// The images that were baked, normal maps included, and the size of each.
  int images = 0;
  ivec2 size{0};
  /// Texels along the side of a tile.
  float texels_per_tile = 0.0F;
  /// The budget was too small for so much terrain, so the vertices were coloured instead.
  bool over_budget = false;
};

/// Writes surfaces to a file as they arrive, in memory that hardly grows with their number. The
/// bytes depend on the surfaces and their order, never on threads or batches. The exception is a
/// .glb with baked textures, which must see every face to share out its texels: it keeps a copy of
/// the surfaces, up to as many as its budget could cover, and does its work in `finish`.
///
/// The file appears when `finish` succeeds. Until then an older one stays as it was, and destroying
/// the writer leaves nothing behind. After `finish` or any error, a writer takes no more surfaces.
class MeshWriter {
 public:
  virtual ~MeshWriter() = default;

  /// Encodes `surfaces` in parallel and keeps no reference to them. Empty ones are skipped.
  [[nodiscard]] virtual Result<> add(std::span<const Surface> surfaces, Executor& executor) = 0;

  /// Bakes any textures on `executor`, and completes the file.
  [[nodiscard]] virtual Result<> finish(Executor& executor) = 0;

  /// Likewise, on the calling thread alone.
  [[nodiscard]] Result<> finish() {
    InlineExecutor executor;
    return finish(executor);
  }

  /// Call it after `finish`.
  [[nodiscard]] virtual BakedTextures baked() const { return {}; }
};

/// Starts a .glb, an .obj with its .mtl, or an .stl, according to `path`'s extension. Fails at once
/// for any other, or if the file could not be written. docs/formats.md describes each.
[[nodiscard]] Result<std::unique_ptr<MeshWriter>> open_mesh_writer(
    const std::filesystem::path& path, const Grid& grid, const Look& look,
    const MeshWriterOptions& options = {});

/// Opens a writer, adds `surfaces` and finishes.
[[nodiscard]] Result<> write_mesh(const std::filesystem::path& path,
                                  std::span<const Surface> surfaces, const Grid& grid,
                                  const Look& look, Executor& executor,
                                  const MeshWriterOptions& options = {});

}  // namespace tilescape
