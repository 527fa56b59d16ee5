// This file is both GLSL and C++; see shading.glsl.

// Nearly exp(-x), for x of 0 or more, with nothing that differs between machines.
float ts_decay(float x) {
  return 1.0F / (1.0F + x * (1.0F + x * (0.48F + x * 0.235F)));
}

// The linear colour and the opacity of water. `depth` is in units of `WaterLook::clarity`.
vec4 ts_water(vec3 shallow, vec3 deep, float depth) {
  float x = clamp(depth, 0.0F, 100.0F);
  return vec4(mix(deep, shallow, ts_decay(3.0F * x)), 1.0F - 0.75F * ts_decay(4.0F * x));
}
