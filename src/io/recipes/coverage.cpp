#include "coverage.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "settings.hpp"
#include "tilescape/world/bake.hpp"

namespace tilescape {
namespace {

/// In cells: a sample that rounding puts just outside the data still counts as inside.
constexpr double tolerance = 1e-6;

/// Voxels. It is constant, so that the wall's faces grow with the perimeter alone.
constexpr double usual_base = 8.0;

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

/// The layers of `slab` that own faces; empty if none does.
Result<Region> layers_in_use(const Recipe& recipe, const Region& slab) {
  Region used = slab;
  std::swap(used.min.y, used.max.y);
  const auto measure = [&used](std::span<Surface> batch) -> Result<> {
    for (const Surface& surface : batch) {
      for (const Face& face : surface.faces) {
        used.min.y = std::min(used.min.y, surface.owner(face).y);
        used.max.y = std::max(used.max.y, surface.owner(face).y + 1);
      }
    }
    return {};
  };
  InlineExecutor executor;
  const Recipe bare{
      .density = recipe.density, .region = slab, .grid = recipe.grid, .mesher = recipe.mesher};
  return bake(bare, executor, measure).map([&used](const BakeReport& /*report*/) { return used; });
}

/// Fitted planes can overshoot the field's range by any amount, so this meshes the layers beyond
/// each end of `region`, and takes them in until the surface ends.
Result<Region> with_overshoots(const Recipe& recipe, Region region) {
  // A plan larger than this is too large to mesh at all, as the bake will say.
  constexpr std::int64_t largest_plan = std::int64_t{1} << 28;
  if (region.size().x * region.size().z > largest_plan) return region;
  for (const bool upwards : {true, false}) {
    int& end = upwards ? region.max.y : region.min.y;
    for (int layers = 1; std::abs(end) <= cell_limit - layers; layers *= 2) {
      Region slab = region;
      slab.min.y = upwards ? end : end - layers;
      slab.max.y = slab.min.y + layers;
      const auto used = layers_in_use(recipe, slab);
      if (!used) return used;
      if (!used->empty()) end = upwards ? used->max.y : used->min.y;
      if (*used != slab) break;
    }
  }
  return region;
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

Result<Region> covering_region(const Coverage& data, const Recipe& recipe, const Field& uncut,
                               const RecipeOverrides& settings) {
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

  // The wall's ceiling, and a voxel that holds its own faces, end half a cell below the sky.
  const MesherTraits traits = recipe.mesher->traits();
  const double voxel = recipe.grid.voxel();
  const double rounding = std::ceil(step_error(settings) / voxel);
  dvec3 from(region->min.x, std::min(*bedrock, *sky - 1) - rounding, region->min.z);
  dvec3 to(region->max.x, *sky + rounding, region->max.z);
  if (recipe.wall || !traits.solid_owners) to.y += 1.0;
  region = checked_region(from, to);
  if (region && !traits.sampling.height_probes.empty() && recipe.density->ground_height()) {
    region = with_overshoots(recipe, *region);
  }
  if (!region || !recipe.wall) return region;
  // The lowest layer is itself the first of the base.
  const double base = settings.base ? std::round(*settings.base / voxel) : usual_base;
  return checked_region(dvec3(region->min) - dvec3(0.0, std::max(base - 1.0, 0.0), 0.0),
                        region->max);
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
