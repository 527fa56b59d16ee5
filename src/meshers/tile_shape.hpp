#pragma once

#include <array>

#include "cube.hpp"

/// The constants that shape tiles. They come from a numerical search for square tiles of even area
/// that stay close to the field and leave slopes smooth.
namespace tilescape::detail {

/// No vertex strays further than this from its cube's centre on any axis.
inline constexpr float greatest_offset = 0.5F - crossing_margin;

/// Where a vertex starts, from its cube's centre, and how freely it moves after that.
struct StartRule {
  /// The multiple of its loop's middle.
  float spread;
  /// How much of the way to the field it then goes, along the normal.
  float pull;
  /// The multiple of the mean crossing that is added.
  float follow;
  /// How far a push moves it; 0 pins it.
  float freedom;
  /// How far from the centre it may start, on any axis. Were both sides of a thin flake to start on
  /// its sample, the quads between them would have no shape to grow from.
  float reach;
};

/// A loop of four parallel edges. It goes all the way to the field, so level ground is exact.
inline constexpr StartRule level_start{
    .spread = 0.0F, .pull = 1.0F, .follow = 0.0F, .freedom = 1.103F, .reach = greatest_offset};

/// Any other loop of 3 to 6 edges that has its cube to itself.
inline constexpr std::array<StartRule, 4> lone_starts{{
    {.spread = 1.298F, .pull = 1.017F, .follow = 0.011F, .freedom = 0.858F, .reach = 0.49F},
    {.spread = 1.432F, .pull = 0.998F, .follow = 0.004F, .freedom = 0.831F, .reach = 0.474F},
    {.spread = 0.597F, .pull = 0.772F, .follow = 0.055F, .freedom = 0.717F, .reach = 0.472F},
    {.spread = 0.884F, .pull = 0.853F, .follow = -0.03F, .freedom = 0.691F, .reach = 0.481F},
}};

/// The loops of a crowded cube are pinned, which keeps their sheets apart. They follow the mean of
/// all its crossings together a little, which lowers the knobs on a thin crest.
inline constexpr StartRule crowded_start{
    .spread = 0.238F, .pull = 0.0F, .follow = 0.151F, .freedom = 0.0F, .reach = greatest_offset};

/// One round of pushing every quad toward the square that fits it best.
struct SquaringPass {
  /// How hard a quad is pulled toward a square of a set size.
  float size;
  /// How much of its own axes it gives up.
  float keep;
  /// How hard skew is corrected, and how much harder when it is great.
  float shear;
  float cubic;
  /// How hard it is made a parallelogram, and how much harder when it is far from one.
  float twist;
  float twist_cubic;
  /// How much harder its sides are evened when they differ greatly.
  float stretch_cubic;
};

inline constexpr std::array<SquaringPass, 2> squaring_passes{{
    {.size = 0.307F,
     .keep = 0.207F,
     .shear = -0.104F,
     .cubic = 0.376F,
     .twist = 0.106F,
     .twist_cubic = 0.034F,
     .stretch_cubic = -0.138F},
    {.size = 0.095F,
     .keep = 0.169F,
     .shear = -0.052F,
     .cubic = -0.044F,
     .twist = 0.039F,
     .twist_cubic = 0.167F,
     .stretch_cubic = 0.097F},
}};

}  // namespace tilescape::detail
