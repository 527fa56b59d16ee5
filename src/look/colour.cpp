#include "tilescape/look/colour.hpp"

#include <algorithm>

#include "as_glsl.hpp"
#include "texels.hpp"
#include "tilescape/art/built_in_textures.hpp"

namespace tilescape {
namespace as_glsl {
namespace {
#include "glsl/water.glsl"
}  // namespace
}  // namespace as_glsl

namespace {

/// NaN becomes 0.
constexpr double unit_range(double value) {
  return value > 0.0 ? std::min(value, 1.0) : 0.0;
}

/// `pow` differs between machines, so x^2.4 is taken as x^2 times its own fifth root, which
/// Newton's method finds.
constexpr double decode(double srgb) {
  if (srgb <= 0.04045) return srgb / 12.92;
  const double base = (srgb + 0.055) / 1.055;
  const double squared = base * base;
  double root = 1.0;
  for (int step = 0; step < 12; ++step) {
    root = (4.0 * root + squared / (root * root * root * root)) / 5.0;
  }
  return std::min(squared * root, 1.0);
}

double encode(double linear) {
  double srgb = 0.0;
  for (int bit = 1; bit <= 30; ++bit) {
    const double higher = srgb + 1.0 / (1 << bit);
    if (decode(higher) <= linear) srgb = higher;
  }
  return srgb;
}

constexpr std::array<float, 256> decode_bytes(double offset) {
  std::array<float, 256> values{};
  for (int byte = 0; byte < 256; ++byte) values[byte] = float(decode((byte + offset) / 255));
  return values;
}

/// The linear values at which each byte gives way to the next.
constexpr auto thresholds = decode_bytes(0.5);

/// The byte at the start of each of these steps, which are too short to hold two thresholds.
constexpr int steps = 4096;
constexpr auto byte_at_step = [] {
  std::array<std::uint8_t, steps + 1> bytes{};
  std::uint8_t byte = 0;
  for (int step = 0; step <= steps; ++step) {
    if (byte < 255 && thresholds[byte] <= float(step) / steps) ++byte;
    bytes[step] = byte;
  }
  return bytes;
}();

}  // namespace

const std::array<float, 256> look::linear_of_byte = decode_bytes(0.0);

vec3 to_linear(vec3 srgb) {
  return {decode(unit_range(srgb.r)), decode(unit_range(srgb.g)), decode(unit_range(srgb.b))};
}

vec3 to_srgb(vec3 linear) {
  return {encode(linear.r), encode(linear.g), encode(linear.b)};
}

std::uint8_t to_srgb_byte(float linear) {
  const std::uint8_t byte = byte_at_step[static_cast<std::size_t>(unit_range(linear) * steps)];
  return byte < 255 && thresholds[byte] <= linear ? byte + 1 : byte;
}

vec3 mean_colour(const Texture& texture) {
  if (is_unpainted(texture)) return unpainted_colour(texture);
  return to_srgb(look::mean_of(texture.colour));
}

glm::vec4 water_colour(const WaterLook& water, float depth) {
  return as_glsl::ts_water(to_linear(water.shallow), to_linear(water.deep),
                           depth > 0.0F ? depth / water.clarity : 0.0F);
}

}  // namespace tilescape
