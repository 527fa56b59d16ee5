void main() { gl_Position = to_clip * vec4(scene_position(), 1.0); }
