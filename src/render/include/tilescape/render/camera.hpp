#pragma once

#include <optional>
#include <span>

#include "tilescape/render/picture_options.hpp"
#include "tilescape/surface/surface.hpp"

namespace tilescape {

struct Camera {
  /// In metres.
  dvec3 eye{0.0};
  /// Unit length and at right angles.
  dvec3 forward{0.0, 0.0, -1.0};
  dvec3 up{0.0, 1.0, 0.0};
  /// Degrees from the top of the picture to the bottom.
  double field_of_view = 60.0;
  /// If set, there is no perspective, and the picture is this many metres high.
  std::optional<double> flat_height;

  [[nodiscard]] dvec3 right() const { return glm::cross(forward, up); }
};

/// The unit vector towards a compass bearing and an angle above the horizon, both in degrees.
[[nodiscard]] dvec3 direction_of(double azimuth, double elevation);

/// A camera and the size of its picture, in pixels.
struct Shot {
  Camera camera;
  ivec2 size{0};
};

/// The shot that valid `options` ask for: by default, the closest that shows all that is above the
/// sea. Fails if `tile_pixels` would make a side longer than `max_picture_side`.
[[nodiscard]] Result<Shot> frame_terrain(std::span<const Surface> surfaces, const Grid& grid,
                                         const PictureOptions& options);

}  // namespace tilescape
