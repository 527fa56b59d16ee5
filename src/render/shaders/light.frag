// Lights one sample of each pixel, and adds its share to the picture.

// What terrain.frag recorded.
uniform sampler2D colours;
uniform sampler2D normals;
uniform sampler2D daylights;
uniform sampler2D depths;
// What water.frag recorded.
uniform sampler2D waters;
uniform sampler2D water_depths;

uniform mat4 from_view;
uniform vec2 half_view;
// 1, or 0 for parallel rays.
uniform float perspective;
uniform vec2 depth_range;
// A pixel's size in clip space, and this sample's place in it.
uniform vec2 pixel;
uniform vec2 jitter;
uniform float scene_size;

in vec2 uv;
out vec4 share;

// Leaves colours as they are up to a knee, then rolls off to white without shifting their hue.
vec3 tone_map(vec3 colour) {
  const float knee = 0.65;
  float peak = max(max(colour.r, colour.g), max(colour.b, knee));
  float over = peak - knee;
  float mapped = knee + over * (1.0 - knee) / (over + 1.0 - knee);
  return mix(colour * mapped / peak, vec3(mapped), 1.0 - 1.0 / (1.0 + 0.2 * (peak - mapped)));
}

vec3 front_face(ivec2 texel, vec3 point, vec3 normal, vec3 ray) {
  vec4 paint = texelFetch(colours, texel, 0);
  vec4 light = texelFetch(daylights, texel, 0);
  vec2 daylight = light.xy * light.xy;
  vec2 bend = (light.zw * 255.0 - 128.0) / 127.0;
  // A bump catches no sun on a face that is turned well away from it.
  float facing = dot(normal, sun);
  facing = clamp(facing + bend.x, 0.0, max(4.0 * facing, 0.0));
  // Dimming the sun in creases is not physical, but it keeps their shape on the sunny side.
  vec3 direct = sun_light() * facing * sunshine(point, normal) * mix(0.6, 1.0, daylight.x);
  return paint.rgb * paint.rgb * (direct + ambient(normal.y + bend.y, daylight)) +
         direct * highlight(normal, ray, paint.a) * (1.0 - paint.a);
}

// The inside of the rock, seen where the region cuts it open: one quiet slate tone.
vec3 back_face(vec3 normal, vec3 ray) {
  return vec3(0.05, 0.075, 0.115) * (0.8 - 0.3 * normal.y + 0.45 * abs(dot(normal, ray)));
}

// Haze builds slowly from the near side of the terrain, and scales with it.
vec3 hazy(vec3 colour, float depth, vec3 ray) {
  float far = max(depth - depth_range.x, 0.0) / max(scene_size, 256.0);
  far *= far / (far + 1.0);
  vec3 haze = clear_sky(normalize(vec3(ray.x, 0.03, ray.z))) * vec3(0.85, 1.05, 1.1);
  return mix(colour, haze, perspective * 0.7 * far / (far + 30.0));
}

// How far along the view a value of the depth buffer is.
float depth_of(float stored) {
  return mix(mix(depth_range.x, depth_range.y, stored),
             1.0 / mix(1.0 / depth_range.x, 1.0 / depth_range.y, stored), perspective);
}

#ifdef SEA
const float nowhere = 1e30;

// Puts the nearest water, a face or the backdrop, in front of the `colour` of what lies at `depth`.
vec3 flood(vec3 colour, Bed bed, float depth, vec3 start, vec3 stride) {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  float stored = water_faces ? texelFetch(water_depths, texel, 0).r : 1.0;
  vec4 face = texelFetch(waters, texel, 0);
  float to_face = stored < 1.0 ? depth_of(stored) : nowhere;
  float falling = min(stride.y, -1e-6);
  // As for the backdrop, level ground that is just as high as a face lies under it.
  if (min(face.y, bed.upward) > 0.99) to_face += sea_lift / falling;

  float to_backdrop = (sea_height - start.y) / falling;
  // Within the rim it only fills what would be a view under the terrain.
  bool is_within = from_rim(start + to_backdrop * stride) >= 1.0;
  bool is_outside = bed.seen < 0.5 || !is_within;
  bool has_backdrop =
      backdrop && to_backdrop > 0.0 && stride.y < 0.0 && (!water_faces || is_outside);
  bool is_face = to_face < nowhere && (!has_backdrop || is_within || to_face < to_backdrop - 1.0);
  float to_sea = is_face ? to_face : has_backdrop ? to_backdrop : nowhere;
  if (to_sea >= min(depth, nowhere)) return colour;

  vec3 ray = normalize(stride);
  float footprint = pixel.y * half_view.y * mix(1.0, to_sea / sqrt(abs(ray.y) + 1e-6), perspective);
  if (!is_face) face = vec4(0.0, 1.0, 0.0, water_faces ? 1e4 : -1.0);
  return hazy(sea(start + to_sea * stride, face, ray, footprint, bed), to_sea, ray);
}
#endif

void main() {
  vec2 across = (uv * 2.0 - 1.0 + jitter * pixel) * half_view;
  vec3 start = (from_view * vec4(across * (1.0 - perspective), 0.0, 1.0)).xyz;
  vec3 stride = mat3(from_view) * vec3(across * perspective, -1.0);
  vec3 ray = normalize(stride);

  ivec2 texel = ivec2(gl_FragCoord.xy);
  float stored = texelFetch(depths, texel, 0).r;
  float depth = depth_of(stored);
  vec3 point = start + depth * stride;
  vec4 facing = texelFetch(normals, texel, 0);
  vec3 normal = normalize(facing.xyz * 2.0 - 1.0);

  vec3 surface = facing.w > 0.5 ? front_face(texel, point, normal, ray) : back_face(normal, ray);
  vec3 colour = stored < 1.0 ? hazy(surface, depth, ray) : sky(ray);
#ifdef SEA
  Bed bed = Bed(point, surface, facing.w, normal.y);
  colour = flood(colour, bed, stored < 1.0 ? depth : nowhere, start, stride);
#endif
  share = vec4(tone_map(colour) / float(sample_count), 1.0);
}
