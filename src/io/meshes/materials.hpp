#pragma once

#include <span>
#include <string>
#include <vector>

#include "coat.hpp"

namespace tilescape::meshes {

/// The places of a file's textures in its list of them. Only those that it uses are set.
struct TextureIndices {
  std::size_t outline = 0;
  std::size_t outline_shadow = 0;
  /// How strongly `outline_shadow` shows, from 0 to 1.
  float shadow_strength = 1.0F;
  std::size_t water = 0;
  /// For each page of the atlas.
  std::vector<std::size_t> colours;
  std::vector<std::size_t> normals;
};

/// What water is made of, for formats that give it one colour.
[[nodiscard]] Material water_material(const WaterLook& water = {});

/// One element of a glTF `materials` array.
[[nodiscard]] std::string gltf_material(const Material& material, Dress dress,
                                        const TextureIndices& textures, bool double_sided);

/// Each material's name as one word of valid UTF-8 that no other has.
[[nodiscard]] std::vector<std::string> obj_material_names(std::span<const Material> materials);

/// One material's lines of an .mtl file.
[[nodiscard]] std::string mtl_text(const Material& material, std::string_view name);

}  // namespace tilescape::meshes
