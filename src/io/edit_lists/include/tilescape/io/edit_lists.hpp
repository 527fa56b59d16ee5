#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tilescape/world/edit.hpp"

/// Edits as JSON, one to a line, with materials by name. docs/commands.md has the spellings.
namespace tilescape {

inline constexpr std::size_t max_edit_list_bytes = std::size_t{256} << 20;
inline constexpr std::size_t max_edit_line_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_list_edits = std::size_t{1} << 22;
/// The most cells in the boxes round all of a list's edits.
inline constexpr std::uint64_t max_list_cells = std::uint64_t{1} << 28;

/// Fails, with the cause and the nearest right word, unless the edit can be applied to a world of
/// this recipe.
[[nodiscard]] Result<Edit> parse_edit(std::string_view line, const Recipe& recipe);

/// The line, with no line break, that `parse_edit` reads as the same edit. Fails as `reach_of`
/// does, or if a material's name is not UTF-8.
[[nodiscard]] Result<std::string> format_edit(const Edit& edit, const Recipe& recipe);

/// Skips blank lines. Fails at the first bad one, giving its number.
[[nodiscard]] Result<std::vector<Edit>> parse_edit_list(std::string_view text,
                                                        const Recipe& recipe);

[[nodiscard]] Result<std::vector<Edit>> read_edit_list(const std::filesystem::path& path,
                                                       const Recipe& recipe);

}  // namespace tilescape
