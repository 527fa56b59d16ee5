#include "chunk_mesh.hpp"

#include <array>
#include <cstddef>

#include "tilescape/surface/flat_faces.hpp"

namespace tilescape::drawing {
namespace {

enum Attribute : GLuint { position, normal, material, tile, daylight, owner };

/// As in `mesh.glsl`. A sliced face's style is `sliced` plus the axis across its square.
enum Style : std::int8_t { whole, wall, sliced };

struct Vertex {
  vec3 position;
  glm::vec<3, std::int16_t> normal;
  MaterialId material;
  /// Which corner of its tile it is, how many corners that has, and two bytes of chance. All are 0
  /// on a smooth surface.
  std::array<std::uint8_t, 4> tile;
  /// The owner's cell, and the face's `Style`.
  glm::vec<4, std::int8_t> owner;
};

struct Geometry {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
};

std::uint32_t scramble(Cell cell) {
  std::uint32_t bits = 0;
  for (int axis = 0; axis < 3; ++axis) {
    bits = (bits + static_cast<std::uint32_t>(cell[axis])) * 0x9E3779B1U;
    bits = (bits ^ (bits >> 15)) * 0x85EBCA6BU;
    bits ^= bits >> 13;
  }
  return bits;
}

int style_of(const Surface& surface, const Face& face) {
  if (surface.part == Part::wall) return wall;
  return surface.shading == Shading::sliced ? sliced + axis_across(face) : whole;
}

/// A tile has vertices of its own. Smooth faces share theirs, unless their materials differ.
Geometry lay_out(const Surface& surface, vec3 stretch) {
  constexpr std::uint32_t none = ~0U;
  const bool tiled = surface.shading != Shading::smooth;
  Geometry out;
  out.indices.reserve(surface.indices.size());
  std::vector<std::uint32_t> latest(surface.positions.size(), none);
  for (const Face& face : surface.faces) {
    const vec3 flat = tiled ? flat_normal(surface, face) : vec3(0.0F);
    // The fragments of a tile share one tint.
    const bool is_fragment = surface.shading == Shading::sliced && face.role == Role::surface;
    const std::uint32_t chance = scramble(surface.owner(face) * Cell(1, is_fragment ? 0 : 1, 1));
    for (std::uint8_t corner = 0; corner < face.corners; ++corner) {
      const std::uint32_t source = surface.vertex(face, corner);
      std::uint32_t& index = latest[source];
      if (!tiled && index != none && out.vertices[index].material == face.material) continue;
      index = static_cast<std::uint32_t>(out.vertices.size());
      const vec3 facing = glm::normalize((tiled ? flat : surface.normals[source]) / stretch);
      Vertex& vertex = out.vertices.emplace_back(Vertex{surface.positions[source] * stretch,
                                                        facing * 32767.0F,
                                                        face.material,
                                                        {},
                                                        {face.owner, style_of(surface, face)}});
      if (tiled) {
        vertex.tile = {corner, face.corners, std::uint8_t(chance), std::uint8_t(chance >> 8)};
      }
    }
    for (unsigned i = 0; i < 3U * (face.corners - 2); ++i) {
      out.indices.push_back(latest[surface.indices[face.first_index + i]]);
    }
  }
  return out;
}

template <class T>
void upload(GLenum binding, GLuint buffer, const std::vector<T>& values) {
  glBindBuffer(binding, buffer);
  glBufferData(binding, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(),
               GL_STATIC_DRAW);
}

void describe(Attribute attribute, GLint size, GLenum type, std::size_t offset) {
  glEnableVertexAttribArray(attribute);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
  const auto* pointer = reinterpret_cast<const void*>(offset);
  glVertexAttribPointer(attribute, size, type, attribute == normal, sizeof(Vertex), pointer);
}

}  // namespace

ChunkMesh::ChunkMesh(const Surface& surface, const Grid& grid) {
  const dvec3 stretch = grid.scale() / grid.voxel();
  const Geometry geometry = lay_out(surface, stretch);
  origin_ = grid.centre(surface.origin) * stretch;
  for (const vec3 point : surface.positions) bounds_.add(dvec3(point) * stretch);
  vertex_count_ = static_cast<GLsizei>(geometry.vertices.size());
  index_count_ = static_cast<GLsizei>(geometry.indices.size());

  glBindVertexArray(layout_);
  upload(GL_ELEMENT_ARRAY_BUFFER, indices_, geometry.indices);
  upload(GL_ARRAY_BUFFER, vertices_, geometry.vertices);
  describe(position, 3, GL_FLOAT, offsetof(Vertex, position));
  describe(normal, 3, GL_SHORT, offsetof(Vertex, normal));
  describe(material, 1, GL_UNSIGNED_SHORT, offsetof(Vertex, material));
  describe(tile, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, tile));
  describe(owner, 4, GL_BYTE, offsetof(Vertex, owner));
  upload(GL_ARRAY_BUFFER, daylight_, std::vector<vec2>(geometry.vertices.size(), vec2(1.0F)));
  glEnableVertexAttribArray(daylight);
  glVertexAttribPointer(daylight, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
}

void ChunkMesh::draw() const {
  glBindVertexArray(layout_);
  glDrawElements(GL_TRIANGLES, index_count_, GL_UNSIGNED_INT, nullptr);
}

void ChunkMesh::capture_daylight() const {
  glBindVertexArray(layout_);
  glDisableVertexAttribArray(daylight);
  glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, daylight_);
  glBeginTransformFeedback(GL_POINTS);
  glDrawArrays(GL_POINTS, 0, vertex_count_);
  glEndTransformFeedback();
  glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
  glEnableVertexAttribArray(daylight);
}

}  // namespace tilescape::drawing
