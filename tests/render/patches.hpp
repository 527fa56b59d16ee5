#pragma once

#include <random>

#include "render/scenes.hpp"
#include "tilescape/look/shader.hpp"

/// Flat patches of tiles and made-up textures, for tests of shading.
namespace tilescape::test {

/// A square of `tiles` x `tiles` quads, row by row, as it is seen from the air.
struct Patch {
  Cell origin{0};
  /// The top left corner, from the centre of `origin`.
  vec3 corner{-0.5F, 0.5F, -0.5F};
  vec3 right{1.0F, 0.0F, 0.0F};
  vec3 down{0.0F, 0.0F, 1.0F};
  int tiles = 4;

  [[nodiscard]] Surface surface(Shading shading = Shading::smooth) const {
    Surface out{.origin = origin, .shading = shading};
    const vec3 normal = glm::normalize(glm::cross(down, right));
    const auto row = static_cast<std::uint32_t>(tiles + 1);
    for (int y = 0; y <= tiles; ++y) {
      for (int x = 0; x <= tiles; ++x) {
        out.positions.push_back(corner + float(x) * right + float(y) * down);
        out.normals.push_back(normal);
        if (x == tiles || y == tiles) continue;
        out.faces.push_back(
            {.first_index = static_cast<std::uint32_t>(out.indices.size()),
             .owner = glm::round(out.positions.back() + (right + down - normal) / 2.0F),
             .corners = 4});
        for (const std::uint32_t step : {0U, row, row + 1, 0U, row + 1, 1U}) {
          out.indices.push_back(y * row + x + step);
        }
      }
    }
    return out;
  }

  /// Shades the point that is `place` tiles to the right and down.
  [[nodiscard]] Shade shade(const Shader& shader, const Surface& made, vec2 place,
                            float footprint = 0.0F) const {
    const ivec2 tile = glm::min(ivec2(place), tiles - 1);
    const vec2 in = place - vec2(tile);
    const bool second = in.x > in.y;
    const vec3 shares =
        second ? vec3(1 - in.x, in.y, in.x - in.y) : vec3(1 - in.y, in.y - in.x, in.x);
    Shade out;
    shader.shade(made, {static_cast<std::size_t>(tile.y * tiles + tile.x), second, footprint},
                 std::span(&shares, 1), std::span(&out, 1));
    return out;
  }
};

inline Texels texels_of(ivec2 size, const std::function<Texel(int, int)>& texel) {
  Texels out{size};
  for (int i = 0; i < size.x * size.y; ++i) out.values.push_back(texel(i % size.x, i / size.x));
  return out;
}

/// White noise in all four channels, and in the normal map if it has one.
inline TexturePtr noise_texture(unsigned seed, int side, bool normal_map = false) {
  std::mt19937 random(seed);
  const auto byte = [&](int least) { return std::uint8_t(least + random() % (256 - 2 * least)); };
  Texture out;
  out.colour = texels_of(ivec2(side),
                         [&](int, int) { return Texel{byte(70), byte(70), byte(70), byte(60)}; });
  if (normal_map) {
    out.normals = texels_of(ivec2(side), [&](int, int) { return Texel{byte(80), byte(80), 235}; });
  }
  return std::make_shared<Texture>(std::move(out));
}

/// Gives the surface lists of weights that are functions of a vertex's position.
using Weight = std::function<float(vec3)>;

inline void add_weights(const Surface& surface, const Weight& weight, Buffer<std::uint8_t>& list) {
  for (const vec3 position : surface.positions) {
    list.push_back(std::uint8_t(glm::round(glm::clamp(weight(position), 0.0F, 1.0F) * 255.0F)));
  }
}

inline void add_biome(Surface& surface, MaterialId material, const Weight& weight) {
  Blend& blend = surface.blend;
  blend.biomes.push_back(static_cast<std::uint16_t>(blend.biomes.size()));
  blend.biome_materials.insert(blend.biome_materials.end(), surface.faces.size(), material);
  add_weights(surface, weight, blend.biome_weights);
}

inline void add_overlay(Surface& surface, int overlay, const Weight& weight) {
  surface.blend.overlays.push_back(static_cast<std::uint16_t>(overlay));
  add_weights(surface, weight, surface.blend.overlay_weights);
}

}  // namespace tilescape::test
