// Looking up from sea level, the back of a face is the first thing seen only from inside the land.
out vec4 land;

void main() { land = vec4(gl_FrontFacing ? 0.0 : 1.0); }
