#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "tilescape/core/math.hpp"

namespace tilescape {

/// The most texels along either side of a texture.
inline constexpr int max_texture_side = 8192;

using Texel = std::array<std::uint8_t, 4>;

/// Rows run from the top, which is north on level ground and up on a cliff.
struct Texels {
  ivec2 size{0};
  std::vector<Texel> values;

  [[nodiscard]] bool empty() const { return values.empty(); }
  bool operator==(const Texels&) const = default;
};

/// Art that repeats seamlessly.
struct Texture {
  /// What saves and messages call it.
  std::string name;
  /// sRGB, and in the fourth channel a height. Where there is none, that is 128 throughout.
  Texels colour;
  /// Optional, and of any size: a normal map as in glTF, with red to the right and green to the
  /// top.
  Texels normals;
  /// Whether it is the built-in one of that name, so that a save needs only the name. It may then
  /// have no texels yet: see `painted`.
  bool built_in = false;
};

using TexturePtr = std::shared_ptr<const Texture>;

/// How textures lie on the world.
struct Mapping {
  /// One copy of a texture covers this many tiles, from the world's origin. One that is not square
  /// repeats along its shorter side.
  int span = 8;
  /// Shifts and mixes the copies, so that not even they repeat.
  bool hide_repeat = false;

  bool operator==(const Mapping&) const = default;
};

}  // namespace tilescape
