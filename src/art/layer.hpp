#pragma once

#include <algorithm>
#include <vector>

#include "dice.hpp"
#include "tilescape/art/built_in_textures.hpp"
#include "tilescape/core/math.hpp"

// All art is made of +, -, *, / and square roots, which round alike on every machine.

namespace tilescape::art {

/// Texels each way. Lengths and heights are in texels, of which a tile has 64.
inline constexpr int side = built_in_texture_side;
inline constexpr int area = side * side;

/// A number for each texel, row by row from the top.
using Layer = std::vector<float>;

/// Wraps round, which is what makes everything seamless.
[[nodiscard]] inline int index_of(int x, int y) {
  return (y & (side - 1)) * side + (x & (side - 1));
}
[[nodiscard]] inline int index_of(vec2 place) {
  return index_of(static_cast<int>(place.x + side), static_cast<int>(place.y + side));
}
[[nodiscard]] inline vec2 place_of(int index) {
  return {index % side, index / side};
}

/// The layer of `value_at(index)`.
template <class Function>
[[nodiscard]] Layer layer_of(const Function& value_at) {
  Layer layer(area);
  for (int i = 0; i < area; ++i) layer[i] = value_at(i);
  return layer;
}

[[nodiscard]] inline float saturated(float value) {
  return std::min(std::max(value, 0.0F), 1.0F);
}

/// Eases from 0 at `from` to 1 at `to`, which may be the lower.
[[nodiscard]] inline float ramp(float from, float to, float value) {
  const float t = saturated((value - from) * (1 / (to - from)));
  return t * t * (3 - 2 * t);
}

/// The unit vector at an angle in turns, to within a degree or two.
[[nodiscard]] vec2 heading(float turns);

/// Gradient noise, mostly from -1 to 1. The first octave has `waves` cells each way, and each next
/// one about twice as many, at `gain` times the strength.
[[nodiscard]] Layer clouds(Dice dice, ivec2 waves, int octaves = 1, float gain = 0.5F);
[[nodiscard]] inline Layer clouds(Dice dice, int waves, int octaves = 1, float gain = 0.5F) {
  return clouds(dice, ivec2(waves), octaves, gain);
}

/// Under a tent that reaches twice `radius` each way.
[[nodiscard]] Layer blurred(Layer layer, int radius);

/// Crests that wind and fork as the wind leaves them, from -1 to 1, steeper on one side. `crests`
/// counts them along each edge, and the more `forks`, the shorter each is.
[[nodiscard]] Layer ripples(Dice dice, ivec2 crests, int forks);

}  // namespace tilescape::art
