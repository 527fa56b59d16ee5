// All light is linear, and scaled so that a white surface square on to light of 1 shows as 1.
uniform vec3 sun;

const vec3 zenith = vec3(0.06, 0.28, 0.72);
const vec3 horizon = vec3(0.58, 0.78, 0.92);
const vec3 nadir = vec3(0.04, 0.085, 0.165);

// Value noise from 0 to 1, and its slope.
vec3 noise(vec2 point) {
  vec2 cell = floor(point);
  vec2 f = point - cell;
  uvec4 corner = uvec4(ivec4(cell.xyxy) + ivec4(0, 0, 1, 1));
  uvec4 bits = (corner.xzxz * 0x9E3779B1u) ^ (corner.yyww * 0x85EBCA6Bu);
  bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
  vec4 v = vec4(ivec4(bits >> 16)) / 65535.0;
  vec2 ease = f * f * (3.0 - 2.0 * f);
  vec2 rows = mix(v.xz, v.yw, ease.x);
  vec2 slope = vec2(mix(v.y - v.x, v.w - v.z, ease.y), rows.y - rows.x) * 6.0 * f * (1.0 - f);
  return vec3(mix(rows.x, rows.y, ease.y), slope);
}

// Turns and doubles a point from one octave of noise to the next.
const mat2 next_octave = mat2(1.6, 1.2, -1.2, 1.6);

// It reddens as it sinks.
vec3 sun_light() {
  return mix(vec3(1.55, 0.85, 0.42), vec3(1.44, 1.26, 0.96), smoothstep(0.0, 0.6, sun.y));
}

// Below the horizon it darkens to a plain backdrop.
vec3 clear_sky(vec3 direction) {
  vec3 above = mix(zenith, horizon, exp(-11.0 * abs(direction.y)));
  vec3 below = mix(nadir, horizon, exp(-3.8 * abs(direction.y)));
  float glow = max(dot(direction, sun), 0.0);
  glow *= glow;
  return (direction.y > 0.0 ? above : below) + 0.12 * glow * glow * sun_light();
}

vec3 sky(vec3 direction) {
  vec2 point = 3.4 * direction.xz / (max(direction.y, 0.0) + 0.2);
  float cloud = 0.0;
  for (float weight = 0.5; weight > 0.02 && direction.y > 0.0; weight *= 0.5) {
    cloud += weight * noise(point).x;
    point = next_octave * point + 7.3;
  }
  float cover = smoothstep(0.5, 0.8, cloud) * smoothstep(0.0, 0.04, direction.y);
  return mix(clear_sky(direction), 0.8 + 0.4 * sun_light(), 0.8 * cover);
}
