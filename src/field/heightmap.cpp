#include "tilescape/field/heightmap.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "kinds.hpp"
#include "sample_grid.hpp"
#include "void_fill.hpp"

namespace tilescape {
namespace {

SampleLayout layout_of(const Heightmap& map) {
  return {{map.size.x, 1, map.size.y},
          {map.spacing.x, 1.0, map.spacing.y},
          {map.origin.x, 0.0, map.origin.y}};
}

}  // namespace

Interval Heightmap::range() const {
  // Separate lanes let the compiler use vectors. A void loses every comparison.
  constexpr std::size_t lanes = 32;
  std::array<float, lanes> low;
  std::array<float, lanes> high;
  low.fill(std::numeric_limits<float>::infinity());
  high.fill(-std::numeric_limits<float>::infinity());
  for (std::size_t first = 0; first < heights.size(); first += lanes) {
    const std::size_t count = std::min(lanes, heights.size() - first);
    for (std::size_t lane = 0; lane < count; ++lane) {
      const float height = heights[first + lane];
      low[lane] = height < low[lane] ? height : low[lane];
      high[lane] = height > high[lane] ? height : high[lane];
    }
  }
  return {std::ranges::min(low), std::ranges::max(high)};
}

Box Heightmap::extent() const {
  const Interval relief = range();
  const dvec2 end = origin + dvec2(size - 1) * spacing;
  return {{origin.x, relief.min, origin.y}, {end.x, relief.max, end.y}};
}

std::optional<float> Heightmap::height_at(dvec2 point) const {
  const SampleLayout layout = layout_of(*this);
  if (!layout.holds(heights.size())) return std::nullopt;
  constexpr double rounding = 1e-7;
  const dvec2 place = (point - origin) / spacing;
  const bool inside = glm::all(glm::greaterThanEqual(place, dvec2(-rounding))) &&
                      glm::all(glm::lessThanEqual(place, dvec2(size - 1) + rounding));
  if (!inside) return std::nullopt;
  const float height =
      layout.interpolate(heights.data(), layout.tap(0, point.x), {}, layout.tap(2, point.y));
  return std::isfinite(height) ? std::optional(height) : std::nullopt;
}

Result<> fill_voids(Heightmap& map) {
  if (!layout_of(map).holds(map.heights.size())) {
    return fail(
        "a heightmap of {} x {} needs that many heights and spacings above 0; it has {} heights "
        "and spacings of {} and {}",
        map.size.x, map.size.y, map.heights.size(), map.spacing.x, map.spacing.y);
  }
  if (std::ranges::none_of(map.heights, [](float height) { return std::isfinite(height); })) {
    return fail("the heightmap has no heights: every sample is a void");
  }
  span_voids(map);
  return {};
}

Result<FieldPtr> fields::heightmap(Heightmap map) {
  if (const auto filled = fill_voids(map); !filled) return fail(filled.error());
  const SampleLayout layout = layout_of(map);
  return interpolated_field(layout, std::move(map.heights),
                            kinds::describe(kinds::Heights{{map.size, map.spacing, map.origin}}));
}

}  // namespace tilescape
