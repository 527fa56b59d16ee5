#pragma once

#include <span>
#include <string_view>

namespace tilescape {

/// The name that `typed` most likely means: the fewest edits away, ignoring ASCII case.
/// Empty only if `names` is.
[[nodiscard]] std::string_view nearest_name(std::string_view typed,
                                            std::span<const std::string_view> names);

}  // namespace tilescape
