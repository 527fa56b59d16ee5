#pragma once

#include <cstddef>
#include <cstdint>

#include "tilescape/core/buffer.hpp"
#include "tilescape/grid/grid.hpp"
#include "tilescape/surface/blend.hpp"
#include "tilescape/surface/material.hpp"

namespace tilescape {

/// Every position is a whole number of these steps, in grid units. So a vertex that two chunks
/// share is the same point exactly, and can be welded by position.
inline constexpr float position_step = 0x1p-16F;

enum class Role : std::uint8_t { surface, skirt, wall, water };

enum class Shading : std::uint8_t {
  /// One continuous skin, lit by the vertices' normals.
  smooth,
  /// Separate tiles, each lit by its own `face_normal` and outlined.
  tiled,
  /// Tiles that may be cut into several faces. Each is lit by its own normal, and outlined only
  /// where it reaches the border of its owner's square, as seen across its `side`.
  sliced,
};

/// A chunk has at most one surface of each part. All faces of `Role::water` are in the last.
enum class Part : std::uint8_t { ground, wall, water };

/// A polygon. Its `corners - 2` triangles are a fan that starts at `first_index`.
struct Face {
  std::uint32_t first_index;
  /// The cell that the face belongs to, relative to the surface's origin.
  glm::vec<3, std::int8_t> owner;
  std::uint8_t corners;
  MaterialId material;
  Role role;
  /// The side of the owner that it covers.
  Side side;

  bool operator==(const Face&) const = default;
};
static_assert(sizeof(Face) == 12);

/// One chunk's geometry. `positions`, `normals` and `indices` go to a GPU as they are: two vertex
/// streams of three floats, and a list of counter-clockwise triangles. Every vertex is used.
struct Surface {
  /// The chunk's first cell.
  Cell origin{0};
  Part part = Part::ground;
  Shading shading = Shading::smooth;
  /// From `origin`, the cells that were meshed: all the faces come from these.
  Region cells{Cell(0), Cell(chunk_size)};
  /// Grid units from the centre of `origin`; see `Grid::to_metres`.
  Buffer<vec3> positions;
  /// Unit length, pointing into the air.
  Buffer<vec3> normals;
  Buffer<std::uint32_t> indices;
  /// In the order of `indices`, and covering them all.
  Buffer<Face> faces;
  Blend blend;
  /// For each vertex of water: the metres of it from the sea's level down to the bed. Else empty.
  Buffer<float> depths;

  [[nodiscard]] bool empty() const { return faces.empty(); }
  [[nodiscard]] std::size_t triangle_count() const { return indices.size() / 3; }
  /// The memory that the arrays' contents take.
  [[nodiscard]] std::size_t bytes() const;

  [[nodiscard]] Cell owner(const Face& face) const { return origin + Cell(face.owner); }

  /// The vertex at a face's corner, counting counter-clockwise from 0.
  [[nodiscard]] std::uint32_t vertex(const Face& face, unsigned corner) const {
    return indices[face.first_index + (corner < 3 ? corner : 3 * corner - 4)];
  }

  /// Starts again with no faces, keeping the arrays' memory.
  void reset(Cell new_origin, Shading new_shading, Part new_part = Part::ground);

  bool operator==(const Surface&) const = default;
};

/// The unit normal of the whole polygon, in grid units; up if it has no area.
[[nodiscard]] vec3 face_normal(const Surface& surface, const Face& face);

/// A hash of a surface, but for its `cells`; the same on every machine.
[[nodiscard]] std::uint64_t hash(const Surface& surface);

}  // namespace tilescape
