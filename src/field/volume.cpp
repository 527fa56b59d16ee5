#include "tilescape/field/volume.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kinds.hpp"
#include "sample_grid.hpp"

namespace tilescape {
namespace {

SampleLayout layout_of(const Volume& volume) {
  return {volume.size, dvec3(volume.spacing), volume.origin};
}

}  // namespace

Box Volume::extent() const {
  return {origin, origin + dvec3(size - 1) * spacing};
}

Result<> Volume::check() const {
  if (!layout_of(*this).holds(densities.size())) {
    return fail(
        "a volume of {} x {} x {} needs that many densities and a spacing above 0; it has {} "
        "densities and a spacing of {}",
        size.x, size.y, size.z, densities.size(), spacing);
  }
  const auto bad = std::ranges::find_if(densities, [](float d) { return !std::isfinite(d); });
  if (bad == densities.end()) return {};
  const auto index = bad - densities.begin();
  return fail("the density at ({}, {}, {}) is {}; every density must be a finite number",
              index % size.x, index / size.x % size.y, index / size.x / size.y, *bad);
}

Result<FieldPtr> fields::volume(Volume volume) {
  if (const auto checked = volume.check(); !checked) return fail(checked.error());
  const SampleLayout layout = layout_of(volume);
  return interpolated_field(
      layout, std::move(volume.densities),
      kinds::describe(kinds::Densities{{volume.size, volume.spacing, volume.origin}}));
}

}  // namespace tilescape
