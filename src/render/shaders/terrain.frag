// Records the surface that each sample sees. Lighting comes after, so it is paid for once a sample
// however small the triangles are.
uniform float footprint;
uniform vec3 sun;

in vec2 light;

// The root of the linear colour, and the roughness.
layout(location = 0) out vec4 colour;
// The face's own normal, which shadows need, and 1 for a front face.
layout(location = 1) out vec4 normal;
// The root of the daylight, then how far the normal map turns the normal to the sun and to the sky.
layout(location = 2) out vec4 daylight;

void main() {
  TsShade shade = ts_fragment(footprint);
  vec3 facing = normalize(ts_facing);
  vec3 bend = shade.normal - facing;
  colour = vec4(sqrt(shade.albedo), shade.roughness);
  normal = vec4(facing * 0.5 + 0.5, gl_FrontFacing ? 1.0 : 0.0);
  daylight = vec4(sqrt(max(light, 0.0)), (vec2(dot(bend, sun), bend.y) * 127.0 + 128.0) / 255.0);
}
