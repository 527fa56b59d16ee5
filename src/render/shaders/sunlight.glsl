uniform int sample_index;
uniform int sample_count;

const vec3 sky_light = vec3(0.24, 0.36, 0.58);
// A little light everywhere, so that the back of a cave can still be made out.
const vec3 gloom = vec3(0.022, 0.024, 0.034);

// The share of the sun that a point sees. Taps are spread over the surface's own plane, just above
// it, so it cannot shadow itself. The samples of a pixel take turns round one spiral.
float sunshine(vec3 point, vec3 normal) {
  const int taps = 4;
  float radius = max(0.3, 1.5 * shadow_texel);
  vec3 u = normalize(cross(normal, abs(normal.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
  mat2x3 plane = mat2x3(u, cross(normal, u)) * radius;
  point += normal * (0.07 + 1.4 * shadow_texel);
  float sum = 0.0;
  for (int tap = 0; tap < taps; ++tap) {
    sum += lit(0, point + plane * spiral(sample_index * taps + tap, sample_count * taps));
  }
  return sum / float(taps);
}

// The light on a surface from all but the sun. `upward` is the y of its normal, and `daylight` is
// as daylight.vert found it.
vec3 ambient(float upward, vec2 daylight) {
  float from_sky = daylight.x * (0.5 + 0.5 * upward);
  // What hides the sky is terrain, which glows with the sun if much of the sky can be seen nearby.
  vec3 bounced = sun_light() * vec3(0.25, 0.22, 0.22) * (0.3 + sun.y) * sqrt(daylight.y);
  return gloom + from_sky * sky_light + (1.0 - from_sky) * bounced;
}

// The sun's highlight, by normalised Blinn-Phong.
float highlight(vec3 normal, vec3 ray, float roughness) {
  float power = 2.0 / max(roughness * roughness * roughness * roughness, 0.002);
  return 0.04 * (power + 8.0) / 8.0 * pow(max(dot(normal, normalize(sun - ray)), 1e-4), power);
}
