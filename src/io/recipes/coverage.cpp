#include "coverage.hpp"

#include <algorithm>
#include <cstdlib>

namespace tilescape {
namespace {

/// In cells: a sample that rounding puts just outside the data still counts as inside.
constexpr double tolerance = 1e-6;

/// Comes in from the layer `start`, in ever thinner slabs, for as long as `holds(from, to)` is true
/// of each, and gives the layer that it reaches. Nothing if it holds nowhere, or everywhere.
template <class Predicate>
std::optional<int> advance_while(int start, Predicate holds) {
  // Bounds are tighter on a thinner slab, so one size can go further than the last size's miss.
  constexpr int tries = 4;
  std::int64_t layer = start;
  for (std::int64_t step = -layer; step != 0; step /= 2) {
    for (int i = 0; i < tries && holds(layer, layer + step); ++i) layer += step;
    if (std::abs(layer) >= cell_limit && layer != start) return std::nullopt;
  }
  return layer == start ? std::nullopt : std::optional(static_cast<int>(layer));
}

}  // namespace

Coverage coverage_of(const Heightmap& map) {
  return {.box = map.extent(), .spacing = std::min(map.spacing.x, map.spacing.y), .is_open = true};
}

Coverage coverage_of(const Volume& volume) {
  return {.box = volume.extent(), .spacing = volume.spacing};
}

std::optional<Coverage> merge(const std::optional<Coverage>& a, const std::optional<Coverage>& b) {
  if (!a || !b) return a ? a : b;
  return Coverage{.box = {glm::min(a->box.min, b->box.min), glm::max(a->box.max, b->box.max)},
                  .spacing = std::min(a->spacing, b->spacing),
                  .is_open = a->is_open || b->is_open};
}

Result<Region> cells_with_data(const Coverage& data, const Recipe& recipe) {
  const double reach = recipe.mesher->traits().reach;
  dvec3 from = glm::ceil(data.box.min / recipe.grid.scale() - tolerance);
  dvec3 to = glm::floor(data.box.max / recipe.grid.scale() + tolerance) + 1.0 - reach;
  to = glm::max(to, from + 1.0);
  if (data.is_open) {
    from.y = -cell_limit;
    to.y = cell_limit;
  }
  return checked_region(from, to);
}

Result<Region> covering_region(const Coverage& data, const Recipe& recipe, const Field& uncut) {
  auto region = cells_with_data(data, recipe);
  if (!region || !data.is_open) return region;

  const auto bounds = [&](const Field& field, std::int64_t a, std::int64_t b) {
    const dvec3 from(region->min.x - 1, std::min(a, b), region->min.z - 1);
    const dvec3 to(region->max.x, std::max(a, b), region->max.z);
    return field.bounds({from * recipe.grid.scale(), to * recipe.grid.scale()});
  };
  const auto top_of_bedrock = [&](const Field& field) {
    return advance_while(-cell_limit,
                         [&](auto a, auto b) { return bounds(field, a, b).min > 0.0F; });
  };
  const auto sky = advance_while(
      cell_limit, [&](auto a, auto b) { return bounds(*recipe.density, a, b).max <= 0.0F; });
  auto bedrock = top_of_bedrock(*recipe.density);
  if (!bedrock) bedrock = top_of_bedrock(uncut);
  if (!sky || !bedrock) return fail("the terrain has no top or no bottom in range; give a region");
  region->min.y = std::min(*bedrock, *sky - 1);
  region->max.y = *sky;
  return region;
}

Result<Region> checked_region(dvec3 from, dvec3 to) {
  for (int axis = 0; axis < 3; ++axis) {
    const char name = "xyz"[axis];
    const bool in_range = from[axis] >= -cell_limit && to[axis] <= cell_limit;
    if (!in_range) {
      return fail(
          "the region's {} runs from {} to {}, but cells end at +-{}; use larger voxels "
          "or a smaller region",
          name, from[axis], to[axis], cell_limit);
    }
    if (from[axis] >= to[axis]) {
      return fail("the region is empty: its {} runs from {} to {}; put the lower corner first",
                  name, from[axis], to[axis]);
    }
  }
  return Region{from, to};
}

}  // namespace tilescape
