#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tilescape/core/error.hpp"
#include "tilescape/field/field.hpp"

namespace tilescape {

/// A division of the plan into biomes that fade into each other.
struct Biomes {
  std::vector<std::string> names;
  /// A planar field whose value is the number of the biome at a place, before any fading.
  FieldPtr map;
  /// The width of a fade, in metres.
  double band = 8.0;
  /// The furthest that a border strays from the map's, in metres.
  double wander = 3.0;
  std::uint64_t seed = 0;
};

}  // namespace tilescape
