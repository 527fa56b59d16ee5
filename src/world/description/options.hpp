#pragma once

#include <string>

#include "tilescape/field/parameters.hpp"
#include "tilescape/world/recipe_description.hpp"

/// The options of a recipe's parts, each listed once for a `ParameterWriter` and a
/// `ParameterReader`. These names are in saved worlds, so none may change; see
/// `ParameterWriter::optional` for how to add one.
namespace tilescape::detail {

void list_mapping(auto& io, auto& mapping) {
  io.optional("span", mapping.span, 8);
  io.optional("hide_repeat", mapping.hide_repeat, false);
}

void list_material(auto& io, auto& material) {
  io("name", material.name);
  io("colour", material.colour);
  io("roughness", material.roughness);
  io.optional("roundness", material.roundness, 1.0F);
  io.optional("unbreakable", material.unbreakable, false);
  list_mapping(io, material.mapping);
}

void list_overlay(auto& io, auto& overlay) {
  io("name", overlay.name);
  io("colour", overlay.colour);
  io("opacity", overlay.opacity);
  list_mapping(io, overlay.mapping);
}

void list_biomes(auto& io, auto& biomes) {
  io("band", biomes.band);
  io("wander", biomes.wander);
  io("seed", biomes.seed);
}

void list_sea(auto& io, auto& sea, auto& water) {
  io("level", sea.level);
  io("shallow", water.shallow);
  io("deep", water.deep);
  io("clarity", water.clarity);
}

/// The host's texture of that name, or null.
inline TexturePtr supplied(std::string_view name, const HostParts& host) {
  for (const TexturePtr& texture : host.textures) {
    if (texture && texture->name == name) return texture;
  }
  return nullptr;
}

struct MesherChoice {
  std::string name;
  /// It is the host's, not one that `make_mesher` makes.
  bool is_own = false;
  MesherOptions options;

  void list(auto& io) {
    io("name", name);
    io.optional("own", is_own, false);
    io.optional("roundness", options.roundness, 1.0F);
    io.choice("fit", options.fit, fit_names);
    io.optional("step", options.step, 0.0);
  }
};

/// What bounds the output. It is no part of the hash.
void list_extent(auto& io, auto& recipe) {
  io("from", recipe.region.min);
  io("to", recipe.region.max);
  io.optional("wall", recipe.wall, false);
}

}  // namespace tilescape::detail
