#include "ground.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace tilescape::rasters {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180.0;
/// Where a file leaves it open, the longer side is this many times the relief.
constexpr double side_over_relief = 5.0;

/// cosh x given x squared, or cos x given its negative. Spacing decides geometry, and libm's
/// last bits differ between machines.
double even_series(double square) {
  double sum = 1.0;
  for (int n = 40; n > 0; n -= 2) sum = 1.0 + sum * square / (n * (n - 1));
  return sum;
}

/// Eastward and northward, on the ellipsoid.
dvec2 metres_per_degree(const Crs& crs, double latitude) {
  const double angle = latitude * radians_per_degree;
  const double cosine = even_series(-angle * angle);
  const double eccentricity_squared = crs.flattening * (2.0 - crs.flattening);
  const double squash = 1.0 - eccentricity_squared * (1.0 - cosine * cosine);
  const double normal_radius = crs.radius / std::sqrt(squash);
  return dvec2(cosine, (1.0 - eccentricity_squared) / squash) * normal_radius * radians_per_degree;
}

/// With no CRS named: degrees if the coordinates could be, and cells that small would make the
/// ground absurdly fine or steep in metres.
Crs guess_crs(const Placement& placement, const Heightmap& map, Notes& notes) {
  const dvec2 cell = glm::abs(placement.step);
  const dvec2 half = cell * dvec2(map.size) / 2.0;
  const dvec2 reach = glm::abs(placement.centre) + half - cell;
  if (reach.x > 360.0 || reach.y > 90.0 || cell.x >= 1.0) {
    notes.emplace_back("No coordinate system is named, so the cell size is taken as metres");
    return {};
  }
  const bool starts_at_zero = glm::length(placement.centre - half) < cell.x;
  const bool degrees = cell.x < 0.002 || (!starts_at_zero && mean_step(map.heights) > 10 * cell.x);
  notes.push_back(fmt::format(
      "No coordinate system is named, and a cell size of {:g} could be degrees or metres; it is "
      "taken as {}, and --spacing X,Z overrides that",
      cell.x, degrees ? "degrees" : "metres"));
  return {.kind = degrees ? Crs::Kind::degrees : Crs::Kind::lengths};
}

/// At the map's centre.
Result<dvec2> ground_spacing(const Placement& placement, const Heightmap& map, Notes& notes) {
  const Crs crs = placement.crs ? *placement.crs : guess_crs(placement, map, notes);
  dvec2 spacing = glm::abs(placement.step) * crs.unit;
  const double north = placement.centre.y * crs.unit;
  if (crs.kind == Crs::Kind::degrees) {
    spacing *= std::abs(north) < 90.0 ? metres_per_degree(crs, north) : dvec2(0.0);
  } else if (crs.kind == Crs::Kind::mercator) {
    spacing /= even_series((north / crs.radius) * (north / crs.radius));
    notes.emplace_back("Mercator's stretch is taken out, at the latitude of the map's centre");
  }
  if (!is_usable_spacing(spacing)) {
    return fail(
        "its cells of {:g} x {:g} at y = {:g} have no size on the ground; pass --spacing X,Z",
        placement.step.x, -placement.step.y, placement.centre.y);
  }
  return spacing;
}

std::uint64_t mark_voids(std::span<float> samples, float no_data) {
  std::uint32_t voids = 0;
  for (float& sample : samples) {
    const float marked = sample == no_data ? void_sample : sample;
    sample = is_void(marked) ? void_sample : marked;
    voids += is_void(marked) ? 1 : 0;
  }
  return voids;
}

void turn_north_up(dvec2 step, Heightmap& map, Notes& notes) {
  const bool south_up = step.y > 0.0;
  const bool east_first = step.x < 0.0;
  if (south_up) std::ranges::reverse(map.heights);
  if (south_up != east_first) {
    for (auto row = map.heights.begin(); row != map.heights.end(); row += map.size.x) {
      std::reverse(row, row + map.size.x);
    }
  }
  if (south_up) notes.emplace_back("The rows run from south to north, and are turned north up");
  if (east_first) notes.emplace_back("The columns run from east to west, and are turned round");
}

/// Makes `from.min` become `low`, and scales the rest about it.
void rescale(Heightmap& map, Interval from, double low, double scale) {
  if (scale == 1.0 && low == from.min) return;
  for (float& height : map.heights) {
    height = static_cast<float>(low + (static_cast<double>(height) - from.min) * scale);
  }
}

double stretch(Interval from, double relief) {
  return from.max > from.min ? relief / (static_cast<double>(from.max) - from.min) : 0.0;
}

double metres_per_height_unit(const Raster& raster, Notes& notes) {
  const Crs crs = raster.placement ? raster.placement->crs.value_or(Crs{}) : Crs{};
  const auto unit = raster.height_unit ? raster.height_unit : crs.height_unit;
  if (!unit && crs.kind != Crs::Kind::degrees && crs.unit != 1.0) {
    notes.emplace_back(
        "The ground is not measured in metres, but the heights name no unit and are taken as "
        "metres; --height-range MIN:MAX sets others");
  }
  if (unit && *unit != 1.0) {
    notes.push_back(std::abs(*unit - 0.3048) < 1e-5
                        ? "Heights are converted from feet"
                        : fmt::format("Heights are converted from units of {:g} m", *unit));
  }
  return unit.value_or(1.0);
}

double longer_side(const Heightmap& map) {
  const dvec2 sides = dvec2(map.size - 1) * map.spacing;
  return std::max(sides.x, sides.y);
}

/// Returns the relief in metres.
double set_heights(const Raster& raster, const HeightmapOptions& options, HeightmapFile& file) {
  double low = 0.0;
  double scale = 0.0;
  if (options.height_range) {
    low = options.height_range->min;
    scale = stretch(file.range, options.height_range->max - low);
  } else if (raster.has_unit) {
    const double unit = metres_per_height_unit(raster, file.notes);
    low = (file.range.min * raster.scale + raster.offset) * unit;
    scale = raster.scale * unit;
  } else {
    const double relief = longer_side(file.map) / side_over_relief;
    scale = stretch(file.range, relief);
    file.notes.push_back(fmt::format(
        "The heights have no unit, so the relief is made a fifth of the longer side, {:g} m; set "
        "it with --height-range MIN:MAX",
        relief));
  }
  rescale(file.map, file.range, low, scale);
  return std::abs(scale) * (static_cast<double>(file.range.max) - file.range.min);
}

/// One metre, unless that would make the map a spike or a sheet.
void choose_spacing(double relief, HeightmapFile& file) {
  const double cells = longer_side(file.map);
  const bool odd = relief > 0.0 && cells > 0.0 && (relief > cells || relief < cells / 50.0);
  if (odd) file.map.spacing = dvec2(side_over_relief * relief / cells);
  file.notes.push_back(fmt::format(
      "The file gives no ground spacing, so it is taken as {:.4g} m{}; set it with --spacing X,Z",
      file.map.spacing.x, odd ? ", which makes the relief a fifth of the longer side" : ""));
}

void note_voids(HeightmapFile& file) {
  if (file.voids > 0) {
    file.notes.push_back(
        file.voids == 1 ? "1 void is filled from its surroundings"
                        : fmt::format("{} voids are filled from their surroundings", file.voids));
  }
  const float lowest = file.range.min;
  if (lowest == -9999.0F || lowest == -32767.0F || lowest == -99999.0F) {
    file.notes.push_back(fmt::format(
        "{} is read as a height, for the file does not declare it a void; if it is one, declare "
        "it or write NaN",
        lowest));
  }
}

}  // namespace

Result<HeightmapFile> to_ground(Raster raster, const HeightmapOptions& options) {
  HeightmapFile file{.map = {.size = raster.size, .heights = std::move(raster.samples)},
                     .format = std::move(raster.format),
                     .notes = std::move(raster.notes)};
  file.voids = mark_voids(file.map.heights, raster.no_data.value_or(void_sample));
  if (file.voids == file.map.heights.size()) return fail("has no heights: every sample is a void");
  file.range = file.map.range();
  note_voids(file);

  if (raster.placement) turn_north_up(raster.placement->step, file.map, file.notes);
  if (options.spacing) {
    file.map.spacing = *options.spacing;
  } else if (raster.placement) {
    const auto spacing = ground_spacing(*raster.placement, file.map, file.notes);
    if (!spacing) return fail(spacing.error());
    file.map.spacing = *spacing;
  }
  const double relief = set_heights(raster, options, file);
  if (!(relief + std::abs(raster.offset) < 1e30)) {
    return fail("its scale and offset give no usable heights; pass --height-range MIN:MAX");
  }
  if (!options.spacing && !raster.placement && raster.has_unit) choose_spacing(relief, file);
  return file;
}

}  // namespace tilescape::rasters
