// What shore.frag found, over the x and z and the size of `shore_area`.
uniform sampler2D shore_map;
uniform vec4 shore_area;
uniform float sea_height;
uniform vec3 terrain_min;
uniform vec3 terrain_max;

const vec3 deep_water = vec3(0.003, 0.105, 0.25);
const vec3 shallow_water = vec3(0.01, 0.42, 0.46);
// Of each colour, for a voxel of water.
const vec3 absorption = vec3(0.55, 0.24, 0.22);

// The height of the waves and their slope, without those too small for a pixel `footprint` wide.
vec3 waves(vec2 point, float footprint) {
  vec3 sum = vec3(0.0);
  float wavelength = 9.0;
  point *= vec2(0.6, 1.0) / wavelength;
  for (int octave = 0; octave < 4; ++octave) {
    sum += (noise(point) - vec3(0.5, 0.0, 0.0)) * smoothstep(1.0, 4.0, wavelength / footprint);
    point = next_octave * point * 1.15 + 3.7;
    wavelength /= 2.3;
  }
  return sum;
}

// A line of surf on the shore, and a broken one farther out.
float foam(vec2 land_nearby, float wave) {
  float edge = smoothstep(0.08, 0.34, land_nearby.x + 0.3 * wave);
  float ring = smoothstep(0.05, 0.0, abs(land_nearby.y + 0.07 * wave - 0.15));
  return max(0.85 * edge, 0.5 * ring * smoothstep(-0.3, 0.4, wave)) *
         smoothstep(0.0, 0.06, land_nearby.y);
}

// The shallows fade out towards the rim of the mesh, so that the rim never shows.
float within_rim(vec3 point) {
  vec2 from_rim = min(point.xz - terrain_min.xz, terrain_max.xz - point.xz);
  return smoothstep(0.0, 14.0, min(from_rim.x, from_rim.y));
}

// The sea where a ray meets it at `point`. The ray goes on to the sea bed at `bed`, which has the
// colour `bed_colour`; `bed_seen` is 0 if it meets none.
vec3 sea(vec3 point, vec3 ray, float footprint, vec3 bed, vec3 bed_colour, float bed_seen) {
  vec4 shore = textureLod(shore_map, (point.xz - shore_area.xy) / shore_area.zw, 0.0);
  vec2 inside = min(point.xz - shore_area.xy, shore_area.xy + shore_area.zw - point.xz);
  float open = mix(1.0, shore.z, smoothstep(0.0, 8.0, min(inside.x, inside.y)));
  vec3 wave = waves(point.xz, footprint);
  vec3 normal = normalize(vec3(-0.03 * wave.y, 1.0, -0.03 * wave.z));
  float sunny = sunshine(point, vec3(0.0, 1.0, 0.0));
  vec3 light = ambient(normal, vec2(open)) + sunny * max(dot(normal, sun), 0.0) * sun_light();

  // Light spreads in water, so shadows on it are faint.
  vec3 glow = 0.45 * open + 0.55 * light;
  // A survey's sea is level with the water and has no bed. It gets shallows only along the shore.
  float bed_known = max(smoothstep(0.6, 1.2, sea_height - terrain_min.y), min(2.0 * shore.y, 1.0));
  float shallow = bed_known * shore.w * shore.w * within_rim(point);
  vec3 water = glow * mix(deep_water, shallow_water, shallow);
  float path = (0.6 + 0.5 * (sea_height - bed.y) + 0.5 * distance(point, bed)) * bed_seen;
  vec3 clarity = bed_seen * bed_known * within_rim(bed) * exp(-absorption * path);
  vec3 colour = mix(water, bed_colour, clarity);
  colour *= 1.0 + 0.06 * wave.z;

  vec3 mirrored = reflect(ray, normal);
  // Far off, the waves that can be seen lean towards the eye, and mirror the blue higher up.
  mirrored.y = abs(mirrored.y) + 0.06;
  float fresnel = 0.02 + 0.45 * pow(1.0 - clamp(-dot(ray, normal), 0.0, 0.999), 7.0);
  colour = mix(colour, clear_sky(mirrored) * vec3(0.7, 1.05, 1.1) * open * open, fresnel);
  colour += 0.3 * sunny * highlight(normal, ray, 0.25) * sun_light();
  return mix(colour, 1.15 * glow, foam(shore.xy, wave.x));
}
