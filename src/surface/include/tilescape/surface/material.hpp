#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "tilescape/core/material_id.hpp"
#include "tilescape/core/math.hpp"

namespace tilescape {

/// A value that a game attaches to a material. Tilescape carries it and gives it no meaning.
using Property = std::variant<bool, std::int64_t, double, std::string>;

struct Material {
  std::string name;
  /// sRGB, from 0 to 1.
  vec3 colour{0.5F};
  /// From 0, a mirror, to 1, matt.
  float roughness = 0.9F;
  /// For `tiles`: from 0, square as brick, to 1, as round as the mesher makes it. A corner takes
  /// the least of the materials that meet there.
  float roundness = 1.0F;
  /// Edits leave its voxels alone, unless they are forced.
  bool unbreakable = false;
  std::map<std::string, Property> properties;
};

/// The material that every world has.
[[nodiscard]] Material stone();

/// How surfaces are dressed, in a picture and in a file alike.
struct Look {
  std::vector<Material> materials{stone()};
  /// Draws a fine, darker line round each face of a tiled surface.
  bool outline = true;
};

}  // namespace tilescape
