#pragma once

#include <vector>

#include "face_groups.hpp"

namespace tilescape::meshes {

/// One glTF primitive. Its arrays follow each other in the order of these functions, and each takes
/// a multiple of four bytes.
struct GlbPrimitive {
  FaceKind kind;
  bool outlined = false;
  std::size_t vertices = 0;
  std::size_t triangles = 0;
  vec3 min{0.0F};
  vec3 max{0.0F};

  /// glTF forbids the index 65,535 in 16 bits.
  [[nodiscard]] bool short_indices() const { return vertices <= 0xFFFF; }

  /// Of the positions, and again of the normals.
  [[nodiscard]] std::size_t vector_bytes() const { return vertices * sizeof(vec3); }
  [[nodiscard]] std::size_t uv_bytes() const { return outlined ? vertices * 4 : 0; }
  [[nodiscard]] std::size_t index_bytes() const {
    return short_indices() ? (triangles * 6 + 3) / 4 * 4 : triangles * 12;
  }
  [[nodiscard]] std::size_t owner_bytes() const { return triangles * 4; }

  [[nodiscard]] std::size_t bytes() const {
    return 2 * vector_bytes() + uv_bytes() + index_bytes() + owner_bytes();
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
  /// `out` is cleared and its capacity reused.
  void encode(const Surface& surface, bool outline, GlbChunk& out);

 private:
  using Uv = glm::vec<2, std::uint16_t>;

  /// Each fills the arrays below from some of a surface's faces.
  void gather_smooth(const Surface& surface, std::span<const Face> faces);
  void gather_tiles(const Surface& surface, std::span<const Face> faces, bool outlined);

  FaceGrouper grouper_;
  Buffer<vec3> positions_;
  Buffer<vec3> normals_;
  Buffer<Uv> uvs_;
  Buffer<std::uint32_t> indices_;
  /// For each of the surface's vertices, its place in `positions_`, and the reverse.
  Buffer<std::uint32_t> places_;
  Buffer<std::uint32_t> used_;
};

}  // namespace tilescape::meshes
