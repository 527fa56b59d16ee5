#pragma once

#include "dressing.hpp"
#include "palette.hpp"

namespace tilescape {

/// Reads [[materials]]. `depth` is the field that the key of that name reads.
[[nodiscard]] Palette read_materials(const RecipeValue& list, const FieldPtr& depth,
                                     std::span<const std::string> biomes, FieldReader& reader,
                                     TextureReader& textures);

}  // namespace tilescape
