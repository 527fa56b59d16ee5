#pragma once

#include <span>
#include <string>
#include <vector>

#include "tilescape/surface/material.hpp"

namespace tilescape::meshes {

/// One element of a glTF `materials` array. If `outlined`, it uses texture 0.
[[nodiscard]] std::string gltf_material(const Material& material, bool outlined, bool double_sided);

/// A PNG of one white tile with a darker border, to multiply a material's colour.
[[nodiscard]] std::vector<std::byte> outline_png();

/// Each material's name as one word of valid UTF-8 that no other has.
[[nodiscard]] std::vector<std::string> obj_material_names(std::span<const Material> materials);

/// The whole of an .mtl file.
[[nodiscard]] std::string mtl_text(std::span<const Material> materials,
                                   std::span<const std::string> names);

}  // namespace tilescape::meshes
