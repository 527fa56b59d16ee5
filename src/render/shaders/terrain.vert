out vec2 light;

void main() {
  ts_vertex();
  light = daylight;
  gl_Position = to_clip * vec4(scene_position(), 1.0);
}
