
// `DrawMesh::anchor`.
uniform ivec3 ts_anchor;
// `Look::outline`.
uniform bool ts_outline;

// How much of the pixel the outlines of four edges cover. `across` is the tile's width in pixels.
vec4 ts_lines(vec4 values, out vec4 across) {
  vec4 dx = dFdx(values);
  vec4 dy = dFdy(values);
  across = inversesqrt(dx * dx + dy * dy + 1e-12);
  // Each tile draws its half of a line, which is a fixed share of the tile, within limits.
  vec4 half_width = clamp(0.03 * across, 0.4, 3.0);
  vec4 cover = clamp(half_width + 0.5 - values * across, 0.0, 1.0);
  return cover * smoothstep(1.5, 6.0, across);
}

// The surface at this fragment, ready to be lit. Textures are averaged over `footprint` pixels:
// 1, or less if the picture is supersampled.
TsShade ts_fragment(float footprint) {
#ifdef TILESCAPE_PLAIN
  TsShade shade = TsShade(ts_plain.rgb, normalize(ts_facing), ts_plain.a, 0.0);
#else
  TsShade shade = ts_shade(TsPoint(ts_anchor, ts_place, normalize(ts_facing),
                                   dFdx(ts_place) * footprint, dFdy(ts_place) * footprint,
                                   int(ts_face.z), int(ts_face.w), true));
#endif
  vec4 across;
  vec4 unused;
  vec4 cover = max(ts_lines(ts_edges[0], across), ts_lines(ts_edges[1], unused));
  float line = ts_outline ? max(max(cover.x, cover.y), max(cover.z, cover.w)) : 0.0;
  // Plain tiles differ a little from each other. On a texture that would show the grid.
  float size = min(min(across.x, across.y), min(across.z, across.w));
  vec3 chance = 0.04 * ts_face.x + vec3(0.015, 0.0, -0.015) * ts_face.y;
  chance *= smoothstep(0.5, 3.0, size) * (1.0 - shade.textured);
  // This is a factor in sRGB, and the cubic is near enough to its power of 2.2.
  vec3 factor = (1.0 + chance) * (1.0 - 0.3 * line);
  factor *= factor * (0.82 + 0.18 * factor);
  shade.albedo = mix(shade.albedo, ts_tint.rgb, ts_tint.a) * factor;
  return shade;
}
