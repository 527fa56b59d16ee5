#pragma once

#include <filesystem>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "field_reader.hpp"

/// Values that materials, overlays and biomes all take.
namespace tilescape {

inline constexpr Limits any_number{-std::numeric_limits<double>::infinity(),
                                   std::numeric_limits<double>::infinity()};

[[nodiscard]] std::optional<vec3> read_colour(const RecipeValue& value);

[[nodiscard]] std::optional<Interval> read_range(const RecipeValue& value,
                                                 Limits limits = any_number);

/// Appends the conditions of a `where`: a field, which must be above 0; a table of a `field` and
/// its range; or a list of those.
void read_where(const RecipeValue& list, const std::string& place, FieldReader& reader,
                std::vector<FieldCondition>& out);

/// The tables of a list such as [[materials]], of which there may be `most`.
[[nodiscard]] std::vector<RecipeValue> read_tables(const RecipeValue& list, std::size_t most);

/// The table's `name`, which it must have.
[[nodiscard]] std::string read_name(RecipeTable& table);

/// A name or a list of them, as places in `names`. `what` says what they name.
[[nodiscard]] std::vector<std::uint16_t> read_references(const RecipeValue& list,
                                                         std::span<const std::string> names,
                                                         std::string_view what);

/// From the recipe's folder. Either slash will do, so that a recipe from Windows works anywhere.
[[nodiscard]] std::filesystem::path read_path(const RecipeValue& value, const FieldReader& reader);

}  // namespace tilescape
