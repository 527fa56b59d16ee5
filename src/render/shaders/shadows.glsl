uniform sampler2DArrayShadow shadow_maps;
uniform mat4 to_shadow_map[48];
uniform int shadow_layers;
uniform float shadow_texel;

const float golden_angle = 2.39996323;

// 1 where the layer's light reaches the point, and 0 where it does not.
float lit(int layer, vec3 point) {
  vec3 map = (to_shadow_map[layer] * vec4(point, 1.0)).xyz;
  return texture(shadow_maps, vec4(map.xy, layer, min(map.z, 1.0)));
}

vec3 towards_light(int layer) {
  mat4 to_map = to_shadow_map[layer];
  return -normalize(vec3(to_map[0].z, to_map[1].z, to_map[2].z));
}

// Points spread evenly over the unit disc.
vec2 spiral(int index, int count) {
  float angle = golden_angle * float(index);
  return sqrt((float(index) + 0.5) / float(count)) * vec2(cos(angle), sin(angle));
}
