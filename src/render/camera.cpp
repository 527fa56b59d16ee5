#include "tilescape/render/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/mat3x3.hpp>
#include <glm/trigonometric.hpp>

#include "bounds.hpp"
#include "parts.hpp"

namespace tilescape {
namespace {

using drawing::Bounds;
using drawing::has_part;

constexpr dvec2 default_size{1600, 900};
/// The share of the picture that the terrain spans, on the tighter axis.
constexpr double fill = 0.93;

ivec2 picture_size(const PictureOptions& options) {
  double scale = 1.0;
  if (options.width) scale = *options.width / default_size.x;
  if (options.height) scale = *options.height / default_size.y;
  const ivec2 size(glm::clamp(glm::round(default_size * scale), 1.0, double{max_picture_side}));
  return {options.width.value_or(size.x), options.height.value_or(size.y)};
}

/// The points that a picture should hold, in metres. There is always one at least.
class Subject {
 public:
  Subject(std::span<const Surface> surfaces, const Grid& grid, std::optional<double> sea_level)
      : surfaces_(surfaces), grid_(grid) {
    const auto identity = [](dvec3 point) { return point; };
    whole_ = measure(identity);
    // Ground at sea level exactly, as the sea is in a survey, is not land.
    const double dry = sea_level.value_or(0.0) + grid.voxel() / 10;
    if (sea_level && whole_.max.y > dry) {
      floor_ = dry;
    } else if (sea_level || whole_.empty()) {
      const double level = sea_level.value_or(0.0);
      const dvec3 middle = whole_.empty() ? dvec3(0.0) : whole_.centre();
      const double reach = whole_.empty() ? chunk_size * grid.voxel() : glm::length(whole_.size());
      stand_in_.add(dvec3(middle.x - reach / 2, level, middle.z - reach / 2));
      stand_in_.add(dvec3(middle.x + reach / 2, level, middle.z + reach / 2));
      whole_ = stand_in_;
    }
  }

  [[nodiscard]] dvec3 centre() const { return whole_.centre(); }

  /// The bounds of `map` over the points.
  template <class Map>
  [[nodiscard]] Bounds measure(const Map& map) const {
    Bounds bounds;
    if (!stand_in_.empty()) {
      for (int corner = 0; corner < 8; ++corner) bounds.add(map(stand_in_.corner(corner)));
      return bounds;
    }
    for (const Surface& surface : surfaces_) {
      for (const vec3 position : surface.positions) {
        const dvec3 point = grid_.to_metres(surface.origin, position);
        if (point.y >= floor_) bounds.add(map(point));
      }
    }
    return bounds;
  }

 private:
  std::span<const Surface> surfaces_;
  Grid grid_;
  Bounds whole_;
  double floor_ = -std::numeric_limits<double>::infinity();
  /// A patch of sea, for when no terrain shows.
  Bounds stand_in_;
};

Shot frame_perspective(const Subject& subject, double voxel, const PictureOptions& options) {
  Shot shot{.camera = {.forward = -direction_of(options.azimuth, options.elevation),
                       .up = direction_of(options.azimuth, options.elevation + 90.0)},
            .size = picture_size(options)};
  const glm::dmat3 axes(shot.camera.right(), shot.camera.up, shot.camera.forward);
  const dvec3 centre = subject.centre();
  const auto local = [&](dvec3 point) { return (point - centre) * axes; };
  const double half_height = std::tan(glm::radians(options.field_of_view) / 2);

  // Slides each side of a view in until it touches the terrain. The left and right sides then meet
  // at one depth, and the top and bottom at another; the eye goes to the farther of the two.
  const auto closest_eye = [&](dvec2 slope) {
    const auto sheared = [&](double side) {
      return subject.measure([&](dvec3 point) {
        const dvec3 p = local(point);
        return dvec3(dvec2(p) + side * slope * p.z, p.z);
      });
    };
    const dvec3 low = sheared(1.0).min;
    const dvec2 high = sheared(-1.0).max;
    const dvec2 depth = (dvec2(low) - high) / (2.0 * slope);
    return dvec3((dvec2(low) + high) / 2.0, std::min({depth.x, depth.y, low.z - voxel}));
  };
  dvec3 eye = closest_eye(dvec2(double(shot.size.x) / shot.size.y, 1.0) * half_height * fill);
  // On the looser axis that is off centre. A view just as wide as the terrain looks is not.
  const Bounds seen = subject.measure([&](dvec3 point) {
    const dvec3 p = local(point) - eye;
    return p / p.z;
  });
  eye = dvec3(dvec2(closest_eye(glm::max(dvec2(seen.size()) / 2.0, 1e-9))), eye.z);

  if (options.target) eye = local(*options.target) + dvec3(0.0, 0.0, -glm::length(eye));
  // Zooming in narrows the lens, so the eye stays out of the rock. Zooming out steps back, so the
  // lens does not distort.
  const double lens = std::max(options.zoom, 1.0);
  const double middle = options.target ? local(*options.target).z : 0.0;
  eye.z = glm::mix(middle, eye.z, lens / options.zoom);
  shot.camera.eye = centre + axes * eye;
  shot.camera.field_of_view = glm::degrees(2 * std::atan(half_height / lens));
  return shot;
}

/// The cells that own faces, in metres. Unlike the faces' corners, they are whole tiles.
Bounds owners_of(std::span<const Surface> surfaces, const Grid& grid) {
  Bounds bounds;
  for (const Surface& surface : surfaces) {
    for (const Face& face : surface.faces) {
      bounds.add(grid.to_metres(surface.owner(face), vec3(-0.5F)));
      bounds.add(grid.to_metres(surface.owner(face), vec3(0.5F)));
    }
  }
  if (bounds.empty()) bounds = {grid.to_metres(Cell(0)), grid.to_metres(Cell(chunk_size))};
  return bounds;
}

Result<Shot> frame_top(const Bounds& cells, double voxel, const PictureOptions& options) {
  const dvec2 extent(cells.size().x, cells.size().z);
  dvec2 size = picture_size(options);
  double pixel = std::max(extent.x / size.x, extent.y / size.y) / options.zoom;
  if (options.tile_pixels) {
    pixel = voxel / *options.tile_pixels;
    size = glm::round(extent / pixel);
    if (options.width) size.x = *options.width;
    if (options.height) size.y = *options.height;
    if (std::max(size.x, size.y) > max_picture_side) {
      return fail(
          "at {} pixels a tile the picture would be {:.0f} x {:.0f} pixels, and the limit is {} a "
          "side; use fewer tile pixels or a smaller region, or give a width and height to show "
          "part",
          *options.tile_pixels, size.x, size.y, max_picture_side);
    }
  }
  dvec3 eye = options.target.value_or(cells.centre());
  if (options.tile_pixels) {
    // The edges of tiles fall between pixels, whatever the target and the picture's size.
    const dvec3 centred = cells.min + dvec3(size.x, 0.0, size.y) * pixel / 2.0;
    eye = centred + glm::round((eye - centred) / pixel) * pixel;
  }
  eye.y = std::max(cells.max.y, options.sea_level.value_or(cells.max.y)) + 2 * voxel;
  return Shot{.camera = {.eye = eye,
                         .forward = {0.0, -1.0, 0.0},
                         .up = {0.0, 0.0, -1.0},
                         .flat_height = size.y * pixel},
              .size = size};
}

}  // namespace

dvec3 direction_of(double azimuth, double elevation) {
  const double turn = glm::radians(std::fmod(azimuth, 360.0));
  const double rise = glm::radians(elevation);
  return {std::sin(turn) * std::cos(rise), std::sin(rise), -std::cos(turn) * std::cos(rise)};
}

Result<Shot> frame_terrain(std::span<const Surface> surfaces, const Grid& grid,
                           const PictureOptions& options) {
  if (options.view == View::top) return frame_top(owners_of(surfaces, grid), grid.voxel(), options);
  // A walled block with water of its own has no backdrop to hide its foot.
  const bool is_block = has_part(surfaces, Part::water) && has_part(surfaces, Part::wall);
  const Subject subject(surfaces, grid, is_block ? std::nullopt : options.sea_level);
  return frame_perspective(subject, grid.voxel(), options);
}

}  // namespace tilescape
