#pragma once

#include <cstdint>
#include <vector>

#include "layer.hpp"
#include "tilescape/surface/texture.hpp"

namespace tilescape::art {

/// sRGB from 0 to 1, given as 0xRRGGBB.
[[nodiscard]] inline vec3 rgb(std::uint32_t hex) {
  return vec3(hex >> 16, hex >> 8 & 255, hex & 255) / 255.0F;
}

/// `low` at -1, `middle` at 0 and `high` at 1.
struct Gradient {
  vec3 low;
  vec3 middle;
  vec3 high;

  [[nodiscard]] vec3 operator()(float value) const {
    return middle + (low - middle) * saturated(-value) + (high - middle) * saturated(value);
  }
};

/// A texture while it is painted. No light from any one side is painted in: the normals do that.
struct Canvas {
  std::vector<vec3> colour = std::vector<vec3>(area);
  Layer height = Layer(area);
  /// For an overlay, from 0 to 1. It takes the height's place in the fourth channel.
  Layer mask;
  /// Scales the slopes in the normal map.
  float relief = 1;

  void tint(int index, vec3 paint, float amount) {
    colour[index] += (paint - colour[index]) * amount;
  }
};

/// Darkens what lies below its surroundings, towards `shadow` at `depth` below them, and lightens
/// what stands above them by up to `highlight`.
struct Hollows {
  int radius = 3;
  float depth = 2;
  vec3 shadow{0.6F};
  float highlight = 0.1F;
};
void shade(Canvas& canvas, const Hollows& hollows);

/// Varies the brightness, by about `amount`, over two or three texels.
void add_grain(Canvas& canvas, Dice dice, float amount);

/// Rounds a painting to bytes, and derives its normals.
[[nodiscard]] Texture to_texture(const Canvas& canvas);

}  // namespace tilescape::art
