#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "meshes/glb_reader.hpp"
#include "tilescape/field/noise.hpp"
#include "tilescape/field/operators.hpp"
#include "tilescape/look/colour.hpp"
#include "tilescape/look/shader.hpp"
#include "tilescape/world/bake.hpp"

namespace tilescape::test {

/// Red runs one way and green the other, and the normals lean with them.
inline TexturePtr waves(int side = 128, int crests = 1) {
  Texture texture{.name = "waves", .colour = {ivec2(side)}, .normals = {ivec2(side)}};
  for (int i = 0; i < side * side; ++i) {
    const vec2 wave = glm::sin(vec2(ivec2(i % side, i / side) * crests) *
                               (2 * std::numbers::pi_v<float> / float(side)));
    const glm::vec<2, std::uint8_t> byte(128.0F + 70.0F * wave);
    texture.colour.values.push_back({byte.x, byte.y, 128, 128});
    texture.normals.values.push_back({byte.x, byte.y, 220, 255});
  }
  return std::make_shared<Texture>(std::move(texture));
}

inline Look textured(bool outline = false) {
  return {.materials = {{.name = "one", .colour = {0.6F, 0.5F, 0.3F}, .texture = waves()},
                        {.name = "other", .colour = {0.2F, 0.4F, 0.7F}, .texture = waves()}},
          .outline = outline};
}

/// Rough ground in four chunks, with overhangs if the mesher can make them.
inline std::vector<Surface> terrain(std::string_view mesher, Cell middle = Cell(0),
                                    bool wall = false) {
  Recipe recipe{
      .density = fields::ground(*fields::noise({.wavelength = 9, .amplitude = 6, .offset = 10})),
      .region = {middle + Cell(-10, 0, -10), middle + Cell(10, 24, 10)},
      .mesher = *make_mesher(mesher),
      .wall = wall};
  if (mesher != "columns") {
    recipe.density = fields::add(
        recipe.density, *fields::noise({.dimensions = 3, .wavelength = 5, .amplitude = 7}));
  }
  InlineExecutor executor;
  return *bake(recipe, executor);
}

/// Level tiles from the origin, in chunks.
inline std::vector<Surface> level(int side) {
  std::vector<Surface> surfaces;
  for (const Cell chunk : cells_in({Cell(0), Cell((side + 31) / 32, 1, (side + 31) / 32)})) {
    Surface surface{.origin = chunk * chunk_size, .shading = Shading::tiled};
    for (const Cell cell :
         cells_in({Cell(0), glm::min(Cell(side, 1, side) - surface.origin, 32)})) {
      add_face(surface, cube_face(cell, Side::up), {.owner = cell, .side = Side::up});
    }
    surfaces.push_back(std::move(surface));
  }
  return surfaces;
}

/// Blends materials 0 and 1 by weights that run on through space, whichever way faces look.
inline void blend_biomes(std::vector<Surface>& surfaces) {
  for (Surface& surface : surfaces) {
    Blend& blend = surface.blend;
    blend.biomes = {0, 1};
    for (const int biome : {0, 1}) {
      for (const vec3 position : surface.positions) {
        const dvec3 at = dvec3(surface.origin) + dvec3(position);
        const auto weight =
            static_cast<int>(128.0 + 100.0 * std::sin(0.2 * at.x + 0.4 * at.y - 0.15 * at.z));
        blend.biome_weights.push_back(biome == 0 ? weight : full_weight - weight);
      }
      blend.biome_materials.insert(blend.biome_materials.end(), surface.faces.size(), biome);
    }
  }
}

/// Bilinear, from a mipmap made by boxes, in the image's own values from 0 to 1.
inline vec3 sample(const tinygltf::Image& image, vec2 uv, int mip = 0) {
  const int side = 1 << mip;
  const ivec2 size(image.width, image.height);
  const vec2 at = uv * vec2(size / side) - 0.5F;
  vec3 sum(0.0F);
  for (const ivec2 step : {ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)}) {
    const vec2 corner = glm::floor(at) + vec2(step);
    const vec2 weight = 1.0F - glm::abs(at - corner);
    for (int i = 0; i < side * side; ++i) {
      const ivec2 texel =
          glm::clamp(ivec2(corner) * side + ivec2(i % side, i / side), ivec2(0), size - 1);
      const unsigned char* bytes = &image.image[(texel.y * size.x + texel.x) * image.component];
      sum += vec3(bytes[0], bytes[1], bytes[2]) * weight.x * weight.y;
    }
  }
  return sum / static_cast<float>(255 * side * side);
}

inline float difference(vec3 one, vec3 other) {
  const vec3 each = glm::abs(one - other);
  return std::max({each.x, each.y, each.z});
}

template <class T>
auto mixed(const std::array<T, 3>& values, vec3 shares) {
  using Floats = glm::vec<T::length(), float>;
  return Floats(values[0]) * shares.x + Floats(values[1]) * shares.y + Floats(values[2]) * shares.z;
}

inline float quantile(std::vector<float> values, double share) {
  std::ranges::sort(values);
  return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size() - 1)));
}

class Atlas : public Glb {
 protected:
  void write(const std::vector<Surface>& surfaces, const Look& look, int texture_size) {
    BackwardsExecutor executor;
    const auto writer = *open_mesh_writer(path, {}, look, {.texture_size = texture_size});
    ASSERT_TRUE(writer->add(surfaces, executor));
    ASSERT_TRUE(writer->finish(executor));
    baked = writer->baked();
    model = load(path);
  }

  [[nodiscard]] const tinygltf::Image& image(int texture) const {
    return model.images.at(model.textures.at(texture).source);
  }

  [[nodiscard]] vec3 colour_at(const Triangle& triangle, vec3 shares, int mip = 0) const {
    const auto& pbr = model.materials.at(triangle.material).pbrMetallicRoughness;
    return sample(image(pbr.baseColorTexture.index), mixed(triangle.uvs, shares) / 65535.0F, mip);
  }

  /// For each triangle with some area: `measure(the file's triangle, the look at shares of it)`.
  [[nodiscard]] std::vector<float> compare(const std::vector<Surface>& surfaces, const Look& look,
                                           vec3 shares, const auto& measure) const {
    const auto key = [](const std::array<dvec3, 3>& corners) {
      return std::bit_cast<std::array<double, 9>>(corners);
    };
    std::map<std::array<double, 9>, Triangle> found;
    for (const Triangle& triangle : triangles_of(model)) found[key(triangle.corners)] = triangle;
    const Shader shader(look, {});
    const float footprint = 1.0F / std::max(baked.texels_per_tile, 1.0F);
    std::vector<float> errors;
    for (const Surface& surface : surfaces) {
      for (std::size_t index = 0; index < surface.faces.size(); ++index) {
        const Face& face = surface.faces[index];
        const auto corner = [&](unsigned i) {
          return Grid().to_metres(surface.origin, surface.positions[surface.vertex(face, i)]);
        };
        for (unsigned fan = 0; fan + 2 < face.corners; ++fan) {
          const Triangle& triangle = found.at(key({corner(0), corner(fan + 1), corner(fan + 2)}));
          if (glm::length(triangle.area()) < 0.02) continue;
          Shade shade;
          shader.shade(surface, {index, fan, footprint}, {&shares, 1}, {&shade, 1});
          errors.push_back(measure(triangle, shade));
        }
      }
    }
    return errors;
  }

  [[nodiscard]] std::vector<float> colour_errors(const std::vector<Surface>& surfaces,
                                                 const Look& look, vec3 shares, int mip = 0) const {
    return compare(surfaces, look, shares, [&](const Triangle& triangle, const Shade& shade) {
      return difference(colour_at(triangle, shares, mip), to_srgb(shade.albedo));
    });
  }

  static constexpr vec3 middle{1.0F / 3.0F};
  Model model;
  BakedTextures baked;
};

}  // namespace tilescape::test
