#pragma once

#include <optional>

#include "bounds.hpp"
#include "gl.hpp"
#include "tilescape/look/draw_mesh.hpp"

namespace tilescape::drawing {

/// A `DrawMesh` on the GPU, with the daylight of `mesh.glsl`. Lengths are in voxels.
class ChunkMesh {
 public:
  explicit ChunkMesh(const DrawMesh& mesh);

  /// Where its vertices are measured from, in the world.
  [[nodiscard]] ivec3 anchor() const { return anchor_; }
  /// From `anchor`.
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  /// Of its vertices that face up.
  [[nodiscard]] const Bounds& level_bounds() const { return level_bounds_; }
  /// A box that holds the owners of its faces.
  [[nodiscard]] const Region& owners() const { return owners_; }
  [[nodiscard]] std::size_t triangles() const { return index_count_ / 3; }
  [[nodiscard]] bool has_coats() const { return has_coats_; }

  /// Returns whether that changed which triangles are hidden. Empty `marks` remove them.
  bool set_marks(const Marks& marks);

  void draw() const;

  /// Runs the program in use on each vertex, and keeps what it captures as that vertex's daylight.
  void capture_daylight() const;

 private:
  struct Marking {
    gl::Object marks{gl::Kind::buffer};
    gl::Object indices{gl::Kind::buffer};
    std::vector<std::uint32_t> shown;
  };

  Cell origin_;
  ivec3 anchor_;
  Bounds bounds_;
  Bounds level_bounds_;
  Region owners_;
  bool has_coats_;
  std::size_t vertex_count_;
  std::size_t index_count_;
  gl::Object layout_{gl::Kind::vertex_array};
  gl::Object vertices_{gl::Kind::buffer};
  gl::Object coats_{gl::Kind::buffer};
  gl::Object indices_{gl::Kind::buffer};
  /// Water has its depths here.
  gl::Object daylight_{gl::Kind::buffer};
  std::optional<Marking> marking_;
};

}  // namespace tilescape::drawing
