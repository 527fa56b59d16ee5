#include <cmath>

#include "marks.hpp"
#include "paintings.hpp"
#include "pieces.hpp"

// Where its mask is 0 an overlay still has about its mean colour, so that no fringe appears when it
// is filtered, and the tint is not thrown off.

namespace tilescape::art {

Canvas grit(Dice dice) {
  const Gradient hues{rgb(0x8A877E), rgb(0x9A917C), rgb(0xAC9C7A)};
  const Layer drifts = clouds(dice[0], 11, 2);
  Canvas canvas{.colour = std::vector(area, hues.middle), .mask = Layer(area)};
  for (const Spot& spot : scatter(dice[1], 6400)) {
    const float plenty = drifts[spot.index] - spot.dice[0].between(-0.7F, 0.9F);
    if (plenty < 0) continue;
    draw(canvas, spot.dice[1],
         Stone{.place = spot.place,
               .radius = spot.dice[2].skewed(1.8F, 5 + 5 * saturated(plenty)),
               .colour = hues(spot.dice[3].between(-1, 1)) * spot.dice[4].between(0.85F, 1.25F),
               .base = 0.3F});
  }
  // Each stone sits in a little shadow of its own.
  const Layer near = blurred(canvas.mask, 1);
  for (int i = 0; i < area; ++i) {
    const float shadow = saturated(1.6F * near[i]) * (1 - canvas.mask[i]);
    canvas.colour[i] *= 1 - 0.6F * shadow;
    canvas.mask[i] += 0.8F * shadow;
  }
  return canvas;
}

Canvas cracks(Dice dice) {
  const Pieces plates = shards(dice[0], {7, 7}, 6);
  const Pieces flakes = shards(dice[1], {15, 15}, 4);
  const Layer strain = clouds(dice[2], 9, 3);
  Canvas canvas{.mask = Layer(area)};
  for (int i = 0; i < area; ++i) {
    const float wide = 1.5F + 1.3F * strain[i] - plates[i].inside;
    const float fine = 0.35F + 1.0F * strain[i] - flakes[i].inside;
    const float inside = std::max(wide, fine);
    canvas.mask[i] = std::max(ramp(-0.9F, 0.7F, inside), 0.25F * ramp(-5, 0, inside));
    canvas.height[i] = -1.6F * ramp(-2.5F, 2, inside);
    canvas.colour[i] = rgb(0x4A3E34) * (1 - 0.25F * ramp(0, 2, inside));
  }
  return canvas;
}

Canvas stains(Dice dice) {
  const Gradient hues{rgb(0x54483A), rgb(0x63523C), rgb(0x72603E)};
  const Layer damp = clouds(dice[0], 7, 6, 0.62F);
  const Layer splashes = clouds(dice[1], 37, 2);
  const Layer hue = clouds(dice[2], 9, 3);
  Canvas canvas{.mask = Layer(area)};
  for (int i = 0; i < area; ++i) {
    const float wet = damp[i] + 0.7F * saturated(splashes[i] - 0.35F);
    // It has dried in stages, each of which left an edge.
    canvas.mask[i] = 0.3F * ramp(-0.6F, 0, wet) + 0.35F * ramp(-0.06F, 0.06F, wet) +
                     0.35F * ramp(0.25F, 0.5F, wet);
    canvas.height[i] = -0.4F * canvas.mask[i];
    canvas.colour[i] = hues(hue[i] - 0.5F * wet);
  }
  return canvas;
}

Canvas earth(Dice dice) {
  Canvas canvas = dirt(dice[0]);
  const Layer wear = clouds(dice[1], 11, 5, 0.7F);
  canvas.mask = layer_of([&](int i) { return ramp(-0.5F, -0.3F, wear[i]); });
  for (int i = 0; i < area; ++i) canvas.height[i] -= 1.5F * canvas.mask[i];
  return canvas;
}

Canvas moss(Dice dice) {
  const Gradient greens{rgb(0x456E34), rgb(0x5E8636), rgb(0x86A240)};
  const Layer growth = clouds(dice[0], 9, 3, 0.6F);
  const Layer hue = clouds(dice[1], 13, 2);
  Canvas canvas{.colour = std::vector(area, greens.middle), .mask = Layer(area), .relief = 0.7F};
  for (const Spot& spot : scatter(dice[2], 14000)) {
    const float plenty = saturated(growth[spot.index] + spot.dice[0].between(0, 0.4F));
    if (plenty <= 0) continue;
    draw(canvas,
         Dab{.place = spot.place,
             .radius = 1.5F + 4 * std::sqrt(plenty) * spot.dice[1].between(0.5F, 1.2F),
             .colour = greens(0.5F * hue[spot.index] + plenty + spot.dice[2].between(-0.7F, -0.1F)),
             .height = 0.3F + 3 * plenty});
  }
  const Layer near = blurred(canvas.mask, 3);
  for (int i = 0; i < area; ++i) canvas.mask[i] = std::max(canvas.mask[i], near[i]);
  shade(canvas, {.radius = 2, .depth = 1.5F, .shadow = {0.74F, 0.8F, 0.8F}});
  add_grain(canvas, dice[3], 0.07F);
  return canvas;
}

Canvas flowers(Dice dice) {
  const Gradient petals{rgb(0xF2D45C), rgb(0xF0ECD8), rgb(0xE6DCF0)};
  const Layer drifts = clouds(dice[0], 11, 2);
  const Layer kind = clouds(dice[1], 9);
  Canvas canvas{.colour = std::vector(area, rgb(0xECE4C0)), .mask = Layer(area), .relief = 0.4F};
  for (const Spot& spot : scatter(dice[2], 1300)) {
    if (drifts[spot.index] < spot.dice[0].between(-0.5F, 0.9F)) continue;
    const float radius = spot.dice[1].between(1.2F, 2.1F);
    const vec3 colour = petals(4 * kind[spot.index] + spot.dice[2].between(-0.5F, 1.5F));
    draw_rosette(canvas, spot.dice[3], 5, {spot.place, radius, colour, 1});
    draw(canvas, Dab{spot.place, 0.7F * radius, rgb(0xE0A830), 2});
  }
  return canvas;
}

}  // namespace tilescape::art
