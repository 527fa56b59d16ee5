#pragma once

#include <cstdint>
#include <optional>

#include "tilescape/core/math.hpp"

namespace tilescape {

/// The most pixels along either side of a picture.
inline constexpr int max_picture_side = 8192;

enum class View : std::uint8_t {
  perspective,
  /// Straight down with no perspective, north up.
  top,
};

/// How to take a picture. Angles are degrees. An azimuth is a compass bearing from the terrain:
/// 0 is north (-Z) and 90 is east (+X).
struct PictureOptions {
  /// Pixels. The default is 1600 x 900, and one side alone keeps that shape. With `tile_pixels`,
  /// a side that is not given is as long as the terrain.
  std::optional<int> width;
  std::optional<int> height;

  View view = View::perspective;
  /// For the top view: the pixels along a cell's side. By default the terrain fills the picture.
  std::optional<int> tile_pixels;

  /// Where the perspective camera stands.
  double azimuth = 150.0;
  /// Above the horizon, from -90 to 90.
  double elevation = 30.0;
  /// From the top of the picture to the bottom, from 1 to 120.
  double field_of_view = 30.0;
  /// 1 just fits the terrain and 2 shows it twice as large; from 0.01 to 1000. `tile_pixels`
  /// overrides it.
  double zoom = 1.0;
  /// The point in the middle of the picture, in metres. By default the terrain is centred.
  std::optional<dvec3> target;

  /// By default the sun is on the camera's left, or in the north-west for the top view.
  std::optional<double> sun_azimuth;
  /// From 0 to 90.
  double sun_elevation = 32.0;

  /// Draws a sea to the horizon at this height, in metres. It is a backdrop, not geometry. If any
  /// surface is water, that decides what is wet, and the backdrop only carries it on beyond an
  /// unwalled rim; by default it does so if half of the rim is wet.
  std::optional<double> sea_level;
};

}  // namespace tilescape
