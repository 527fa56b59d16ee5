#pragma once

#include <filesystem>

#include "tilescape/core/error.hpp"
#include "tilescape/surface/texture.hpp"

namespace tilescape {

/// Reads a PNG or a JPEG, whatever its extension, and names the texture after the file. Alpha is
/// read as height, and one that is the same throughout as none. `normals`, unless it is empty, is
/// a normal map as in glTF. A picture with a side over `max_texture_side` is refused undecoded.
[[nodiscard]] Result<TexturePtr> read_texture(const std::filesystem::path& colour,
                                              const std::filesystem::path& normals = {});

}  // namespace tilescape
