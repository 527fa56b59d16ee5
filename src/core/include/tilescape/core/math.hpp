#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vector_relational.hpp>
#include <limits>

namespace tilescape {

using glm::dvec2;
using glm::dvec3;
using glm::ivec2;
using glm::ivec3;
using glm::vec2;
using glm::vec3;

/// A closed range of values. The default holds them all.
struct Interval {
  float min = -std::numeric_limits<float>::infinity();
  float max = std::numeric_limits<float>::infinity();

  [[nodiscard]] bool contains(float value) const { return min <= value && value <= max; }
  bool operator==(const Interval&) const = default;
};

/// A closed, axis-aligned box in metres.
struct Box {
  dvec3 min{0.0};
  dvec3 max{0.0};
};

}  // namespace tilescape
