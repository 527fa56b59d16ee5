// What both stages share. In all of this GLSL, lengths are voxels and colours are linear.
precision highp float;
precision highp int;

uniform highp sampler2D ts_look_table;

// The last row is all stone, and stands in for any material that is missing.
vec4 ts_table(int entry, int part) {
  int row = min(entry >> 8, textureSize(ts_look_table, 0).y - 1);
  return texelFetch(ts_look_table, ivec2((entry & 255) * 3 + part, row), 0);
}

// The face's tint, and how much of it there is.
flat TS_VARYING vec4 ts_tint;
// Two values of chance from -1 to 1, then the numbers of materials and of coats.
flat TS_VARYING vec4 ts_face;
TS_VARYING vec3 ts_facing;
// A value for each of up to eight edges of a tile: 0 along that edge and 1 at the other corners.
TS_VARYING vec4 ts_edges[2];
#ifdef TILESCAPE_PLAIN
// Colour and roughness.
flat TS_VARYING vec4 ts_plain;
#else
TS_VARYING vec3 ts_place;
// Two numbers of coats in each component.
flat TS_VARYING uvec4 ts_numbers[2];
TS_VARYING vec4 ts_weights[4];
#endif
