#pragma once

#include <map>
#include <tuple>

#include "chunk_mesh.hpp"

namespace tilescape::drawing {

/// The chunks' meshes. Shaders see them in scene space: voxels from a whole-numbered point in their
/// midst, so that floats are as exact far from the world's origin as near it.
class Scene {
 public:
  explicit Scene(const Grid& grid) : grid_(grid) {}

  void set(const Surface& surface);
  void remove(Cell origin, Part part);

  /// Centres scene space on the meshes. Call it after changing them, before anything below.
  void settle();

  [[nodiscard]] double voxel() const { return grid_.voxel(); }
  [[nodiscard]] dvec3 from_metres(dvec3 point) const { return point / grid_.voxel() - anchor_; }
  [[nodiscard]] std::size_t triangles() const { return triangles_; }

  /// The bounds of the meshes after an affine `transform`. With none, those of a unit cube.
  [[nodiscard]] Bounds bounds(const glm::dmat4& transform = glm::dmat4(1.0)) const;

  /// Draws the meshes that are in view, with depth testing. `program` must be in use.
  void draw(const gl::Program& program, const glm::dmat4& to_clip) const;

  /// See `ChunkMesh::capture_daylight`.
  void capture_daylight(const gl::Program& program) const;

 private:
  [[nodiscard]] glm::dvec4 corner_of(const ChunkMesh& mesh, int corner) const {
    return {mesh.origin() - anchor_ + mesh.bounds().corner(corner), 1.0};
  }
  [[nodiscard]] bool in_view(const ChunkMesh& mesh, const glm::dmat4& to_clip) const;

  Grid grid_;
  std::map<std::tuple<Part, int, int, int>, ChunkMesh> meshes_;
  dvec3 anchor_{0.0};
  std::size_t triangles_ = 0;
};

}  // namespace tilescape::drawing
