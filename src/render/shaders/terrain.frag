// Records the surface that each sample sees. Lighting comes after, so it is paid for once a sample
// however small the triangles are.
uniform float outline;

flat in vec4 paint;
flat in vec3 tint;
in vec3 facing;
in vec2 light;
in vec4 edges[2];

// sRGB and roughness.
layout(location = 0) out vec4 colour;
// The normal, and 1 for a front face.
layout(location = 1) out vec4 normal;
layout(location = 2) out vec2 daylight;

// How much of the pixel the outlines of four edges cover. `across` is the tile's width in pixels.
vec4 lines(vec4 values, out vec4 across) {
  vec4 dx = dFdx(values);
  vec4 dy = dFdy(values);
  across = inversesqrt(dx * dx + dy * dy + 1e-12);
  // Each tile draws its half of a line, which is a fixed share of the tile, within limits.
  vec4 half_width = clamp(0.03 * across, 0.4, 3.0);
  vec4 cover = clamp(half_width + 0.5 - values * across, 0.0, 1.0);
  return cover * smoothstep(1.5, 6.0, across);
}

void main() {
  vec4 across;
  vec4 unused;
  vec4 cover = max(lines(edges[0], across), lines(edges[1], unused));
  float line = outline * max(max(cover.x, cover.y), max(cover.z, cover.w));
  float size = min(min(across.x, across.y), min(across.z, across.w));
  vec3 shade = (1.0 + tint * smoothstep(0.5, 3.0, size)) * (1.0 - 0.3 * line);
  colour = vec4(paint.rgb * shade, paint.a);
  normal = vec4(normalize(facing) * 0.5 + 0.5, gl_FrontFacing ? 1.0 : 0.0);
  daylight = sqrt(max(light, 0.0));
}
