#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tilescape/grid/cell.hpp"

namespace tilescape::saves {

inline constexpr std::string_view recipe_part = "recipe";
inline constexpr std::string_view samples_folder = "samples/";
inline constexpr std::string_view cells_folder = "cells/";
inline constexpr std::string_view attachments_folder = "attachments/";

[[nodiscard]] std::string samples_part(std::uint64_t digest, std::uint64_t slab);
[[nodiscard]] std::string cells_part(const Region& page);

/// The page whose `cells_part` this is, if any.
[[nodiscard]] std::optional<Region> page_of(std::string_view name);

/// A part as messages speak of it. The name may be a stranger's.
[[nodiscard]] std::string label_of(std::string_view name);

}  // namespace tilescape::saves
