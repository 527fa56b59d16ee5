#include <algorithm>

#include "tilescape/art/built_in_textures.hpp"
#include "tilescape/world/recipe.hpp"

namespace tilescape {
namespace {

/// Nothing if all differ.
template <class Range, class NameOf = std::identity>
std::optional<std::string_view> repeated_name(const Range& items, NameOf name_of = {}) {
  std::vector<std::string_view> names(items.size());
  std::ranges::transform(items, names.begin(), [&](const auto& item) -> std::string_view {
    return std::invoke(name_of, item);
  });
  std::ranges::sort(names);
  const auto twice = std::ranges::adjacent_find(names);
  return twice != names.end() ? std::optional(*twice) : std::nullopt;
}

Result<> check_texels(const Texture& texture, std::string_view part, const Texels& texels) {
  const ivec2 size = texels.size;
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > max_texture_side) {
    return fail("the {} of the texture \"{}\" is {} x {}; each side must be from 1 to {}", part,
                texture.name, size.x, size.y, max_texture_side);
  }
  if (texels.values.size() == static_cast<std::size_t>(size.x) * size.y) return {};
  return fail("the {} of the texture \"{}\" is {} x {}, but has {} texels", part, texture.name,
              size.x, size.y, texels.values.size());
}

Result<> check_texture(const TexturePtr& texture) {
  if (!texture || is_unpainted(*texture)) return {};
  return check_texels(*texture, "colour", texture->colour).and_then([&] {
    if (texture->normals == Texels{}) return Result<>{};
    return check_texels(*texture, "normal map", texture->normals);
  });
}

Result<> check_mapping(const Mapping& mapping) {
  return require_within("span", mapping.span, 1, max_span);
}

Result<> check_material(const Material& material) {
  return require_within("roundness", material.roundness, 0.0F, 1.0F)
      .and_then([&] { return check_mapping(material.mapping); })
      .and_then([&] { return check_texture(material.texture); })
      .and_then([&] { return check_texture(material.side_texture); });
}

Result<> check_materials(const std::vector<Material>& materials) {
  if (materials.empty()) return fail("the recipe has no material");
  if (materials.size() > max_materials) {
    return fail("the recipe has {} materials, and the limit is {}", materials.size(),
                max_materials);
  }
  for (const Material& material : materials) {
    if (auto valid = check_material(material); !valid) {
      return fail("the material \"{}\": {}", material.name, valid.error().message);
    }
  }
  if (const auto twice = repeated_name(materials, &Material::name)) {
    return fail("two materials are named \"{}\"; saves tell them apart by name", *twice);
  }
  return {};
}

Result<> check_overlay(const Overlay& overlay, std::size_t materials) {
  if (!overlay.weight) return fail("it has no weight; fields::patches makes one");
  for (const MaterialId material : overlay.materials) {
    if (material < materials) continue;
    return fail("it lies on material {}, but the recipe has only {}", material, materials);
  }
  return require_within("opacity", overlay.opacity, 0.0F, 1.0F)
      .and_then([&] { return check_mapping(overlay.mapping); })
      .and_then([&] { return check_texture(overlay.texture); });
}

Result<> check_overlays(const Look& look) {
  if (look.overlays.size() > max_overlays) {
    return fail("the recipe has {} overlays, and the limit is {}", look.overlays.size(),
                max_overlays);
  }
  for (const Overlay& overlay : look.overlays) {
    if (auto valid = check_overlay(overlay, look.materials.size()); !valid) {
      return fail("the overlay \"{}\": {}", overlay.name, valid.error().message);
    }
  }
  return {};
}

Result<> check_biomes(const std::optional<Biomes>& biomes) {
  if (!biomes) return {};
  if (auto valid = validate(*biomes); !valid) return valid;
  if (const auto twice = repeated_name(biomes->names)) {
    return fail("two biomes are named \"{}\"; give each its own name", *twice);
  }
  return {};
}

Result<> check_paint(const Recipe& recipe) {
  const std::size_t biomes = recipe.biomes ? recipe.biomes->names.size() : 0;
  for (const PaintRule& rule : recipe.paint) {
    if (rule.material >= recipe.look.materials.size()) {
      return fail("a paint rule names material {}, but the recipe has only {}", rule.material,
                  recipe.look.materials.size());
    }
    for (const FieldCondition& condition : rule.conditions) {
      if (!condition.field) return fail("a paint rule has a condition with no field");
    }
    for (const std::uint16_t biome : rule.biomes) {
      if (biome < biomes) continue;
      return fail("a paint rule names biome {}, but the recipe has only {}", biome, biomes);
    }
  }
  return {};
}

}  // namespace

Result<> validate_dressing(const Recipe& recipe) {
  return check_materials(recipe.look.materials)
      .and_then([&] { return check_overlays(recipe.look); })
      .and_then([&] { return check_biomes(recipe.biomes); })
      .and_then([&] { return check_paint(recipe); });
}

}  // namespace tilescape
