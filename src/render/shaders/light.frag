// Lights one sample of each pixel, and adds its share to the picture.

// What terrain.frag recorded.
uniform sampler2D colours;
uniform sampler2D normals;
uniform sampler2D daylights;
uniform sampler2D depths;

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

vec3 from_srgb(vec3 c) {
  return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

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
  vec2 daylight = texelFetch(daylights, texel, 0).xy;
  daylight *= daylight;
  // Dimming the sun in creases is not physical, but it keeps their shape on the sunny side.
  vec3 direct = sun_light() * max(dot(normal, sun), 0.0) * sunshine(point, normal) *
                mix(0.6, 1.0, daylight.x);
  return from_srgb(paint.rgb) * (direct + ambient(normal, daylight)) +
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

void main() {
  vec2 across = (uv * 2.0 - 1.0 + jitter * pixel) * half_view;
  vec3 start = (from_view * vec4(across * (1.0 - perspective), 0.0, 1.0)).xyz;
  vec3 stride = mat3(from_view) * vec3(across * perspective, -1.0);
  vec3 ray = normalize(stride);

  ivec2 texel = ivec2(gl_FragCoord.xy);
  float stored = texelFetch(depths, texel, 0).r;
  float depth = mix(mix(depth_range.x, depth_range.y, stored),
                    1.0 / mix(1.0 / depth_range.x, 1.0 / depth_range.y, stored), perspective);
  vec3 point = start + depth * stride;
  vec4 facing = texelFetch(normals, texel, 0);
  vec3 normal = normalize(facing.xyz * 2.0 - 1.0);

  vec3 surface = facing.w > 0.5 ? front_face(texel, point, normal, ray) : back_face(normal, ray);
  vec3 colour = stored < 1.0 ? hazy(surface, depth, ray) : sky(ray);
#ifdef SEA
  float to_sea = (sea_height - start.y) / min(stride.y, -1e-6);
  if (to_sea > 0.0 && stride.y < 0.0 && (stored == 1.0 || to_sea < depth)) {
    float footprint = pixel.y * half_view.y * mix(1.0, to_sea / sqrt(-ray.y), perspective);
    vec3 water = sea(start + to_sea * stride, ray, footprint, point, surface, facing.w);
    colour = hazy(water, to_sea, ray);
  }
#endif
  share = vec4(tone_map(colour) / float(sample_count), 1.0);
}
