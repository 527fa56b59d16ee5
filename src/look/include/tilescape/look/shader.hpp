#pragma once

#include <memory>
#include <span>

#include "tilescape/surface/surface.hpp"

namespace tilescape {

/// A point of a surface before it is lit. It has no tile outline.
struct Shade {
  /// Linear, from 0 to 1.
  vec3 albedo{0.0F};
  /// Unit length, in the world's axes, and bent by normal maps.
  vec3 normal{0.0F, 1.0F, 0.0F};
  float roughness = 1.0F;
};

/// One triangle of a surface, and how finely it is sampled.
struct ShadedTriangle {
  /// By place in `Surface::faces`.
  std::size_t face = 0;
  /// By place in the face's fan: its corners are the face's 0, `fan + 1` and `fan + 2`.
  unsigned fan = 0;
  /// The distance from one sample to the next, in voxels. Finer detail is averaged away.
  float footprint = 0.0F;
  /// Without them `Shade::normal` is not bent, which halves the work.
  bool normal_maps = true;
};

/// Gives points their colours and normals on the CPU, from the same source as our GLSL, and with
/// the same bits on every machine. Threads may share one, and copies are cheap.
class Shader {
 public:
  /// Prepares mipmaps and tints. A face whose material is not in `look` is stone.
  Shader(const Look& look, const Grid& grid);

  /// Shades each of `points` into `out`, which is as long. A point is the shares of the triangle's
  /// three corners, which add up to 1; they give its position, its normal (`flat_normal` unless the
  /// surface is smooth) and its weights in `Surface::blend`. It may lie a little outside the
  /// triangle, as for padding. Not for `Part::water`: see `water_colour`.
  void shade(const Surface& surface, const ShadedTriangle& triangle, std::span<const vec3> points,
             std::span<Shade> out) const;

  /// Whether a face is its own material's `colour` all over, with no texture, overlay or blend.
  [[nodiscard]] bool is_plain(const Surface& surface, std::size_t face) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace tilescape
