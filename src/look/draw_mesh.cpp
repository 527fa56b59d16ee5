#include "tilescape/look/draw_mesh.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "face_coats.hpp"
#include "placement.hpp"
#include "tilescape/look/colour.hpp"
#include "tilescape/surface/flat_faces.hpp"

namespace tilescape {
namespace {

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
  if (surface.part == Part::wall) return static_cast<int>(FaceStyle::wall);
  if (surface.shading != Shading::sliced) return static_cast<int>(FaceStyle::whole);
  return static_cast<int>(FaceStyle::sliced) + axis_across(face);
}

/// A tile has vertices of its own. Smooth faces share theirs, unless their coats differ.
class Builder {
 public:
  Builder(const Surface& surface, const Grid& grid, std::span<const Overlay> overlays)
      : surface_(surface),
        placement_(surface, grid),
        coats_(surface, overlays),
        tiled_(surface.shading != Shading::smooth),
        blended_(!surface.blend.empty()),
        latest_(surface.positions.size(), none) {}

  DrawMesh build() && {
    out_.origin = surface_.origin;
    out_.anchor = placement_.anchor;
    out_.indices.reserve(surface_.indices.size());
    for (std::size_t i = 0; i < surface_.faces.size(); ++i) {
      const Face& face = surface_.faces[i];
      if (blended_) coats_.find(i);
      add_corners(face);
      for (unsigned fan = 0; fan + 2 < face.corners; ++fan) add_triangle(face, fan);
    }
    return std::move(out_);
  }

 private:
  static constexpr std::uint32_t none = ~0U;

  std::uint32_t add(DrawVertex vertex, const CoatVertex& coat, std::uint32_t source) {
    out_.vertices.push_back(vertex);
    if (blended_) out_.coats.push_back(coat);
    if (!surface_.depths.empty()) out_.depths.push_back(surface_.depths[source]);
    claimed_.push_back(tiled_);
    return latest_[source] = static_cast<std::uint32_t>(out_.vertices.size() - 1);
  }

  void add_corners(const Face& face) {
    DrawVertex vertex{.material = face.material, .owner = {face.owner, style_of(surface_, face)}};
    if (blended_) vertex.counts = {std::uint8_t(coats_.materials()), std::uint8_t(coats_.count())};
    if (tiled_) {
      // The fragments of a tile share one tint.
      const bool is_fragment = surface_.shading == Shading::sliced && face.role == Role::surface;
      const std::uint32_t chance = scramble(surface_.owner(face) * Cell(1, is_fragment ? 0 : 1, 1));
      vertex.tile = {0, face.corners, std::uint8_t(chance), std::uint8_t(chance >> 8)};
      vertex.normal = placement_.normal(flat_normal(surface_, face)) * 32767.0F;
    }
    for (std::uint8_t corner = 0; corner < face.corners; ++corner) {
      const std::uint32_t source = surface_.vertex(face, corner);
      const CoatVertex coat = blended_ ? coats_.at(source) : CoatVertex();
      if (tiled_) {
        vertex.tile[0] = corner;
      } else if (can_share(latest_[source], vertex, coat)) {
        continue;
      } else {
        vertex.normal = placement_.normal(surface_.normals[source]) * 32767.0F;
      }
      vertex.position = placement_.position(surface_.positions[source]);
      add(vertex, coat, source);
    }
  }

  [[nodiscard]] bool can_share(std::uint32_t index, const DrawVertex& vertex,
                               const CoatVertex& coat) const {
    if (index == none) return false;
    const DrawVertex& other = out_.vertices[index];
    return other.material == vertex.material &&
           (!blended_ || (other.counts == vertex.counts && out_.coats[index] == coat));
  }

  /// Turns the triangle so that it ends on a vertex with its own owner.
  void add_triangle(const Face& face, unsigned fan) {
    const std::uint32_t* sources = &surface_.indices[face.first_index + 3 * fan];
    const std::size_t last = tiled_ ? 2 : claim(face, sources);
    for (std::size_t i = 1; i <= 3; ++i) out_.indices.push_back(latest_[sources[(last + i) % 3]]);
  }

  /// Which of three vertices has the face's owner. If none has, one is given it, or else copied.
  std::size_t claim(const Face& face, const std::uint32_t* sources) {
    const glm::vec<4, std::int8_t> owner(face.owner, style_of(surface_, face));
    // The first and the last are those that the next triangle of a fan has too.
    constexpr std::array<std::size_t, 3> order{0, 2, 1};
    std::size_t chosen = order.size();
    for (const std::size_t corner : order) {
      const std::uint32_t index = latest_[sources[corner]];
      if (claimed_[index] && out_.vertices[index].owner == owner) return corner;
      if (!claimed_[index] && chosen == order.size()) chosen = corner;
    }
    if (chosen == order.size()) {
      chosen = 0;
      const std::uint32_t taken = latest_[sources[0]];
      add(out_.vertices[taken], blended_ ? CoatVertex(out_.coats[taken]) : CoatVertex(),
          sources[0]);
    }
    const std::uint32_t index = latest_[sources[chosen]];
    out_.vertices[index].owner = owner;
    claimed_[index] = true;
    return chosen;
  }

  const Surface& surface_;
  look::Placement placement_;
  look::FaceCoats coats_;
  bool tiled_;
  bool blended_;
  /// For each of the surface's vertices, the last that was made of it.
  std::vector<std::uint32_t> latest_;
  /// For each vertex made, whether a triangle ends on it.
  std::vector<std::uint8_t> claimed_;
  DrawMesh out_;
};

/// Colours are roots, as in `LookTables`. Strength starts from 1, which a disabled attribute has.
Texel encode_mark(const Mark& mark) {
  if (!(mark.strength > 0.0F)) return {0, 0, 0, 1};
  const glm::vec<4, std::uint8_t> bytes(glm::round(glm::vec4(
      glm::sqrt(to_linear(mark.tint)) * 255.0F, 1.0F + 254.0F * std::min(mark.strength, 1.0F))));
  return {bytes.r, bytes.g, bytes.b, bytes.a};
}

}  // namespace

DrawMesh make_draw_mesh(const Surface& surface, const Grid& grid,
                        std::span<const Overlay> overlays) {
  return Builder(surface, grid, overlays).build();
}

Marked mark(const DrawMesh& mesh, const Marks& marks) {
  Marked out{.marks = std::vector<Texel>(mesh.vertices.size(), encode_mark({}))};
  out.indices.reserve(mesh.indices.size());
  Cell owner(0);
  Mark current;
  Texel encoded = encode_mark(current);
  for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
    const auto triangle = std::span(mesh.indices).subspan(first, 3);
    const Cell next = mesh.origin + Cell(mesh.vertices[triangle[2]].owner);
    if (first == 0 || next != owner) {
      owner = next;
      const Mark before = std::exchange(current, marks(owner));
      if (current.tint != before.tint || current.strength != before.strength) {
        encoded = encode_mark(current);
      }
    }
    out.marks[triangle[2]] = encoded;
    if (!current.hidden) out.indices.insert(out.indices.end(), triangle.begin(), triangle.end());
  }
  return out;
}

std::span<const VertexAttribute> vertex_attributes() {
  using enum VertexAttribute::Stream;
  using enum VertexAttribute::Type;
  constexpr int base = sizeof(DrawVertex);
  constexpr int coat = sizeof(CoatVertex);
  constexpr std::size_t weights = offsetof(CoatVertex, weights);
  static constexpr std::array<VertexAttribute, 15> all{{
      {vertices, 0, 3, f32, false, base, offsetof(DrawVertex, position)},
      {vertices, 1, 3, i16, true, base, offsetof(DrawVertex, normal)},
      {vertices, 2, 1, u16, false, base, offsetof(DrawVertex, material)},
      {vertices, 3, 4, u8, false, base, offsetof(DrawVertex, tile)},
      {vertices, 4, 4, i8, false, base, offsetof(DrawVertex, owner)},
      {vertices, 5, 2, u8, false, base, offsetof(DrawVertex, counts)},
      {marks, 6, 4, u8, false, sizeof(Texel), 0},
      {coats, 7, 4, u16, false, coat, 0},
      {coats, 8, 4, u16, false, coat, 8},
      {coats, 9, 4, u16, false, coat, 16},
      {coats, 10, 4, u16, false, coat, 24},
      {coats, 11, 4, u8, true, coat, weights},
      {coats, 12, 4, u8, true, coat, weights + 4},
      {coats, 13, 4, u8, true, coat, weights + 8},
      {coats, 14, 4, u8, true, coat, weights + 12},
  }};
  return all;
}

}  // namespace tilescape
