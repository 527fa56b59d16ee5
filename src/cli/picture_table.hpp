#pragma once

#include <array>
#include <string_view>

#include "tilescape/io/recipe_table.hpp"
#include "tilescape/render/picture_options.hpp"

namespace tilescape::cli {

/// In the order of `View`.
inline constexpr std::array<std::string_view, 2> view_names{"perspective", "top"};

/// Reads a recipe's [picture] table.
[[nodiscard]] PictureOptions read_picture(RecipeTable& table);

}  // namespace tilescape::cli
