#pragma once

#include "field_reader.hpp"
#include "palette.hpp"

namespace tilescape {

/// Reads [[materials]]. `depth` is the field that the key of that name reads.
[[nodiscard]] Palette read_materials(const RecipeValue& list, const FieldPtr& depth,
                                     FieldReader& reader);

}  // namespace tilescape
