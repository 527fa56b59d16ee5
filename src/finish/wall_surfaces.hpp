#pragma once

#include <span>
#include <vector>

#include "tilescape/core/executor.hpp"
#include "wall_cap.hpp"

namespace tilescape::detail {

/// Sorts the faces of the six caps, which are in the order of `Side`, into their owners' chunks.
[[nodiscard]] std::vector<Surface> wall_surfaces(const WallBox& box, std::span<const Cap> caps,
                                                 Executor& executor);

}  // namespace tilescape::detail
