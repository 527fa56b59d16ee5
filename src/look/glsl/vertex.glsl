
// See `DrawVertex`, `CoatVertex` and `Marked`.
layout(location = 0) in vec3 ts_position;
layout(location = 1) in vec3 ts_normal;
layout(location = 2) in float ts_material;
layout(location = 3) in vec4 ts_tile;
layout(location = 4) in vec4 ts_owner;
layout(location = 5) in vec2 ts_counts;
layout(location = 6) in vec4 ts_mark;
#ifndef TILESCAPE_PLAIN
layout(location = 7) in vec4 ts_coats_0;
layout(location = 8) in vec4 ts_coats_1;
layout(location = 9) in vec4 ts_coats_2;
layout(location = 10) in vec4 ts_coats_3;
layout(location = 11) in vec4 ts_weights_0;
layout(location = 12) in vec4 ts_weights_1;
layout(location = 13) in vec4 ts_weights_2;
layout(location = 14) in vec4 ts_weights_3;
#endif

// Values of `FaceStyle`.
const float ts_wall = 1.0;
const float ts_sliced = 2.0;

vec4 ts_edge_values(vec4 edge) {
  float previous = ts_tile.x == 0.0 ? ts_tile.y - 1.0 : ts_tile.x - 1.0;
  vec4 away = min(min(abs(edge - ts_tile.x), abs(edge - previous)), 1.0);
  return ts_tile.y == 0.0 ? vec4(1.0) : away;
}

// Likewise for the four edges of the owner's square, seen along `axis`.
vec4 ts_square_values(float axis) {
  vec3 place = ts_position - ts_owner.xyz + 0.5;
  vec2 across = axis == 0.0 ? place.yz : axis == 1.0 ? place.zx : place.xy;
  return vec4(across, 1.0 - across);
}

// Call it from `main`. It passes on all that `ts_fragment` needs.
void ts_vertex() {
  vec3 root = ts_mark.rgb / 255.0;
  ts_tint = vec4(root * root, (ts_mark.a - 1.0) / 254.0);
  ts_face = vec4(ts_tile.y == 0.0 ? vec2(0.0) : ts_tile.zw / 127.5 - 1.0, max(ts_counts, 1.0));
  ts_facing = ts_normal;
  bool whole = ts_owner.w < ts_sliced;
  ts_edges[0] = whole ? ts_edge_values(vec4(0, 1, 2, 3)) : ts_square_values(ts_owner.w - ts_sliced);
  ts_edges[1] = whole ? ts_edge_values(vec4(4, 5, 6, 7)) : vec4(1.0);
#ifdef TILESCAPE_PLAIN
  int entry = 4 * int(ts_material);
  ts_plain = vec4(ts_table(entry, 0).rgb, ts_table(entry, 1).w);
#else
  ts_place = ts_position;
  bool bare = ts_counts.x == 0.0;
  ts_numbers[0] = bare ? uvec4(ts_material) : uvec4(ts_coats_0) | uvec4(ts_coats_1) << 16;
  ts_numbers[1] = uvec4(ts_coats_2) | uvec4(ts_coats_3) << 16;
  ts_weights[0] = bare ? vec4(1.0) : ts_weights_0;
  ts_weights[1] = ts_weights_1;
  ts_weights[2] = ts_weights_2;
  ts_weights[3] = ts_weights_3;
#endif
}
