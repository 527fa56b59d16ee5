#pragma once

#include "bounds.hpp"
#include "gl.hpp"
#include "tilescape/surface/surface.hpp"

namespace tilescape::drawing {

/// One surface on the GPU, with the attributes of `mesh.glsl`. Lengths are in voxels.
class ChunkMesh {
 public:
  ChunkMesh(const Surface& surface, const Grid& grid);

  /// Where its vertices are measured from, in the world.
  [[nodiscard]] dvec3 origin() const { return origin_; }
  /// From `origin`.
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  [[nodiscard]] std::size_t triangles() const { return index_count_ / 3; }

  void draw() const;

  /// Runs the program in use on each vertex, and keeps what it captures as that vertex's daylight.
  void capture_daylight() const;

 private:
  dvec3 origin_;
  Bounds bounds_;
  GLsizei vertex_count_ = 0;
  GLsizei index_count_ = 0;
  gl::Object layout_{gl::Kind::vertex_array};
  gl::Object vertices_{gl::Kind::buffer};
  gl::Object indices_{gl::Kind::buffer};
  gl::Object daylight_{gl::Kind::buffer};
};

}  // namespace tilescape::drawing
