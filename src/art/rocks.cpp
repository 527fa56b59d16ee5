#include <cmath>

#include "marks.hpp"
#include "paintings.hpp"
#include "pieces.hpp"

namespace tilescape::art {
namespace {

constexpr vec3 cool_shadow{0.62F, 0.63F, 0.68F};

/// The height of a piece's own flat face, which is raised by up to `step` and sloped by up to
/// `tilt`.
float face_of(const Piece& piece, float step, float tilt) {
  return step * piece.dice[0].between(-1, 1) +
         tilt * glm::dot(piece.offset, piece.dice[1].offset());
}

/// From -1 to 1, and the same all over a piece.
float tone_of(const Piece& piece) {
  return piece.dice[2].between(-1, 1);
}

/// From 1 at a piece's outline to 0 at `width` within it.
float rim_of(const Piece& piece, float width) {
  return saturated(1 - piece.inside / width);
}

/// Flat faces that meet in creases, as a chisel leaves them. Its colour is a grey of about 0.5.
Canvas chiselled(Dice dice, int count, float radius) {
  Canvas canvas{.colour = std::vector(area, vec3(0.5F))};
  for (const Spot& spot : scatter(dice, count)) {
    const float size = radius * spot.dice[0].between(0.75F, 1.25F);
    draw(canvas, spot.dice[1],
         Stone{.place = spot.place,
               .radius = size,
               .base = -0.02F * size,
               .tallness = 0.24F * radius / size,
               .wear = 0,
               .glint = 0.5F});
  }
  return canvas;
}

/// From -1 to 1, and the same all over a chiselled face.
float tone_of(vec3 face) {
  return 4 * face.x - 2;
}

/// Slabs whose joints come and go.
Canvas bedrock(Dice dice, const Pieces& slabs, const Gradient& greys) {
  const Canvas faces = chiselled(dice[1], 125, 50);
  const Layer parting = clouds(dice[2], 11, 2);
  const Layer mottle = clouds(dice[3], 9, 5, 0.75F);
  const Layer pitting = clouds(dice[4], 29, 3, 0.6F);

  Canvas canvas{.relief = 0.85F};
  for (int i = 0; i < area; ++i) {
    const Piece& slab = slabs[i];
    const float open = ramp(-0.3F, 0.45F, parting[i]);
    const float bevel = rim_of(slab, std::max(20 - 1.3F * faces.height[i], 4.0F));
    const float joint = rim_of(slab, 2.4F) * open;
    // Where a joint is closed its two slabs come level.
    const float apart = 1 - rim_of(slab, 26) * (1 - open);
    canvas.height[i] = apart * face_of(slab, 2.5F, 0.15F) + faces.height[i] - 5 * open * bevel -
                       1.5F * joint + 0.3F * pitting[i];
    canvas.colour[i] =
        greys(0.3F * apart * tone_of(slab) + 0.45F * tone_of(faces.colour[i]) + 0.35F * mottle[i]) *
        (1 - 0.15F * joint);
  }
  return canvas;
}

void weather(Canvas& canvas, Dice dice, float highlight) {
  shade(canvas, {.radius = 2, .depth = 2.6F, .shadow = cool_shadow, .highlight = highlight});
  shade(canvas, {.radius = 9, .depth = 7, .shadow = vec3(0.8F), .highlight = 0.08F});
  add_grain(canvas, dice, 0.03F);
}

/// Lumps that are close enough for every tile to show some, and veins in the rock's joints.
struct Ore {
  Gradient lumps;
  /// What it stains the rock round it.
  vec3 halo;
  /// The rock's slabs each way.
  ivec2 slabs{9};
  float radius = 17;
  float wear = 0;
  float glint = 0.2F;
};

Canvas ore_in_rock(Dice dice, const Ore& ore) {
  const Pieces slabs = shards(dice[0], ore.slabs, 4);
  Canvas canvas = bedrock(dice[1], slabs, {rgb(0x68686D), rgb(0x777472), rgb(0x89837A)});
  const Layer richness = clouds(dice[2], 13, 4, 0.55F);
  for (int i = 0; i < area; ++i) {
    const float vein = ramp(-0.7F, 0.7F, 5 * richness[i] + 0.8F - slabs[i].inside);
    canvas.tint(i, ore.halo, 0.8F * ramp(-14, 0, 14 * richness[i] - slabs[i].inside));
    canvas.tint(i, ore.lumps(richness[i] - 0.4F), vein);
    canvas.height[i] += 2 * vein;
  }
  const Layer bed = blurred(canvas.height, 4);
  for (const Spot& spot : scatter(dice[3], 144)) {
    for (int n = 0; n < 3; ++n) {
      const Dice own = spot.dice[n];
      const vec2 place = spot.place + heading(own[0].unit()) * (n == 0 ? 0 : ore.radius);
      const float size = n == 0 ? own[1].between(0.7F, 1.3F) : own[1].between(0.3F, 0.75F);
      draw(canvas, own[2],
           Stone{.place = place,
                 .radius = ore.radius * size,
                 .colour = ore.lumps(own[3].between(-0.8F, 0.8F)),
                 .base = bed[index_of(place)] - 0.5F,
                 .tallness = 0.4F,
                 .wear = ore.wear,
                 .glint = ore.glint});
    }
  }
  weather(canvas, dice[4], 0.1F);
  return canvas;
}

}  // namespace

Canvas rock(Dice dice) {
  Canvas canvas =
      bedrock(dice[0], shards(dice[1], {5, 7}, 4), {rgb(0x7B7D81), rgb(0x8C8984), rgb(0x9F988B)});
  weather(canvas, dice[2], 0.22F);
  return canvas;
}

Canvas cliff(Dice dice) {
  const Gradient tones{rgb(0x8A7F77), rgb(0x9E9385), rgb(0xB3A690)};
  const Masonry beds = lay(dice[0], {.rows = 11,
                                     .blocks = {3, 6},
                                     .unevenness = 0.85F,
                                     .lean = 0.8F,
                                     .sag = 12,
                                     .wobble = 3.5F,
                                     .corner = 12});
  const Canvas faces = chiselled(dice[1], 200, 40);
  const Layer leaves = clouds(dice[2], {7, 45}, 2, 0.7F);
  const Layer parting = clouds(dice[3], {7, 11}, 2);
  const Layer streaks = clouds(dice[4], {23, 7}, 3, 0.7F);

  Canvas canvas{.relief = 0.85F};
  for (int i = 0; i < area; ++i) {
    const Piece& bed = beds.rows[i];
    const Piece& block = beds.blocks[i];
    const int face = index_of(block.offset + block.dice[3].offset() * 200.0F);
    const float open = ramp(-0.5F, 0.5F, parting[i]);
    const float bevel = rim_of(block, std::max(17 - 1.2F * faces.height[face], 4.0F));
    const float ledge = rim_of(bed, 3) * open;
    // Fine layers follow their bed as it sags.
    const float leaf = leaves[index_of({place_of(i).x, side * bed.dice[3].unit() + bed.offset.y})];
    canvas.height[i] = face_of(bed, 2.5F, 0.1F) + face_of(block, 2.5F, 0.08F) +
                       0.8F * faces.height[face] - (0.5F + 5.5F * open) * bevel - 2 * ledge +
                       0.5F * leaf;
    canvas.colour[i] =
        tones(0.5F * tone_of(bed) + 0.3F * tone_of(block) + 0.25F * tone_of(faces.colour[face]) +
              0.3F * leaf + 0.2F * streaks[i]) *
        (1 - 0.15F * ledge);
  }
  weather(canvas, dice[5], 0.18F);
  return canvas;
}

Canvas brick(Dice dice) {
  const Gradient clays{rgb(0x8A5244), rgb(0xA5624A), rgb(0xBA7E5A)};
  // An old wall, which has settled. No count divides by 8, so that its joints miss the tiles.
  const Masonry wall = lay(dice[0], {.rows = 26,
                                     .blocks = {11, 11},
                                     .unevenness = 0.12F,
                                     .sag = 3.5F,
                                     .wobble = 0.9F,
                                     .corner = 4});
  const Layer soot = clouds(dice[1], 5, 5, 0.7F);
  const Layer chipping = clouds(dice[2], 37, 3, 0.6F);

  Canvas canvas{.relief = 0.8F};
  for (int i = 0; i < area; ++i) {
    const Piece& block = wall.blocks[i];
    const float inside = block.inside - 1.6F * saturated(chipping[i] - 0.2F);
    canvas.height[i] =
        ramp(0.6F, 3.4F, inside) * (2.4F + face_of(block, 0.7F, 0.035F)) + 0.25F * chipping[i];
    canvas.colour[i] = rgb(0x7E7468);
    canvas.tint(i, clays(0.95F * tone_of(block) + 0.5F * chipping[i]), ramp(0.8F, 1.9F, inside));
    canvas.colour[i] *= 1 + 0.05F * soot[i];
  }
  shade(canvas, {.radius = 2, .depth = 3, .shadow = cool_shadow, .highlight = 0.05F});
  add_grain(canvas, dice[3], 0.07F);
  return canvas;
}

Canvas gold(Dice dice) {
  return ore_in_rock(dice, {.lumps = {rgb(0xD8961E), rgb(0xEDB62C), rgb(0xF7D45A)},
                            .halo = rgb(0xA88A3C),
                            .glint = 0.14F});
}

Canvas copper(Dice dice) {
  return ore_in_rock(dice, {.lumps = {rgb(0xB05E34), rgb(0xCC7842), rgb(0xE09A62)},
                            .halo = rgb(0x48A590),
                            .radius = 14,
                            .wear = 0.25F,
                            .glint = 0.14F});
}

Canvas iron(Dice dice) {
  return ore_in_rock(dice, {.lumps = {rgb(0x8C8E96), rgb(0xA6A5A8), rgb(0xBDB4AC)},
                            .halo = rgb(0x985636),
                            .slabs = {7, 11},
                            .radius = 15});
}

Canvas coal(Dice dice) {
  return ore_in_rock(dice, {.lumps = {rgb(0x1E1E23), rgb(0x292A30), rgb(0x373942)},
                            .halo = rgb(0x424145),
                            .slabs = {5, 13},
                            .radius = 20,
                            .glint = 0.35F});
}

}  // namespace tilescape::art
