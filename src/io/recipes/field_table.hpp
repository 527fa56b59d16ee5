#pragma once

#include <string>

#include "field_reader.hpp"

namespace tilescape {

/// Makes the field that a table describes: its type, then its modifiers.
[[nodiscard]] FieldPtr read_field_table(RecipeTable table, const std::string& place,
                                        FieldReader& reader);

}  // namespace tilescape
