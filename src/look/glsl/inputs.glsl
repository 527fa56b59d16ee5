
// What shading.glsl asks for.
uniform highp sampler2DArray ts_look_layers;

vec4 ts_read(float layer, vec2 uv, vec2 across, vec2 down) {
  return textureGrad(ts_look_layers, vec3(uv, layer), across, down);
}

vec2 ts_coat(int slot) {
#ifdef TILESCAPE_PLAIN
  return vec2(0.0);
#else
  uvec4 numbers = (slot < 8 ? ts_numbers[0] : ts_numbers[1]) >> ((slot & 4) * 4) & 0xFFFFU;
  vec4 weights = slot < 8 ? (slot < 4 ? ts_weights[0] : ts_weights[1])
                          : (slot < 12 ? ts_weights[2] : ts_weights[3]);
  vec4 chosen = vec4(equal(ivec4(slot & 3), ivec4(0, 1, 2, 3)));
  return vec2(dot(vec4(numbers), chosen), dot(weights, chosen));
#endif
}

