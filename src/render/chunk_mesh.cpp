#include "chunk_mesh.hpp"

namespace tilescape::drawing {
namespace {

using Stream = VertexAttribute::Stream;

/// As in `mesh.glsl`.
constexpr GLuint daylight = 15;

template <class T>
void upload(GLenum binding, GLuint buffer, const std::vector<T>& values) {
  glBindBuffer(binding, buffer);
  glBufferData(binding, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(),
               GL_STATIC_DRAW);
}

template <class T>
std::vector<T> download(GLuint buffer, std::size_t count) {
  std::vector<T> values(count);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glGetBufferSubData(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(count * sizeof(T)), values.data());
  return values;
}

template <class T>
void attach(Stream stream, GLuint buffer, const std::vector<T>& values) {
  upload(GL_ARRAY_BUFFER, buffer, values);
  for (const VertexAttribute& each : vertex_attributes()) {
    if (each.stream != stream) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
    const auto* pointer = reinterpret_cast<const void*>(each.offset);
    glVertexAttribPointer(each.location, each.size, static_cast<GLenum>(each.type), each.normalised,
                          each.stride, pointer);
    (values.empty() ? glDisableVertexAttribArray : glEnableVertexAttribArray)(each.location);
  }
}

}  // namespace

ChunkMesh::ChunkMesh(const DrawMesh& mesh)
    : origin_(mesh.origin),
      anchor_(mesh.anchor),
      has_coats_(!mesh.coats.empty()),
      vertex_count_(mesh.vertices.size()),
      index_count_(mesh.indices.size()) {
  Bounds owners;
  for (const DrawVertex& vertex : mesh.vertices) {
    bounds_.add(vertex.position);
    owners.add(dvec3(vertex.owner));
    if (vertex.normal.y > 32000) level_bounds_.add(vertex.position);
  }
  owners_ = {origin_ + Cell(owners.min), origin_ + Cell(owners.max) + 1};

  glBindVertexArray(layout_);
  upload(GL_ELEMENT_ARRAY_BUFFER, indices_, mesh.indices);
  attach(Stream::vertices, vertices_, mesh.vertices);
  if (has_coats_) attach(Stream::coats, coats_, mesh.coats);
  std::vector<vec2> light(vertex_count_, vec2(1.0F));
  for (std::size_t i = 0; i < mesh.depths.size(); ++i) light[i].x = mesh.depths[i];
  upload(GL_ARRAY_BUFFER, daylight_, light);
  glEnableVertexAttribArray(daylight);
  glVertexAttribPointer(daylight, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
}

bool ChunkMesh::set_marks(const Marks& marks) {
  if (!marks && !marking_) return false;
  // Few meshes are ever marked, so it is not worth keeping a second copy of them all.
  const DrawMesh mesh{.origin = origin_,
                      .vertices = download<DrawVertex>(vertices_, vertex_count_),
                      .indices = download<std::uint32_t>(indices_, index_count_)};
  Marked marked = marks ? mark(mesh, marks) : Marked{.indices = mesh.indices};
  const bool changed = marked.indices != (marking_ ? marking_->shown : mesh.indices);
  if (!marking_) marking_ = Marking();
  glBindVertexArray(layout_);
  attach(Stream::marks, marking_->marks, marked.marks);
  upload(GL_ELEMENT_ARRAY_BUFFER, marking_->indices, marked.indices);
  marking_->shown = std::move(marked.indices);
  return changed;
}

void ChunkMesh::draw() const {
  glBindVertexArray(layout_);
  const std::size_t count = marking_ ? marking_->shown.size() : index_count_;
  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(count), GL_UNSIGNED_INT, nullptr);
}

void ChunkMesh::capture_daylight() const {
  glBindVertexArray(layout_);
  glDisableVertexAttribArray(daylight);
  glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, daylight_);
  glBeginTransformFeedback(GL_POINTS);
  glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(vertex_count_));
  glEndTransformFeedback();
  glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
  glEnableVertexAttribArray(daylight);
}

}  // namespace tilescape::drawing
