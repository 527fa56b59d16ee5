#include "materials.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "tilescape/look/colour.hpp"

namespace tilescape::meshes {
namespace {

using nlohmann::json;

/// Bytes that are not UTF-8 become U+FFFD.
std::string dump(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

/// NaN becomes 0.
float unit_range(float value) {
  return value > 0.0F ? std::min(value, 1.0F) : 0.0F;
}

double six_places(double value) {
  return std::round(value * 1e6) / 1e6;
}

}  // namespace

Material water_material(const WaterLook& water) {
  return {.name = "water", .colour = (water.shallow + water.deep) / 2.0F, .roughness = 0.25F};
}

std::string gltf_material(const Material& material, Dress dress, const TextureIndices& textures,
                          bool double_sided) {
  const auto channel = [&](int i) { return six_places(to_linear(material.colour)[i]); };
  json result{{"name", material.name}};
  json pbr{{"metallicFactor", 0.0},
           {"roughnessFactor", six_places(unit_range(material.roughness))}};
  if (dress.paint == Paint::material)
    pbr["baseColorFactor"] = {channel(0), channel(1), channel(2), 1.0};
  if (dress.paint == Paint::water) {
    pbr["baseColorTexture"]["index"] = textures.water;
    result["alphaMode"] = "BLEND";
    double_sided = true;
  } else if (dress.paint == Paint::atlas) {
    pbr["baseColorTexture"]["index"] = textures.colours[dress.page];
    if (dress.bumped) result["normalTexture"]["index"] = textures.normals[dress.page];
    if (dress.outlined) {
      pbr["metallicRoughnessTexture"] = {{"index", textures.outline_shadow}, {"texCoord", 1}};
      pbr["metallicFactor"] = six_places(textures.shadow_strength);
      result["occlusionTexture"] = {{"index", textures.outline_shadow},
                                    {"texCoord", 1},
                                    {"strength", six_places(textures.shadow_strength)}};
    }
  } else if (dress.outlined) {
    pbr["baseColorTexture"]["index"] = textures.outline;
  }
  result["pbrMetallicRoughness"] = std::move(pbr);
  if (double_sided) result["doubleSided"] = true;
  for (const auto& [key, property] : material.properties) {
    result["extras"][key] = std::visit([](const auto& value) { return json(value); }, property);
  }
  return dump(result);
}

std::vector<std::string> obj_material_names(std::span<const Material> materials) {
  // OBJ has no quoting: these would end the name, start a comment or join two lines.
  const auto is_syntax = [](unsigned char letter) {
    return letter <= ' ' || letter == 0x7F || letter == '#' || letter == '\\';
  };
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const Material& material : materials) {
    auto name = json::parse(dump(material.name)).get<std::string>();
    std::ranges::replace_if(name, is_syntax, '_');
    while (name.empty() || !taken.insert(name).second) name += fmt::format("_{}", names.size());
    names.push_back(std::move(name));
  }
  return names;
}

std::string mtl_text(const Material& material, std::string_view name) {
  const vec3 colour = material.colour;
  // The exponent that Blender turns back into the same roughness.
  const float gloss = 1.0F - unit_range(material.roughness);
  return fmt::format(
      "\nnewmtl {}\nKd {:.6f} {:.6f} {:.6f}\nKs 0.04 0.04 0.04\nNs {:.3f}\nillum 2\n", name,
      unit_range(colour.r), unit_range(colour.g), unit_range(colour.b), 1000.0F * gloss * gloss);
}

}  // namespace tilescape::meshes
