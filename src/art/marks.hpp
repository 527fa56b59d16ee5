#pragma once

#include <vector>

#include "canvas.hpp"

// Things that are put on a canvas one at a time. Each shows only where it is the highest.

namespace tilescape::art {

struct Spot {
  vec2 place;
  /// The texel under it.
  int index;
  /// Its own, for whatever is put there.
  Dice dice;
};

/// About `count` places, in no pattern, but with no large gaps.
[[nodiscard]] std::vector<Spot> scatter(Dice dice, int count);

/// A chiselled lump: a tilted top, and sides that slope down to an uneven outline.
struct Stone {
  vec2 place{0};
  float radius = 4;
  vec3 colour{0.5F};
  /// The height of its outline.
  float base = 0;
  /// The height of its top over that, for each texel of radius.
  float tallness = 0.5F;
  /// From 0, sharp, to 1, a pebble.
  float wear = 0.5F;
  /// How much its facets differ in brightness, as a crystal's do.
  float glint = 0.05F;
};
void draw(Canvas& canvas, Dice dice, const Stone& stone);

/// A leaf that curves, and narrows to a point.
struct Blade {
  vec2 root{0};
  /// From the root to the tip.
  vec2 reach{0, -10};
  /// How far the tip is swept aside, for each texel of length.
  float curl = 0;
  float half_width = 1.3F;
  vec3 root_colour{0};
  vec3 tip_colour{1};
  float base = 0;
  float rise = 3;
};
void draw(Canvas& canvas, const Blade& blade);

/// A round dab, such as a petal.
struct Dab {
  vec2 place{0};
  float radius = 2;
  vec3 colour{1};
  float height = 0;
};
void draw(Canvas& canvas, const Dab& dab);

/// A ring of `count` leaves or petals round `petal.place`.
void draw_rosette(Canvas& canvas, Dice dice, int count, const Dab& petal);

}  // namespace tilescape::art
