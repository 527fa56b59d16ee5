// Ambient occlusion, from shadow maps all over the sky. It is found in the world and not on the
// screen, so it has no halos, and a cave is dark however it is looked at.

// The share of the sky light that would reach the vertex on open ground that does reach it, and the
// share of the whole sky that it can see, whichever way it faces.
out vec2 seen;

void main() {
  vec3 normal = ts_normal;
  vec3 point = scene_position() + normal * (0.1 + 1.1 * shadow_texel);
  float reaching = 0.0;
  float facing = 0.0;
  float open = 0.0;
  for (int layer = 0; layer < shadow_layers; ++layer) {
    float visible = lit(layer, point);
    float weight = max(dot(normal, towards_light(layer)), 0.002);
    reaching += visible * weight;
    facing += weight;
    open += visible;
  }
  seen = vec2(reaching / facing, open / float(shadow_layers));
  // Nothing stands outside the wall, so its light is even, however long its triangles are.
  if (ts_owner.w == ts_wall) seen = vec2(1.0, 0.6 + 0.4 * normal.y);
  gl_Position = vec4(0.0);
}
