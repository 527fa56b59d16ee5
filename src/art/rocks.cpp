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

/// Slabs, about `count` each way, whose faces are chipped and whose joints come and go.
Canvas bedrock(Dice dice, ivec2 count, const Gradient& greys) {
  const Pieces slabs = shards(dice[0], count, 4);
  const Pieces chips = shards(dice[1], {17, 21}, 3);
  const Layer parting = clouds(dice[2], 7, 2);
  const Layer mottle = clouds(dice[3], 7, 5, 0.72F);
  const Layer pitting = clouds(dice[4], 29, 3, 0.6F);

  Canvas canvas{.relief = 0.8F};
  for (int i = 0; i < area; ++i) {
    const Piece& slab = slabs[i];
    const float open = ramp(-0.4F, 0.4F, parting[i]);
    const float bevel = rim_of(slab, 9 + 5 * tone_of(chips[i]));
    const float joint = rim_of(slab, 1 + 1.8F * open) * open;
    canvas.height[i] = face_of(slab, 2, 0.16F) * (1 - bevel * bevel) - 4 * bevel * open -
                       2 * joint + face_of(chips[i], 0.3F, 0.11F) + 0.35F * pitting[i];
    canvas.colour[i] = greys(0.4F * tone_of(slab) + 0.2F * tone_of(chips[i]) + 0.35F * mottle[i]) *
                       (1 - 0.25F * joint);
  }
  return canvas;
}

void weather(Canvas& canvas, Dice dice) {
  shade(canvas, {.radius = 2, .depth = 2.2F, .shadow = cool_shadow, .highlight = 0.24F});
  shade(canvas, {.radius = 9, .depth = 7, .shadow = vec3(0.8F), .highlight = 0.08F});
  add_grain(canvas, dice, 0.03F);
}

/// Clusters of lumps on thin veins, close enough that every tile shows some.
struct Ore {
  Gradient lumps;
  /// What it stains the rock round it.
  vec3 halo;
  /// The veins' waves each way.
  ivec2 grain{7};
  float radius = 12;
  float wear = 0.1F;
  float glint = 0.2F;
};

Canvas ore_in_rock(Dice dice, const Ore& ore) {
  Canvas canvas = bedrock(dice[0], {9, 11}, {rgb(0x66666B), rgb(0x777472), rgb(0x89837A)});
  const Layer veins = clouds(dice[1], ore.grain, 4, 0.45F);
  const Layer richness = clouds(dice[2], 15, 3, 0.6F);
  for (int i = 0; i < area; ++i) {
    const float away = std::abs(veins[i]) - 0.07F * richness[i];
    const float vein = ramp(0.04F, 0.01F, away);
    canvas.tint(i, ore.halo, 0.75F * ramp(0.34F, 0.03F, away - 0.15F * richness[i]));
    canvas.tint(i, ore.lumps(richness[i]), vein);
    canvas.height[i] += 0.7F * vein;
  }
  const Layer bed = blurred(canvas.height, 3);
  for (const Spot& spot : scatter(dice[3], 200)) {
    const float size = ore.radius * (0.6F + 0.4F * ramp(0.5F, 0, std::abs(veins[spot.index])));
    for (int n = 0; n < 4; ++n) {
      const Dice own = spot.dice[n];
      const vec2 place = spot.place + heading(own[0].unit()) * (n == 0 ? 0 : 1.15F * size);
      draw(
          canvas, own[1],
          Stone{.place = place,
                .radius = size * (n == 0 ? own[2].between(0.8F, 1.3F) : own[2].between(0.3F, 0.8F)),
                .colour = ore.lumps(own[3].between(-1, 1)),
                .base = bed[index_of(place)] + 0.8F,
                .tallness = 0.55F,
                .wear = ore.wear,
                .glint = ore.glint});
    }
  }
  weather(canvas, dice[4]);
  return canvas;
}

}  // namespace

Canvas rock(Dice dice) {
  Canvas canvas = bedrock(dice[0], {5, 7}, {rgb(0x7B7D81), rgb(0x8C8984), rgb(0x9F988B)});
  weather(canvas, dice[1]);
  return canvas;
}

Canvas cliff(Dice dice) {
  const Gradient tones{rgb(0x8A7F77), rgb(0x9E9385), rgb(0xB3A690)};
  const Masonry beds = lay(dice[0], {.rows = 11,
                                     .blocks = {3, 6},
                                     .unevenness = 0.9F,
                                     .lean = 0.7F,
                                     .sag = 11,
                                     .wobble = 3,
                                     .corner = 9});
  const Pieces chips = shards(dice[1], {19, 13}, 3);
  const Layer leaves = clouds(dice[2], {3, 45}, 2, 0.7F);
  const Layer parting = clouds(dice[3], {5, 13}, 2);
  const Layer streaks = clouds(dice[4], {23, 5}, 3, 0.7F);

  Canvas canvas{.relief = 0.8F};
  for (int i = 0; i < area; ++i) {
    const Piece& bed = beds.rows[i];
    const Piece& block = beds.blocks[i];
    const float open = ramp(-0.5F, 0.5F, parting[i]);
    const float bevel = rim_of(block, 7 + 4 * tone_of(chips[i]));
    const float ledge = rim_of(bed, 2.5F) * (0.3F + 0.7F * open);
    // Fine layers follow their bed as it sags.
    const float leaf =
        leaves[index_of({place_of(i).x, std::floor(side * bed.dice[3].unit()) + bed.offset.y})];
    canvas.height[i] = (face_of(bed, 3.5F, 0.1F) + face_of(block, 2, 0.07F)) * (1 - ledge) -
                       3 * bevel * open - 2.5F * ledge + face_of(chips[i], 0.3F, 0.12F) +
                       0.5F * leaf;
    canvas.colour[i] = tones(0.5F * tone_of(bed) + 0.2F * tone_of(block) +
                             0.15F * tone_of(chips[i]) + 0.3F * leaf + 0.2F * streaks[i]) *
                       (1 - 0.15F * ledge);
  }
  weather(canvas, dice[5]);
  return canvas;
}

Canvas brick(Dice dice) {
  const Gradient clays{rgb(0x8A5244), rgb(0xA5624A), rgb(0xBA7E5A)};
  // Counts that share no factor with 8 keep the joints off the tiles' edges.
  const Masonry wall = lay(
      dice[0], {.rows = 26, .blocks = {11, 11}, .unevenness = 0.12F, .wobble = 0.7F, .corner = 4});
  const Layer soot = clouds(dice[1], 5, 5, 0.7F);
  const Layer chipping = clouds(dice[2], 37, 3, 0.6F);

  Canvas canvas{.relief = 0.8F};
  for (int i = 0; i < area; ++i) {
    const Piece& block = wall.blocks[i];
    const float inside = block.inside - 1.6F * saturated(chipping[i] - 0.2F);
    canvas.height[i] =
        ramp(0.6F, 3.4F, inside) * (2.4F + face_of(block, 0.7F, 0.035F)) + 0.25F * chipping[i];
    canvas.colour[i] = rgb(0xA09482);
    canvas.tint(i, clays(0.85F * tone_of(block) + 0.25F * chipping[i]), ramp(0.8F, 1.9F, inside));
    canvas.colour[i] *= 1 + 0.05F * soot[i];
  }
  shade(canvas, {.radius = 2, .depth = 2, .shadow = cool_shadow, .highlight = 0.15F});
  add_grain(canvas, dice[3], 0.04F);
  return canvas;
}

Canvas gold(Dice dice) {
  return ore_in_rock(dice, {.lumps = {rgb(0xD8961E), rgb(0xEDB62C), rgb(0xF7D45A)},
                            .halo = rgb(0xA08848),
                            .wear = 0.15F,
                            .glint = 0.14F});
}

Canvas copper(Dice dice) {
  return ore_in_rock(dice, {.lumps = {rgb(0xB05E34), rgb(0xCC7842), rgb(0xE09A62)},
                            .halo = rgb(0x48A590),
                            .radius = 10,
                            .wear = 0.4F,
                            .glint = 0.14F});
}

Canvas iron(Dice dice) {
  return ore_in_rock(dice, {.lumps = {rgb(0x9298A2), rgb(0xB0B2B6), rgb(0xCAC4BC)},
                            .halo = rgb(0x985636),
                            .grain = {5, 11},
                            .radius = 10,
                            .wear = 0.25F});
}

Canvas coal(Dice dice) {
  return ore_in_rock(dice, {.lumps = {rgb(0x1E1E23), rgb(0x292A30), rgb(0x373942)},
                            .halo = rgb(0x424145),
                            .grain = {3, 13},
                            .radius = 14,
                            .wear = 0,
                            .glint = 0.35F});
}

}  // namespace tilescape::art
