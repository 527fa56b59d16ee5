// What shore.frag found, over the x and z and the size of `shore_area`.
uniform sampler2D shore_map;
uniform vec4 shore_area;
uniform float sea_height;
uniform vec3 terrain_min;
uniform vec3 terrain_max;
uniform float sea_lift;
// Whether a sea runs to the horizon, and whether the scene has water of its own.
uniform bool backdrop;
uniform bool water_faces;
// The `WaterLook`, in linear colours and voxels.
uniform vec3 shallow_water;
uniform vec3 deep_water;
uniform float water_clarity;

// What a ray meets beyond the water.
struct Bed {
  vec3 point;
  vec3 colour;
  // 0 if it meets nothing, or the back of a face.
  float seen;
  // The y of its normal.
  float upward;
};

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

float from_rim(vec3 point) {
  vec2 inside = min(point.xz - terrain_min.xz, terrain_max.xz - point.xz);
  return min(inside.x, inside.y);
}

// Under a backdrop the shallows fade out towards the rim of the mesh, so that the rim never shows.
float within_rim(vec3 point) { return backdrop ? smoothstep(1.0, 15.0, from_rim(point)) : 1.0; }

// The water where a ray meets it at `point`. `face` is its normal, and its depth in voxels, which
// is negative if that is not known.
vec3 sea(vec3 point, vec4 face, vec3 ray, float footprint, Bed bed) {
  // The map of the shore holds for one level only.
  float level = smoothstep(0.5, 0.9, face.y);
  float mapped = level * step(abs(point.y - sea_height), 0.25);
  vec4 shore = textureLod(shore_map, (point.xz - shore_area.xy) / shore_area.zw, 0.0);
  vec2 inside = min(point.xz - shore_area.xy, shore_area.xy + shore_area.zw - point.xz);
  float open = mix(1.0, shore.z, mapped * smoothstep(0.0, 8.0, min(inside.x, inside.y)));
  vec3 wave = waves(point.xz, footprint) * level;
  vec3 normal = normalize(face.xyz - 0.03 * vec3(wave.y, 0.0, wave.z));
  float sunny = sunshine(point, face.xyz);
  vec3 light = ambient(normal.y, vec2(open)) + sunny * max(dot(normal, sun), 0.0) * sun_light();
  // Light spreads in water, so shadows on it are faint.
  vec3 glow = 0.45 * open + 0.55 * light;

  // A survey's sea is level with the water and has no bed. It gets shallows only along the shore.
  float bed_known = max(smoothstep(0.6, 1.2, sea_height - terrain_min.y), min(2.0 * shore.y, 1.0));
  if (!backdrop) bed_known = 1.0;
  // A cut face darkens downwards.
  float depth = mix(0.25 * face.w + max(sea_height - point.y, 0.0), face.w, level);
  vec3 body = face.w < 0.0 ? mix(deep_water, shallow_water, 0.7 * shore.w * shore.w)
                           : ts_water(shallow_water, deep_water, depth / water_clarity).rgb;
  body = mix(deep_water, body, bed_known * within_rim(point));
  float path = 0.5 * (max(point.y - bed.point.y, 0.0) + distance(point, bed.point));
  float clear = 1.0 - ts_water(shallow_water, deep_water, path / water_clarity).a;
  clear *= bed.seen * bed_known * within_rim(bed.point);
  // The bed is seen through the water's own hue.
  vec3 hue = shallow_water / max(max(shallow_water.r, shallow_water.g), max(shallow_water.b, 1e-4));
  vec3 colour = mix(glow * body, bed.colour * mix(hue, vec3(1.0), clear), clear);
  colour *= 1.0 + 0.06 * wave.z;

  vec3 mirrored = reflect(ray, normal);
  // Far off, the waves that can be seen lean towards the eye, and mirror the blue higher up.
  mirrored.y = abs(mirrored.y) + 0.06;
  float fresnel = 0.02 + 0.45 * pow(1.0 - clamp(-dot(ray, normal), 0.0, 0.999), 7.0);
  colour = mix(colour, clear_sky(mirrored) * vec3(0.7, 1.05, 1.1) * open * open, fresnel);
  colour += 0.3 * sunny * highlight(normal, ray, 0.25) * sun_light();
  return mix(colour, 1.15 * glow, mapped * foam(shore.xy, wave.x));
}
