#pragma once

#include <array>

/// The constants that shape tiles. They come from a numerical search for square tiles of even area
/// that stay close to the field and leave slopes smooth.
namespace tilescape::detail {

/// One round of pushing every quad toward the square that fits it best.
struct SquaringPass {
  /// How hard a quad is pulled toward a square of a set size.
  float size;
  /// How much of its own axes it gives up.
  float keep;
  /// How hard skew is corrected, and how much harder when it is great.
  float shear;
  float cubic;
  /// How hard it is flattened.
  float twist;
};

inline constexpr std::array<SquaringPass, 2> squaring_passes{{
    {.size = 0.357F, .keep = 0.273F, .shear = -0.063F, .cubic = 0.48F, .twist = 0.035F},
    {.size = 0.061F, .keep = 0.154F, .shear = -0.09F, .cubic = -0.123F, .twist = 0.088F},
}};

/// For loops of 3 to 6 edges: the multiple of their middle at which a vertex starts.
inline constexpr std::array<float, 4> spread{1.46F, 1.42F, 0.6F, 1.0F};

/// How much of the way to the field it then moves, along the normal.
inline constexpr float field_pull = 0.92F;

/// A vertex in a crowded cube stays at this multiple of its loop's middle.
inline constexpr float pin = 0.25F;

/// No vertex strays further than this from its cube's centre on any axis.
inline constexpr float greatest_offset = 0.49F;

}  // namespace tilescape::detail
