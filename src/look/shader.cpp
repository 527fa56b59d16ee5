#include "tilescape/look/shader.hpp"

#include <algorithm>
#include <bit>

#include "as_glsl.hpp"
#include "face_coats.hpp"
#include "placement.hpp"
#include "tilescape/look/tables.hpp"
#include "tilescape/surface/flat_faces.hpp"

namespace tilescape {
namespace as_glsl {
namespace {

/// A texel with 16 bits for each channel, so that one multiplication scales all four.
using Wide = std::uint64_t;

Wide widen(Texel texel) {
  static_assert(std::endian::native == std::endian::little);
  const Wide bits = std::bit_cast<std::uint32_t>(texel);
  return (bits | bits << 24) & 0x00FF'00FF'00FF'00FF;
}

/// `share` is in 256ths, as on a GPU.
Wide between(Wide a, Wide b, unsigned share) {
  return (a * (256 - share) + b * share + 0x0080'0080'0080'0080) >> 8 & 0x00FF'00FF'00FF'00FF;
}

/// What a GPU does for shading.glsl, and that file itself.
class Machine {
 public:
  explicit Machine(const LookTables& tables) : tables_(tables) {}

  /// The numbers and weights in the slots.
  std::array<vec2, most_coats> coats{};

  [[nodiscard]] vec2 ts_coat(int slot) const { return coats[slot]; }

  [[nodiscard]] vec4 ts_table(int entry, int part) const {
    return tables_.table[std::min(std::size_t{3} * entry, tables_.table.size() - 3) + part];
  }

  [[nodiscard]] vec4 ts_read(float layer, vec2 uv, vec2 across, vec2 down) const {
    const float step = std::sqrt(max(dot(across, across), dot(down, down))) * float(tables_.side);
    // A float's bits are nearly its logarithm: here in 256ths of a level.
    const int last = static_cast<int>(tables_.levels.size()) - 1;
    const int detail = clamp((std::bit_cast<int>(step) >> 15) - 127 * 256, 0, last * 256);
    Wide value = bilinear(static_cast<int>(layer), uv, detail >> 8);
    if (const unsigned share = detail & 255; share > 0) {
      value = between(value, bilinear(static_cast<int>(layer), uv, (detail >> 8) + 1), share);
    }
    const auto channel = [&](int shift) { return static_cast<int>(value >> shift & 255); };
    return vec4(channel(0), channel(32), channel(16), channel(48)) * (1.0F / 255.0F);
  }

#include "glsl/shading.glsl"

 private:
  [[nodiscard]] Wide bilinear(int layer, vec2 uv, int level) const {
    const int side = tables_.side >> level;
    const Texel* texels = &tables_.levels[level][std::size_t{1} * layer * side * side];
    // In 256ths of a texel, from the centre of the first.
    const ivec2 at = ivec2(uv * float(side * 256) + 0.5F) - 128;
    const ivec2 first = (at >> 8) & (side - 1);
    const ivec2 next = (first + 1) & (side - 1);
    const auto row = [&](int y) {
      return between(widen(texels[y * side + first.x]), widen(texels[y * side + next.x]),
                     at.x & 255);
    };
    return between(row(first.y), row(next.y), at.y & 255);
  }

  const LookTables& tables_;
};

}  // namespace
}  // namespace as_glsl

using as_glsl::Machine;

struct Shader::State {
  LookTables tables;
  std::vector<Overlay> overlays;
  Grid grid;
};

Shader::Shader(const Look& look, const Grid& grid)
    : state_(std::make_shared<State>(State{make_tables(look), look.overlays, grid})) {}

void Shader::shade(const Surface& surface, const ShadedTriangle& triangle,
                   std::span<const vec3> points, std::span<Shade> out) const {
  const Face& face = surface.faces[triangle.face];
  const look::Placement placement(surface, state_->grid);
  look::FaceCoats coats(surface, state_->overlays);
  coats.find(triangle.face);

  Machine machine(state_->tables);
  const bool smooth = surface.shading == Shading::smooth;
  std::array<vec3, 3> positions;
  std::array<vec3, 3> normals;
  std::array<vec3, most_coats> weights;
  for (int corner = 0; corner < 3; ++corner) {
    const std::uint32_t vertex = surface.indices[face.first_index + 3 * triangle.fan + corner];
    positions[corner] = placement.position(surface.positions[vertex]);
    normals[corner] = surface.normals[vertex];
    const CoatVertex coat = coats.at(vertex);
    for (int slot = 0; slot < coats.count(); ++slot) {
      machine.coats[slot].x = coat.numbers[slot];
      weights[slot][corner] = float(coat.weights[slot]) / full_weight;
    }
  }

  Machine::TsPoint point{.anchor = placement.anchor,
                         .materials = coats.materials(),
                         .coats = coats.count(),
                         .normal_maps = triangle.normal_maps};
  // Every plane sees a step of just the footprint in one of these.
  point.across = vec3(triangle.footprint, 0.0F, 0.0F);
  point.down = vec3(0.0F, 0.0F, triangle.footprint);
  if (!smooth) point.normal = placement.normal(flat_normal(surface, face));
  for (std::size_t i = 0; i < points.size(); ++i) {
    const vec3 shares = points[i];
    const auto at = [&](const std::array<vec3, 3>& corners) {
      return corners[0] + shares.y * (corners[1] - corners[0]) +
             shares.z * (corners[2] - corners[0]);
    };
    point.position = at(positions);
    if (smooth) point.normal = placement.normal(at(normals));
    for (int slot = 0; slot < point.coats; ++slot) {
      machine.coats[slot].y = glm::dot(weights[slot], shares);
    }
    const Machine::TsShade shade = machine.ts_shade(point);
    out[i] = {shade.albedo, shade.normal, shade.roughness};
  }
}

bool Shader::is_plain(const Surface& surface, std::size_t face) const {
  look::FaceCoats coats(surface, state_->overlays);
  coats.find(face);
  const Face& polygon = surface.faces[face];
  const Machine machine(state_->tables);
  // A side has a layer if either texture is set.
  return coats.count() == 1 &&
         coats.at(surface.vertex(polygon, 0)).numbers[0] == polygon.material &&
         machine.ts_table(4 * polygon.material + 1, 1).x < 0.0F;
}

}  // namespace tilescape
