#pragma once

#include <array>

#include "cube.hpp"

/// The constants that shape tiles. They come from a numerical search for square tiles of even area
/// that stay close to the field and leave slopes smooth.
namespace tilescape::detail {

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
};

/// A loop of four parallel edges. It goes all the way to the field, so level ground is exact.
inline constexpr StartRule level_start{
    .spread = 0.0F, .pull = 1.0F, .follow = 0.0F, .freedom = 0.885F};

/// Any other loop of 3 to 6 edges that has its cube to itself.
inline constexpr std::array<StartRule, 4> lone_starts{{
    {.spread = 1.389F, .pull = 0.992F, .follow = -0.001F, .freedom = 1.276F},
    {.spread = 1.372F, .pull = 0.996F, .follow = 0.001F, .freedom = 1.052F},
    {.spread = 0.524F, .pull = 0.876F, .follow = -0.009F, .freedom = 0.76F},
    {.spread = 1.027F, .pull = 0.857F, .follow = -0.089F, .freedom = 0.625F},
}};

/// The loops of a crowded cube are pinned, which keeps their sheets apart. They follow the mean of
/// all its crossings together, so that a thin crest grows no knobs.
inline constexpr StartRule crowded_start{
    .spread = 0.212F, .pull = 0.0F, .follow = 0.333F, .freedom = 0.0F};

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
    {.size = 0.386F, .keep = 0.26F, .shear = -0.082F, .cubic = 0.453F, .twist = 0.037F, .twist_cubic = 0.0F, .stretch_cubic = 0.0F},
    {.size = 0.106F, .keep = 0.173F, .shear = -0.107F, .cubic = -0.042F, .twist = 0.088F, .twist_cubic = 0.0F, .stretch_cubic = 0.0F},
}};

/// No vertex strays further than this from its cube's centre on any axis.
inline constexpr float greatest_offset = 0.5F - crossing_margin;

}  // namespace tilescape::detail
