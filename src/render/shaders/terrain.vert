// Each material's sRGB colour and roughness. The last stands in for any that is missing.
uniform samplerBuffer palette;

flat out vec4 paint;
flat out vec3 tint;
out vec3 facing;
out vec2 light;
// A value for each of up to eight edges of a tile: 0 along that edge and 1 at the other corners.
out vec4 edges[2];

vec4 edge_values(vec4 edge) {
  float previous = tile.x == 0.0 ? tile.y - 1.0 : tile.x - 1.0;
  vec4 away = min(min(abs(edge - tile.x), abs(edge - previous)), 1.0);
  return tile.y == 0.0 ? vec4(1.0) : away;
}

// Likewise for the four edges of the owner's square, seen along `axis`.
vec4 square_values(float axis) {
  vec3 place = chunk_position - owner.xyz + 0.5;
  vec2 across = axis == 0.0 ? place.yz : axis == 1.0 ? place.zx : place.xy;
  return vec4(across, 1.0 - across);
}

void main() {
  paint = texelFetch(palette, min(int(material), textureSize(palette) - 1));
  vec2 chance = tile.y == 0.0 ? vec2(0.0) : tile.zw / 127.5 - 1.0;
  tint = 0.04 * chance.x + vec3(0.015, 0.0, -0.015) * chance.y;
  facing = normal;
  light = daylight;
  bool whole = owner.w < sliced;
  edges[0] = whole ? edge_values(vec4(0.0, 1.0, 2.0, 3.0)) : square_values(owner.w - sliced);
  edges[1] = whole ? edge_values(vec4(4.0, 5.0, 6.0, 7.0)) : vec4(1.0);
  gl_Position = to_clip * vec4(scene_position(), 1.0);
}
