// Maps the sea's surface: the share of land close by, the share a little farther off, the share of
// the sky light that reaches it, and how shallow it is.
uniform sampler2D land;
// The depth of the bed, from 0 at the surface to 1 where the shallows end.
uniform sampler2D bed;
uniform vec4 area;
uniform float sea_height;

in vec2 uv;
out vec4 shore;

void main() {
  const int taps = 32;
  vec3 sums = vec3(0.0);
  for (int tap = 0; tap < taps; ++tap) {
    vec2 offset = spiral(tap, taps) / area.zw;
    float wide = textureLod(land, uv + 4.5 * offset, 0.0).r;
    sums += vec3(textureLod(land, uv + 1.2 * offset, 0.0).r, wide,
                 max(wide, 1.0 - textureLod(bed, uv + 4.5 * offset, 0.0).r));
  }
  vec2 plan = area.xy + uv * area.zw;
  vec3 point = vec3(plan.x, sea_height + 0.1 + shadow_texel, plan.y);
  vec2 sky = vec2(0.0);
  for (int layer = 0; layer < shadow_layers; ++layer) {
    sky += vec2(lit(layer, point), 1.0) * towards_light(layer).y;
  }
  shore = vec4(sums.xy / float(taps), sky.x / sky.y, sums.z / float(taps));
}
