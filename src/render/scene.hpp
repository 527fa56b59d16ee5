#pragma once

#include <map>
#include <tuple>

#include "chunk_mesh.hpp"

namespace tilescape::drawing {

/// Which meshes a pass draws.
enum class Meshes : std::uint8_t {
  /// All but water.
  solid,
  /// The solid ones that have no coats, and those that have.
  bare,
  coated,
  water,
};

/// The chunks' meshes. Shaders see them in scene space: voxels from a whole-numbered point in their
/// midst, so that floats are as exact far from the world's origin as near it.
class Scene {
 public:
  explicit Scene(const Grid& grid) : grid_(grid) {}

  void set(const Surface& surface);
  void remove(Cell origin, Part part);

  /// Both return whether any shadow may have changed.
  bool set_overlays(const std::vector<Overlay>& overlays);
  bool set_marks(Marks marks, const Region& changed);

  /// Centres scene space on the meshes. Call it after changing them, before anything below.
  void settle();

  [[nodiscard]] double voxel() const { return grid_.voxel(); }
  [[nodiscard]] dvec3 from_metres(dvec3 point) const { return point / grid_.voxel() - anchor_; }
  [[nodiscard]] std::size_t triangles() const { return triangles_; }
  [[nodiscard]] bool has(Meshes which) const;
  [[nodiscard]] bool has_wall() const;
  /// The height of the lowest level face of water, in metres.
  [[nodiscard]] std::optional<double> water_level() const { return water_level_; }

  /// The bounds of the meshes after an affine `transform`. With none, those of a unit cube.
  [[nodiscard]] Bounds bounds(const glm::dmat4& transform = glm::dmat4(1.0)) const;

  /// Draws the meshes that are in view, with depth testing. `program` must be in use.
  void draw(const gl::Program& program, const glm::dmat4& to_clip,
            Meshes which = Meshes::solid) const;

  /// See `ChunkMesh::capture_daylight`.
  void capture_daylight(const gl::Program& program) const;

 private:
  using Key = std::tuple<Part, int, int, int>;

  [[nodiscard]] static bool is_among(Meshes which, const Key& key, const ChunkMesh& mesh);
  [[nodiscard]] dvec3 origin_of(const ChunkMesh& mesh) const {
    return dvec3(mesh.anchor()) - anchor_;
  }
  [[nodiscard]] glm::dvec4 corner_of(const ChunkMesh& mesh, int corner) const {
    return {origin_of(mesh) + mesh.bounds().corner(corner), 1.0};
  }
  [[nodiscard]] bool in_view(const ChunkMesh& mesh, const glm::dmat4& to_clip) const;
  void upload(const Key& key, const Surface& surface);

  Grid grid_;
  std::vector<Overlay> overlays_;
  Marks marks_;
  std::map<Key, ChunkMesh> meshes_;
  /// The surfaces whose meshes depend on `overlays_`.
  std::map<Key, Surface> overlaid_;
  dvec3 anchor_{0.0};
  std::size_t triangles_ = 0;
  std::optional<double> water_level_;
};

}  // namespace tilescape::drawing
