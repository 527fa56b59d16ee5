// A chunk's vertex. Lengths in all of the shaders are voxels.
layout(location = 0) in vec3 chunk_position;
layout(location = 1) in vec3 normal;
layout(location = 2) in float material;
// Which corner of its tile it is, how many that has (0 if smooth), and two bytes of chance.
layout(location = 3) in vec4 tile;
// What daylight.vert found.
layout(location = 4) in vec2 daylight;
// Its owner's cell in the chunk, and its style: 0, the wall's, or `sliced` plus an axis.
layout(location = 5) in vec4 owner;

const float wall = 1.0;
const float sliced = 2.0;

uniform vec3 chunk_origin;
uniform mat4 to_clip;

vec3 scene_position() { return chunk_origin + chunk_position; }
