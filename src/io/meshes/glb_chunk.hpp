#pragma once

#include <vector>

#include "coat.hpp"
#include "face_groups.hpp"

namespace tilescape::meshes {

/// One glTF primitive. Its arrays follow each other in the order of these functions, and each takes
/// a multiple of four bytes.
struct GlbPrimitive {
  FaceKind kind;
  Dress dress;
  std::size_t vertices = 0;
  std::size_t triangles = 0;
  vec3 min{0.0F};
  vec3 max{0.0F};

  /// glTF forbids the index 65,535 in 16 bits.
  [[nodiscard]] bool short_indices() const { return vertices <= 0xFFFF; }

  /// Of the positions, and again of the normals.
  [[nodiscard]] std::size_t vector_bytes() const { return vertices * sizeof(vec3); }
  [[nodiscard]] std::size_t paint_uv_bytes() const {
    return dress.has_paint_uvs() ? vertices * 4 : 0;
  }
  [[nodiscard]] std::size_t outline_uv_bytes() const { return dress.outlined ? vertices * 4 : 0; }
  [[nodiscard]] std::size_t colour_bytes() const {
    return dress.paint == Paint::vertices ? vertices * 8 : 0;
  }
  [[nodiscard]] std::size_t tangent_bytes() const { return dress.bumped ? vertices * 16 : 0; }
  [[nodiscard]] std::size_t index_bytes() const {
    return short_indices() ? (triangles * 6 + 3) / 4 * 4 : triangles * 12;
  }
  [[nodiscard]] std::size_t owner_bytes() const { return triangles * 4; }

  [[nodiscard]] std::size_t bytes() const {
    return 2 * vector_bytes() + paint_uv_bytes() + outline_uv_bytes() + colour_bytes() +
           tangent_bytes() + index_bytes() + owner_bytes();
  }
};

/// One surface's share of the binary chunk: each primitive's arrays in turn.
struct GlbChunk {
  std::vector<GlbPrimitive> primitives;
  Buffer<std::byte> bytes;
};

/// Keep one for each thread.
class GlbEncoder {
 public:
  /// `out` is cleared and its capacity reused. A smooth surface has no outline, whatever its coat.
  void encode(const Surface& surface, const Coat& coat, GlbChunk& out);

 private:
  /// Each fills the arrays below from some of a surface's faces.
  void gather_smooth(const Surface& surface, std::span<const Face> faces);
  void gather_tiles(const Surface& surface, std::span<const Face> faces, bool outlined);
  /// Likewise, and `corners_` too.
  void gather_coated(const Surface& surface, std::span<const Face> faces, const Coat& coat);
  /// Fills `corners_` after `gather_tiles`.
  void coat_tiles(const Surface& surface, std::span<const Face> faces, const Coat& coat);

  FaceGrouper grouper_;
  Buffer<vec3> positions_;
  Buffer<vec3> normals_;
  Buffer<Uv> uvs_;
  std::vector<Coat::Corner> corners_;
  Buffer<std::uint32_t> indices_;
  /// For each of the surface's vertices, its place in `positions_`, and the reverse.
  Buffer<std::uint32_t> places_;
  Buffer<std::uint32_t> used_;
  /// For each of `positions_`, the place of an earlier copy of its vertex that has another coat.
  Buffer<std::uint32_t> twins_;
};

}  // namespace tilescape::meshes
