// Records the normal and the depth of the nearest face of water.
in vec4 face;
out vec4 water;

void main() { water = vec4(normalize(face.xyz), clamp(face.w, 0.0, 1e4)); }
