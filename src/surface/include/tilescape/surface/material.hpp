#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "tilescape/core/material_id.hpp"
#include "tilescape/core/math.hpp"
#include "tilescape/field/field.hpp"
#include "tilescape/surface/texture.hpp"

namespace tilescape {

/// A value that a game attaches to a material. Tilescape carries it and gives it no meaning.
using Property = std::variant<bool, std::int64_t, double, std::string>;

/// From 0xRRGGBB.
[[nodiscard]] inline vec3 colour_of(unsigned rgb) {
  return vec3(rgb >> 16, (rgb >> 8) & 255, rgb & 255) / 255.0F;
}

struct Material {
  std::string name;
  /// sRGB, from 0 to 1. Textures are tinted so that the top one averages this.
  vec3 colour{0.5F};
  /// From 0, a mirror, to 1, matt.
  float roughness = 0.9F;
  /// For `tiles`: from 0, square as brick, to 1, as round as the mesher makes it. A corner takes
  /// the least of the materials that meet there.
  float roundness = 1.0F;
  /// Edits leave its voxels alone, unless they are forced.
  bool unbreakable = false;
  std::map<std::string, Property> properties;
  /// With none it is a plain colour.
  TexturePtr texture;
  /// If set, for cliffs and roofs in place of `texture`.
  TexturePtr side_texture;
  Mapping mapping;
};

/// The material that every world has.
[[nodiscard]] Material stone();

/// A layer over the materials, such as grit, cracks or stains.
struct Overlay {
  std::string name;
  /// From 0, clean, to 1. `fields::patches` makes one with a set coverage.
  FieldPtr weight;
  /// sRGB. As for a material, a texture is tinted to it.
  vec3 colour{0.3F};
  /// How much it hides at full weight.
  float opacity = 1.0F;
  /// Optional. Its height channel is a mask: the overlay shows where that is high.
  TexturePtr texture;
  Mapping mapping;
  /// The materials that it lies on; all of them if empty.
  std::vector<MaterialId> materials;
};

/// Water goes from the one sRGB colour to the other, and from clear to opaque, as it deepens.
struct WaterLook {
  vec3 shallow{0.27F, 0.72F, 0.72F};
  vec3 deep{0.06F, 0.27F, 0.45F};
  /// The depth at which it is nearly all `deep`, in metres.
  float clarity = 10.0F;

  bool operator==(const WaterLook&) const = default;
};

/// How surfaces are dressed, in a picture and in a file alike.
struct Look {
  std::vector<Material> materials{stone()};
  /// Draws a fine, darker line round each face of a tiled surface.
  bool outline = true;
  /// Later ones lie over earlier ones.
  std::vector<Overlay> overlays;
  WaterLook water;
};

}  // namespace tilescape
