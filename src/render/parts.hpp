#pragma once

#include <algorithm>
#include <span>

#include "tilescape/surface/surface.hpp"

namespace tilescape::drawing {

[[nodiscard]] inline bool has_part(std::span<const Surface> surfaces, Part part) {
  return std::ranges::any_of(
      surfaces, [part](const Surface& each) { return each.part == part && !each.empty(); });
}

}  // namespace tilescape::drawing
