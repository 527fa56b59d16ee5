// A chunk's vertex, beyond what the look's own GLSL declares. Lengths in all shaders are voxels.

// What daylight.vert found. Water has its depth in metres here.
layout(location = 15) in vec2 daylight;

uniform vec3 chunk_origin;
uniform mat4 to_clip;

// One pass lays down the depths that the next tests against.
invariant gl_Position;

vec3 scene_position() { return chunk_origin + ts_position; }
