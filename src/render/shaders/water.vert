uniform float voxel;

out vec4 face;

void main() {
  face = vec4(ts_normal, daylight.x / voxel);
  gl_Position = to_clip * vec4(scene_position(), 1.0);
}
