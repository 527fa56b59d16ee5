#pragma once

#include "tilescape/field/heightmap.hpp"

namespace tilescape {

/// Stretches a membrane over each void, so that it meets its rim and holds no pit or peak.
/// `map` has at least one height.
void span_voids(Heightmap& map);

}  // namespace tilescape
