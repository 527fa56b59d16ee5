#include "canvas.hpp"

#include <cmath>

namespace tilescape::art {
namespace {

std::uint8_t to_byte(float value) {
  const float half_up = saturated(value) * 255 + 0.5F;
  return static_cast<std::uint8_t>(half_up);
}

Texel to_texel(vec3 colour, float fourth) {
  return {to_byte(colour.x), to_byte(colour.y), to_byte(colour.z), to_byte(fourth)};
}

/// Gives every material the same mean height and spread, so that none wins a blend everywhere.
Layer levelled(const Layer& height) {
  double sum = 0;
  double squares = 0;
  for (const double value : height) {
    sum += value;
    squares += value * value;
  }
  const double mean = sum / area;
  const double scale = 0.2 / std::sqrt(squares / area - mean * mean);
  return layer_of([&](int i) { return static_cast<float>(0.5 + (height[i] - mean) * scale); });
}

vec3 normal_at(const Canvas& canvas, int x, int y) {
  const Layer& height = canvas.height;
  const vec2 fall = vec2(height[index_of(x - 1, y)] - height[index_of(x + 1, y)],
                         height[index_of(x, y + 1)] - height[index_of(x, y - 1)]) *
                    (canvas.relief / 2);
  // Steps are eased to under 60 degrees, or they would glitter from afar.
  return glm::normalize(vec3(fall, std::sqrt(1 + 0.4F * glm::dot(fall, fall))));
}

}  // namespace

void shade(Canvas& canvas, const Hollows& hollows) {
  const Layer around = blurred(canvas.height, hollows.radius);
  const Gradient light{hollows.shadow, vec3(1), vec3(1 + hollows.highlight)};
  for (int i = 0; i < area; ++i) {
    canvas.colour[i] *= light((canvas.height[i] - around[i]) / hollows.depth);
  }
}

void add_grain(Canvas& canvas, Dice dice, float amount) {
  const Layer grain = clouds(dice, 101, 2, 1);
  for (int i = 0; i < area; ++i) canvas.colour[i] *= 1 + amount * grain[i];
}

Texture to_texture(const Canvas& canvas) {
  const Layer fourth = canvas.mask.empty() ? levelled(canvas.height) : canvas.mask;
  const Texels blank{ivec2(side), std::vector<Texel>(area)};
  Texture texture{.colour = blank, .normals = blank};
  for (int i = 0; i < area; ++i) {
    texture.colour.values[i] = to_texel(canvas.colour[i], fourth[i]);
    texture.normals.values[i] = to_texel(normal_at(canvas, i % side, i / side) * 0.5F + 0.5F, 1);
  }
  return texture;
}

}  // namespace tilescape::art
