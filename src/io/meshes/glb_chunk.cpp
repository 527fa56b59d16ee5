#include "glb_chunk.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "bytes.hpp"
#include "tilescape/surface/flat_faces.hpp"

namespace tilescape::meshes {
namespace {

/// A primitive's arrays, wherever they are.
struct Arrays {
  std::span<const vec3> positions;
  std::span<const vec3> normals;
  std::span<const Uv> uvs;
  std::span<const std::uint32_t> indices;
  std::span<const Coat::Corner> corners;
};

constexpr std::uint16_t one = 0xFFFF;

/// Where a face's outline runs.
enum class Outline : std::uint8_t { none, round_face, round_square };

Outline outline_of(const Surface& surface, bool wanted) {
  if (!wanted || surface.shading == Shading::smooth) return Outline::none;
  return surface.shading == Shading::sliced ? Outline::round_square : Outline::round_face;
}

/// Where a point lies on the square of the face's owner.
Uv uv_on_square(const Face& face, vec3 position) {
  const vec3 place = glm::clamp(position - vec3(face.owner) + 0.5F, 0.0F, 1.0F);
  const int axis = axis_across(face);
  return vec2(place[(axis + 1) % 3], place[(axis + 2) % 3]) * float{one} + 0.5F;
}

/// A quad with a line round it takes the whole texture. Any other polygon becomes a fan round its
/// centre, each triangle of which takes the quarter of the texture that lies along one border.
bool has_hub(const Face& face, Outline outline) {
  return outline == Outline::round_face && face.corners != 4;
}

unsigned triangles_of(const Face& face, Outline outline) {
  return has_hub(face, outline) ? face.corners : face.corners - 2U;
}

/// A fan round a hub repeats its first corner, which needs a second UV.
unsigned vertices_of(const Face& face, Outline outline) {
  return has_hub(face, outline) ? face.corners + 2U : face.corners;
}

Coat::Corner hub_of(std::span<const Coat::Corner> corners) {
  const auto count = static_cast<int>(corners.size());
  ivec2 uv(count / 2);
  glm::ivec4 colour(count / 2);
  for (const Coat::Corner& corner : corners) {
    uv += ivec2(corner.uv);
    colour += glm::ivec4(corner.colour);
  }
  return {uv / count, colour / count, corners.front().across};
}

template <class T>
std::byte* put_all(std::byte* place, std::span<const T> values) {
  return std::ranges::copy(std::as_bytes(values), place).out;
}

void append(const FaceGroup& group, const Arrays& arrays, Dress dress, Outline outline,
            GlbChunk& out) {
  dress.outlined = outline != Outline::none;
  GlbPrimitive primitive{.kind = group.kind,
                         .dress = dress,
                         .vertices = arrays.positions.size(),
                         .triangles = arrays.indices.size() / 3};
  vec3 min = arrays.positions.front();
  vec3 max = min;
  for (const vec3 position : arrays.positions) {
    min = glm::min(min, position);
    max = glm::max(max, position);
  }
  primitive.min = min;
  primitive.max = max;
  out.primitives.push_back(primitive);

  const std::size_t start = out.bytes.size();
  out.bytes.resize(start + primitive.bytes());
  std::byte* place = put_all(&out.bytes[start], arrays.positions);
  place = put_all(place, arrays.normals);
  if (dress.has_paint_uvs()) {
    for (const Coat::Corner& corner : arrays.corners) place = put(place, corner.uv);
  }
  place = put_all(place, arrays.uvs);
  if (dress.paint == Paint::vertices) {
    for (const Coat::Corner& corner : arrays.corners) place = put(place, corner.colour);
  }
  for (std::size_t i = 0; dress.bumped && i < arrays.corners.size(); ++i) {
    place = put(place, glm::vec4(tangent_of(arrays.normals[i], arrays.corners[i].across), 1.0F));
  }
  if (primitive.short_indices()) {
    for (const std::uint32_t index : arrays.indices) {
      place = put(place, static_cast<std::uint16_t>(index));
    }
    if (arrays.indices.size() % 2 != 0) place = put(place, std::uint16_t{0});
  } else {
    place = put_all(place, arrays.indices);
  }
  for (const Face& face : group.faces) {
    const std::array owner{face.owner.x, face.owner.y, face.owner.z,
                           static_cast<std::int8_t>(face.side)};
    const unsigned count = triangles_of(face, outline);
    place = put(place, owner);
    for (unsigned more = 1; more < count; ++more) place = put(place, owner);
  }
}

}  // namespace

void GlbEncoder::encode(const Surface& surface, const Coat& coat, GlbChunk& out) {
  out.primitives.clear();
  out.bytes.clear();
  const bool plain = coat.dress.paint == Paint::material;
  const std::span<const FaceGroup> groups = grouper_.group(surface);
  if (plain && surface.shading == Shading::smooth && groups.size() == 1) {
    return append(groups.front(), {surface.positions, surface.normals, {}, surface.indices},
                  coat.dress, Outline::none, out);
  }
  for (const FaceGroup& group : groups) {
    if (surface.shading != Shading::smooth) {
      gather_tiles(surface, group.faces, coat.dress.outlined);
      if (!plain) coat_tiles(surface, group.faces, coat);
    } else if (plain) {
      gather_smooth(surface, group.faces);
    } else {
      gather_coated(surface, group.faces, coat);
    }
    append(group, {positions_, normals_, uvs_, indices_, corners_}, coat.dress,
           outline_of(surface, coat.dress.outlined), out);
  }
}

void GlbEncoder::gather_coated(const Surface& surface, std::span<const Face> faces,
                               const Coat& coat) {
  constexpr std::uint32_t none = ~0U;
  places_.assign(surface.positions.size(), none);
  positions_.clear();
  normals_.clear();
  uvs_.clear();
  corners_.clear();
  twins_.clear();
  indices_.clear();
  const auto place_of = [&](const Face& face, unsigned index) {
    const std::uint32_t vertex = surface.vertex(face, index);
    const Coat::Corner& corner = coat.corners[face.first_index + index];
    for (std::uint32_t place = places_[vertex]; place != none; place = twins_[place]) {
      if (corners_[place] == corner) return place;
    }
    twins_.push_back(std::exchange(places_[vertex], static_cast<std::uint32_t>(corners_.size())));
    corners_.push_back(corner);
    positions_.push_back(surface.positions[vertex]);
    normals_.push_back(surface.normals[vertex]);
    return places_[vertex];
  };
  for (const Face& face : faces) {
    for (unsigned i = 2; i < face.corners; ++i) {
      for (const unsigned index : {0U, i - 1, i}) indices_.push_back(place_of(face, index));
    }
  }
}

void GlbEncoder::coat_tiles(const Surface& surface, std::span<const Face> faces, const Coat& coat) {
  const Outline outline = outline_of(surface, coat.dress.outlined);
  corners_.clear();
  for (const Face& face : faces) {
    const auto corners = std::span(coat.corners).subspan(face.first_index, face.corners);
    if (has_hub(face, outline)) corners_.push_back(hub_of(corners));
    corners_.insert(corners_.end(), corners.begin(), corners.end());
    if (has_hub(face, outline)) corners_.push_back(corners.front());
  }
}

void GlbEncoder::gather_smooth(const Surface& surface, std::span<const Face> faces) {
  // Materials change too often for branches on them: mark, pack and renumber with none.
  places_.assign(surface.positions.size(), 0);
  indices_.resize(surface.indices.size());
  std::uint32_t* index = indices_.data();
  for (const Face& face : faces) {
    const std::uint32_t* triangle = &surface.indices[face.first_index];
    for (unsigned left = triangles_of(face, Outline::none); left > 0; --left, triangle += 3) {
      for (int k = 0; k < 3; ++k) places_[*index++ = triangle[k]] = 1;
    }
  }
  indices_.resize(static_cast<std::size_t>(index - indices_.data()));

  used_.resize(places_.size());
  std::uint32_t count = 0;
  for (std::uint32_t vertex = 0; vertex < places_.size(); ++vertex) {
    used_[count] = vertex;
    count += std::exchange(places_[vertex], count);
  }
  for (std::uint32_t& vertex : indices_) vertex = places_[vertex];

  positions_.resize(count);
  normals_.resize(count);
  uvs_.clear();
  for (std::uint32_t place = 0; place < count; ++place) {
    positions_[place] = surface.positions[used_[place]];
    normals_[place] = surface.normals[used_[place]];
  }
}

void GlbEncoder::gather_tiles(const Surface& surface, std::span<const Face> faces, bool outlined) {
  const Outline outline = outline_of(surface, outlined);
  std::size_t vertices = 0;
  std::size_t triangles = 0;
  for (const Face& face : faces) {
    vertices += vertices_of(face, outline);
    triangles += triangles_of(face, outline);
  }
  positions_.resize(vertices);
  normals_.resize(vertices);
  uvs_.resize(outlined ? vertices : 0);
  indices_.resize(3 * triangles);

  const std::array square{Uv(0, 0), Uv(0, one), Uv(one, one), Uv(one, 0)};
  std::uint32_t first = 0;
  std::uint32_t* index = indices_.data();
  for (const Face& face : faces) {
    const unsigned count = vertices_of(face, outline);
    const auto corner = [&](unsigned i) { return surface.positions[surface.vertex(face, i)]; };
    if (has_hub(face, outline)) {
      vec3 sum(0.0F);
      for (unsigned i = 0; i < face.corners; ++i) sum += corner(i);
      positions_[first] = sum / static_cast<float>(face.corners);
      uvs_[first] = Uv(one / 2);
      for (unsigned i = 0; i <= face.corners; ++i) {
        positions_[first + 1 + i] = corner(i % face.corners);
        uvs_[first + 1 + i] = square[i % 4];
      }
    } else {
      for (unsigned i = 0; i < count; ++i) positions_[first + i] = corner(i);
      if (outline == Outline::round_face) std::ranges::copy(square, &uvs_[first]);
      for (unsigned i = 0; outline == Outline::round_square && i < count; ++i) {
        uvs_[first + i] = uv_on_square(face, corner(i));
      }
    }
    std::fill_n(&normals_[first], count, flat_normal(surface, face));
    for (unsigned i = 2; i < count; ++i) {
      *index++ = first;
      *index++ = first + i - 1;
      *index++ = first + i;
    }
    first += count;
  }
}

}  // namespace tilescape::meshes
