// How a point of a surface gets its colour and normal. This file is both GLSL and C++, so it has no
// swizzles and no output parameters, and nothing but sums, products, quotients and square roots.
//
// Materials and overlays are both "coats". What comes before this file supplies:
//   vec2 ts_coat(int slot)                                   a coat's number and its weight
//   vec4 ts_table(int entry, int part)                       see `LookTables::table`
//   vec4 ts_read(float layer, vec2 uv, vec2 du, vec2 dv)     a filtered texel
//
// Loops test at their ends and skip what has no weight, because a software rasteriser runs a body
// once more to find that no pixel needs it.

struct TsPoint {
  // The point is `position` voxels from the centre of `anchor`.
  ivec3 anchor;
  vec3 position;
  // Unit length.
  vec3 normal;
  // The steps to the next samples.
  vec3 across;
  vec3 down;
  // The slots hold this many materials, at least one, and then overlays up to `coats`.
  int materials;
  int coats;
  bool normal_maps;
};

struct TsShade {
  // Linear.
  vec3 albedo;
  vec3 normal;
  float roughness;
  // The share of it that is a textured material.
  float textured;
};

// A coat at a point.
struct TsPaint {
  // Linear, and the height.
  vec4 colour;
  // What the normal map adds to the normal.
  vec3 bump;
  // As in `TsShade`; an overlay has its opacity for roughness.
  vec2 finish;
};

// A point as one of the three planes sees it, with u to the right and v downwards.
struct TsPlace {
  ivec2 tile;
  vec2 within;
  vec2 across;
  vec2 down;
};

// Of three weights, those near the largest; the rest become 0, with no jump.
vec3 ts_leaders(vec3 weights) {
  vec3 lead = max(weights - 0.7F * max(weights.x, max(weights.y, weights.z)), 0.0F);
  return lead * lead;
}

// The index of the next weight that is not 0, or else 3.
int ts_after(int index, vec3 weights) {
  if (index < 0 && weights.x > 0.0F) return 0;
  if (index < 1 && weights.y > 0.0F) return 1;
  return index < 2 && weights.z > 0.0F ? 2 : 3;
}

float ts_pick(int index, vec3 values) {
  return index == 0 ? values.x : index == 1 ? values.y : values.z;
}

// Multiplies a weight, so that what stands higher shows through what lies lower.
float ts_prominence(float height) {
  float lifted = 0.25F + max(height, 0.0F);
  lifted *= lifted;
  return lifted * lifted;
}

// How far the copy at a point of the lattice is shifted: by sixteenths, which keep pixel art whole.
vec2 ts_shift(uvec2 point) {
  uint bits = point.x * 0x9E3779B1U + 0x7F4A7C15U;
  bits = (bits ^ (bits >> 15U) ^ point.y) * 0x85EBCA6BU;
  bits = (bits ^ (bits >> 13U)) * 0xC2B2AE35U;
  return vec2(float(bits >> 28U), float((bits >> 24U) & 15U)) / 16.0F;
}

// One table entry on one plane. `bump` comes back along u and v.
TsPaint ts_paint_plane(int entry, TsPlace place, bool normal_maps) {
  vec4 tint = ts_table(entry, 0);
  vec4 art = ts_table(entry, 1);
  TsPaint paint;
  paint.colour = tint;
  paint.bump = vec3(0.0F);
  paint.finish = vec2(art.w, art.x < 0.0F ? 0.0F : 1.0F);
  if (art.x < 0.0F) return paint;

  // Whole numbers are reduced before any float sees them. Flipping the bits of a negative number
  // makes the division round down.
  int span = int(abs(art.z));
  ivec2 negative = place.tile >> 31;
  ivec2 block = ((place.tile ^ negative) / span) ^ negative;
  float scale = 1.0F / float(span);
  vec2 uv = (vec2(place.tile - block * span) + place.within) * scale;

  // To hide the repeat, each hexagon of a lattice, half a block wide, shows a copy with its own
  // shift (Heitz and Neyret, "High-performance by-example noise", 2018).
  bool hide_repeat = art.z < 0.0F;
  vec3 weights = vec3(1.0F, 0.0F, 0.0F);
  uvec2 first = uvec2(0U);
  uvec2 second = uvec2(0U);
  if (hide_repeat) {
    vec2 lattice = vec2(2.0F * uv.x + uv.y, 2.0F * uv.y);
    vec2 whole = floor(lattice);
    vec2 part = lattice - whole;
    first = uvec2(block) * 2U + uvec2(uint(block.y), 0U) + uvec2(ivec2(whole));
    second = part.x > part.y ? uvec2(1U, 0U) : uvec2(0U, 1U);
    weights = ts_leaders(
        vec3(1.0F - max(part.x, part.y), abs(part.x - part.y), min(part.x, part.y)));
  }

  vec4 mean = ts_table(entry, 2);
  vec4 detail = vec4(0.0F);
  vec2 slope = vec2(0.0F);
  float squares = 0.0F;
  int copy = ts_after(-1, weights);
  bool mixed = ts_after(copy, weights) < 3;
  do {
    vec2 at = uv;
    if (hide_repeat) at += ts_shift(first + (copy == 1 ? second : uvec2(uint(copy) >> 1U)));
    vec4 texel = ts_read(art.x, at, place.across * scale, place.down * scale);
    float weight = mixed ? ts_pick(copy, weights) * ts_prominence(texel.w - mean.w + 0.5F) : 1.0F;
    detail += weight * (texel - mean);
    squares += weight * weight;
    if (normal_maps && art.y >= 0.0F) {
      vec3 bent = vec3(ts_read(art.y, at, place.across * scale, place.down * scale));
      bent -= 128.0F / 255.0F;
      slope += vec2(bent.x, -bent.y) * (weight / max(bent.z, 0.125F));
    }
    copy = ts_after(copy, weights);
  } while (copy < 3);

  // Dividing by this, and not by the sum, keeps the contrast where copies mix. It is done on the
  // roots, since in linear light two dark texels would make black.
  float share = mixed ? 1.0F / sqrt(squares) : 1.0F;
  detail *= share;
  vec3 root = max(vec3(mean) + vec3(detail), 0.0F);
  paint.colour = clamp(vec4(vec3(tint) * root * root, tint.w + detail.w), 0.0F, 1.0F);
  paint.bump = vec3(slope * share, 0.0F);
  return paint;
}

// One coat, from the planes that face the normal: each upright and unmirrored, seen from the air.
TsPaint ts_paint(int coat, TsPoint point, ivec3 cell, vec3 within, vec3 planes) {
  TsPaint sum;
  sum.colour = vec4(0.0F);
  sum.bump = vec3(0.0F);
  sum.finish = vec2(0.0F);
  float total = 0.0F;
  int axis = ts_after(-1, planes);
  bool mixed = ts_after(axis, planes) < 3;
  do {
    float facing = ts_pick(axis, point.normal) < 0.0F ? -1.0F : 1.0F;
    vec3 u = axis == 0 ? vec3(0.0F, 0.0F, -facing) : vec3(facing, 0.0F, 0.0F);
    vec3 v = axis == 1 ? vec3(0.0F, 0.0F, 1.0F) : vec3(0.0F, -1.0F, 0.0F);
    ivec2 backwards = ivec2(u.x + u.z < 0.0F ? -1 : 0, axis == 1 ? 0 : -1);
    TsPlace place;
    place.tile = ivec2(axis == 0 ? cell.z : cell.x, axis == 1 ? cell.z : cell.y) ^ backwards;
    place.within = vec2(dot(within, u), dot(within, v)) - vec2(backwards);
    place.across = vec2(dot(point.across, u), dot(point.across, v));
    place.down = vec2(dot(point.down, u), dot(point.down, v));

    int side = axis == 1 && facing > 0.0F ? 0 : 1;
    TsPaint paint = ts_paint_plane(2 * coat + side, place, point.normal_maps);
    float prominence = ts_prominence(paint.colour.w);
    float weight = mixed ? ts_pick(axis, planes) * prominence * prominence : 1.0F;
    sum.colour += weight * paint.colour;
    sum.bump += weight * (paint.bump.x * u + paint.bump.y * v);
    sum.finish += weight * paint.finish;
    total += weight;
    axis = ts_after(axis, planes);
  } while (axis < 3);
  float share = mixed ? 1.0F / total : 1.0F;
  sum.colour *= share;
  sum.bump *= share;
  sum.finish *= share;
  return sum;
}

TsShade ts_shade(TsPoint point) {
  vec3 whole = floor(point.position + 0.5F);
  ivec3 cell = point.anchor + ivec3(whole);
  vec3 within = point.position + 0.5F - whole;
  vec3 planes = ts_leaders(abs(point.normal));

  // These are means of the materials so far, and then what the overlays make of them.
  vec3 albedo = vec3(0.0F);
  vec3 bump = vec3(0.0F);
  vec2 finish = vec2(0.0F);
  float total = 0.0F;
  int slot = 0;
  do {
    vec2 coat = ts_coat(slot);
    if (coat.y > 0.0F || slot == 0) {
      bool is_overlay = slot >= point.materials;
      TsPaint paint = ts_paint(2 * int(coat.x) + (is_overlay ? 1 : 0), point, cell, within, planes);
      if (is_overlay) {
        float cover = min(coat.y, 1.0F) * paint.finish.x * paint.colour.w;
        albedo = mix(albedo, vec3(paint.colour), cover);
        bump = mix(bump, paint.bump, cover);
      } else {
        float prominence = ts_prominence(paint.colour.w);
        float weight = max(coat.y, 1e-9F) * prominence * prominence;
        total += weight;
        float share = slot == 0 ? 1.0F : weight / total;
        albedo = mix(albedo, vec3(paint.colour), share);
        bump = mix(bump, paint.bump, share);
        finish = mix(finish, paint.finish, share);
      }
    }
    ++slot;
  } while (slot < point.coats);

  TsShade shade;
  shade.albedo = albedo;
  shade.normal = point.normal;
  if (point.normal_maps) {
    shade.normal = normalize(point.normal * (1.0F - dot(bump, point.normal)) + bump);
  }
  shade.roughness = finish.x;
  shade.textured = finish.y;
  return shade;
}
