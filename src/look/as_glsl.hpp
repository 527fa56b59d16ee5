#pragma once

#include <cmath>
#include <cstdint>
#include <glm/vec4.hpp>

#include "tilescape/core/math.hpp"

/// The names of GLSL that the files under glsl/ use, so that they compile as C++ in this namespace.
namespace tilescape::as_glsl {

using glm::abs;
using glm::clamp;
using glm::dot;
using glm::floor;
using glm::max;
using glm::min;
using glm::mix;
using glm::normalize;
using glm::sqrt;
using glm::uint;
using glm::uvec2;
using glm::vec4;

}  // namespace tilescape::as_glsl
