#include <cmath>

#include "marks.hpp"
#include "paintings.hpp"

namespace tilescape::art {
namespace {

/// A fan of blades, which leans `lean` turns from the right.
void draw_tuft(Canvas& canvas, const Spot& spot, vec3 colour, float base, float lean, float size) {
  constexpr int blades = 6;
  for (int i = 0; i < blades; ++i) {
    const Dice dice = spot.dice[0][i];
    const float spread = (static_cast<float>(i) + dice[0].unit()) / blades - 0.5F;
    const vec2 way = heading(lean + 0.3F * spread);
    const vec3 own = colour * dice[1].between(0.94F, 1.06F);
    draw(canvas, Blade{.root = spot.place + vec2(0.7F * size * spread, 0) + 2.5F * dice[2].offset(),
                       .reach = way * size * dice[3].between(0.65F, 1.1F),
                       .curl = 0.6F * spread + dice[4].between(-0.15F, 0.15F),
                       .half_width = 0.7F + 0.05F * size,
                       .root_colour = own * vec3(0.8F, 0.86F, 0.88F),
                       .tip_colour = own * vec3(1.2F, 1.14F, 1.08F),
                       .base = base,
                       .rise = 0.22F * size});
  }
}

vec3 pebble_colour(Dice dice) {
  const Gradient hues{rgb(0x858A92), rgb(0x99948B), rgb(0xA8937A)};
  return hues(dice[0].between(-1, 1)) * dice[1].between(0.82F, 1.18F);
}

}  // namespace

Canvas grass(Dice dice) {
  const Gradient greens{rgb(0x548F48), rgb(0x6CA046), rgb(0x90B04C)};
  const Layer dryness = clouds(dice[0], 7, 3, 0.8F);
  const Layer hummocks = clouds(dice[1], 11, 2);
  const Layer wind = clouds(dice[2], 5, 2);
  const Layer clover = clouds(dice[3], 9, 2);
  const auto colour_at = [&](int i) { return greens(0.4F * dryness[i] + 0.6F * hummocks[i]); };

  Canvas canvas{.relief = 0.5F};
  for (int i = 0; i < area; ++i) {
    canvas.colour[i] = colour_at(i) * vec3(0.8F, 0.84F, 0.86F);
    canvas.height[i] = 4 * hummocks[i];
  }
  for (const Spot& spot : scatter(dice[4], 3300)) {
    const int i = spot.index;
    draw_tuft(canvas, spot, colour_at(i) * spot.dice[1].between(0.95F, 1.05F), 4 * hummocks[i],
              0.78F + 0.12F * wind[i] + spot.dice[2].between(-0.1F, 0.1F),
              spot.dice[3].between(9, 15));
  }
  for (const Spot& spot : scatter(dice[5], 420)) {
    const int i = spot.index;
    if (hummocks[i] < spot.dice[1].between(-0.4F, 0.5F)) continue;
    draw_tuft(canvas, spot, greens(0.5F * dryness[i] + spot.dice[2].between(-0.4F, 0.9F)) * 1.03F,
              4 * hummocks[i] + 1.8F, 0.78F + 0.12F * wind[i], spot.dice[3].between(17, 25));
  }
  for (const Spot& spot : scatter(dice[6], 3000)) {
    const int i = spot.index;
    if (clover[i] < spot.dice[0].between(0.35F, 1.1F)) continue;
    draw_rosette(canvas, spot.dice[1], 3,
                 {.place = spot.place,
                  .radius = spot.dice[2].between(1.8F, 2.6F),
                  .colour = rgb(0x68A450) * spot.dice[3].between(0.9F, 1.1F),
                  .height = 4 * hummocks[i] + 3.2F});
  }
  shade(canvas, {.radius = 4, .depth = 2.5F, .shadow = {0.78F, 0.84F, 0.88F}, .highlight = 0.05F});
  return canvas;
}

Canvas dirt(Dice dice) {
  const Gradient browns{rgb(0x75563E), rgb(0x8A6847), rgb(0x9F7E56)};
  const Layer dryness = clouds(dice[0], 5, 5, 0.75F);
  const Layer lumps = clouds(dice[1], 9, 5, 0.52F);
  const Layer stony = clouds(dice[2], 9, 2);

  Canvas canvas{.relief = 0.75F};
  for (int i = 0; i < area; ++i) {
    canvas.colour[i] = browns(0.4F * dryness[i] + 0.3F * lumps[i]);
    canvas.height[i] = 3.5F * lumps[i];
  }
  for (const Spot& spot : scatter(dice[3], 3600)) {
    const int i = spot.index;
    if (stony[i] > spot.dice[0].between(-0.7F, 0.7F)) continue;
    const float radius = spot.dice[1].skewed(2.5F, 13);
    draw(canvas, spot.dice[2],
         Stone{.place = spot.place,
               .radius = radius,
               .colour = browns(0.4F * dryness[i] + spot.dice[3].between(-0.2F, 0.6F)),
               .base = 3.5F * lumps[i] - 0.3F,
               .tallness = 0.32F,
               .wear = 0.8F,
               .glint = 0.02F});
  }
  for (const Spot& spot : scatter(dice[4], 900)) {
    if (stony[spot.index] < spot.dice[0].between(-0.4F, 0.9F)) continue;
    draw(canvas, spot.dice[1],
         Stone{.place = spot.place,
               .radius = spot.dice[2].skewed(2, 9),
               .colour = glm::mix(pebble_colour(spot.dice[3]), browns.high, 0.45F),
               .base = canvas.height[spot.index]});
  }
  shade(canvas, {.radius = 2, .depth = 1.5F, .shadow = {0.74F, 0.72F, 0.74F}, .highlight = 0.08F});
  add_grain(canvas, dice[5], 0.035F);
  return canvas;
}

Canvas sand(Dice dice) {
  const Gradient tones{rgb(0xCDB480), rgb(0xDEC894), rgb(0xEAD9AB)};
  const Layer crests = ripples(dice[0], {7, 17}, 5);
  const Layer exposure = clouds(dice[1], 7, 2);
  const Layer drifts = clouds(dice[2], {5, 7}, 4, 0.45F);

  Canvas canvas;
  for (int i = 0; i < area; ++i) {
    const float ripple = crests[i] * (0.55F + 0.45F * ramp(-0.6F, 0.5F, exposure[i]));
    canvas.colour[i] = tones(0.5F * ripple + 0.22F * drifts[i]);
    canvas.height[i] = 1.05F * ripple + 2.4F * drifts[i];
  }
  for (const Spot& spot : scatter(dice[3], 900)) {
    if (exposure[spot.index] > spot.dice[0].between(-1, 0.3F)) continue;
    draw(canvas, spot.dice[1],
         Stone{.place = spot.place,
               .radius = spot.dice[2].skewed(1.2F, 3.6F),
               .colour =
                   Gradient{rgb(0xA8946E), tones.low, rgb(0xF6EED8)}(spot.dice[3].between(-1, 1)),
               .base = canvas.height[spot.index],
               .wear = 1});
  }
  add_grain(canvas, dice[4], 0.028F);
  return canvas;
}

Canvas snow(Dice dice) {
  const Gradient tones{rgb(0xD3DFEE), rgb(0xE7EDF5), rgb(0xF5F6F7)};
  const Layer drifts = clouds(dice[0], {5, 7}, 3, 0.4F);
  const Layer ridges = ripples(dice[1], {-4, 9}, 7);
  const Layer scour = clouds(dice[2], {9, 21}, 3, 0.45F);
  const Layer crust = clouds(dice[3], 61, 2, 0.7F);

  Canvas canvas;
  for (int i = 0; i < area; ++i) {
    const float shelf = ramp(0, 0.16F, scour[i] + 0.3F * ridges[i]) * ramp(-0.4F, 0.6F, drifts[i]);
    canvas.height[i] = 5 * drifts[i] + 1.1F * ridges[i] + 1.0F * shelf + 0.2F * crust[i];
    canvas.colour[i] = tones(0.35F * drifts[i] + 0.22F * ridges[i] + 0.25F * shelf - 0.1F);
  }
  shade(canvas, {.radius = 3, .depth = 1, .shadow = {0.92F, 0.95F, 0.99F}, .highlight = 0.02F});
  for (const Spot& spot : scatter(dice[4], 1600)) {
    canvas.tint(spot.index, vec3(1), spot.dice.unit());
  }
  add_grain(canvas, dice[5], 0.01F);
  return canvas;
}

Canvas gravel(Dice dice) {
  const Layer banks = clouds(dice[0], 7, 2, 0.7F);
  Canvas canvas{.relief = 0.7F};
  for (int i = 0; i < area; ++i) {
    canvas.colour[i] = rgb(0x7D7465);
    canvas.height[i] = 2 * banks[i];
  }
  add_grain(canvas, dice[1], 0.1F);
  const auto strew = [&](Dice own, int count, float smallest, float largest, float lift) {
    for (const Spot& spot : scatter(own, count)) {
      const float bank = banks[spot.index];
      draw(canvas, spot.dice[0],
           Stone{.place = spot.place,
                 .radius = spot.dice[1].skewed(smallest, largest) * (1 + 0.25F * bank),
                 .colour = pebble_colour(spot.dice[2]),
                 .base = 2 * bank + lift * spot.dice[3].between(0.6F, 1.4F),
                 .wear = 0.7F});
    }
  };
  strew(dice[2], 150, 9, 17, 2.5F);
  strew(dice[3], 1500, 5.5F, 10, 1.5F);
  strew(dice[4], 4000, 2.8F, 5, 0.5F);
  shade(canvas, {.radius = 2, .depth = 2, .shadow = {0.62F, 0.62F, 0.66F}, .highlight = 0.08F});
  return canvas;
}

}  // namespace tilescape::art
