#pragma once

#include <array>
#include <functional>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "tilescape/surface/surface.hpp"

namespace tilescape {

/// The most materials and overlays that show on any one face. Beyond that the faintest are left
/// out.
inline constexpr std::size_t most_coats = 16;

/// A sliced face has `sliced` plus the axis across its square.
enum class FaceStyle : std::int8_t { whole, wall, sliced };

struct DrawVertex {
  /// Voxels from the centre of `DrawMesh::anchor`.
  vec3 position;
  glm::vec<3, std::int16_t> normal;
  MaterialId material;
  /// Which corner of its tile it is, how many corners that has, and two bytes of chance. All are 0
  /// on a smooth surface.
  std::array<std::uint8_t, 4> tile;
  /// The owner's cell from `DrawMesh::origin`, and the `FaceStyle`.
  glm::vec<4, std::int8_t> owner;
  /// How many of its coats are materials, and how many there are; 0 if the mesh has none. The rest
  /// is padding.
  std::array<std::uint8_t, 4> counts;
};
static_assert(sizeof(DrawVertex) == 32);

/// The materials of a face's biomes and then its overlays, with their weights at one vertex.
struct CoatVertex {
  std::array<std::uint16_t, most_coats> numbers{};
  std::array<std::uint8_t, most_coats> weights{};

  bool operator==(const CoatVertex&) const = default;
};

/// A `Surface` as the streams that our GLSL reads. A triangle's material and owner are those of its
/// last vertex, which is where OpenGL takes flat values from.
struct DrawMesh {
  /// The surface's own.
  Cell origin{0};
  /// In voxels from the world's origin, for `ts_anchor`. On a square grid it is `origin`.
  ivec3 anchor{0};
  std::vector<DrawVertex> vertices;
  /// One for each vertex, or none if the surface has no blend.
  std::vector<CoatVertex> coats;
  /// For water, one for each vertex: as `Surface::depths`.
  std::vector<float> depths;
  std::vector<std::uint32_t> indices;
};

/// Of `overlays`, only how many there are and their `materials` matter.
[[nodiscard]] DrawMesh make_draw_mesh(const Surface& surface, const Grid& grid,
                                      std::span<const Overlay> overlays);

/// What a game does to the faces of a cell, as for selection or fog of war.
struct Mark {
  /// sRGB.
  vec3 tint{0.0F};
  /// From 0, the face's own colour, to 1, all `tint`.
  float strength = 0.0F;
  bool hidden = false;
};

using Marks = std::function<Mark(Cell)>;

struct Marked {
  /// A stream with one for each vertex.
  std::vector<Texel> marks;
  /// The triangles that are not hidden, to draw in place of `DrawMesh::indices`.
  std::vector<std::uint32_t> indices;
};

/// Applies `marks` to the owners of a mesh's faces. The mesh's own streams stay as they are.
[[nodiscard]] Marked mark(const DrawMesh& mesh, const Marks& marks);

/// The arguments of one call of `glVertexAttribPointer`.
struct VertexAttribute {
  enum class Stream : std::uint8_t { vertices, coats, marks };
  /// The values are OpenGL's.
  enum class Type : std::uint16_t { i8 = 0x1400, u8, i16, u16, f32 = 0x1406 };

  Stream stream;
  unsigned location;
  int size;
  Type type;
  bool normalised;
  int stride;
  std::size_t offset;
};

/// Leave those of a stream that is empty disabled. Location 15 is free.
[[nodiscard]] std::span<const VertexAttribute> vertex_attributes();

}  // namespace tilescape
