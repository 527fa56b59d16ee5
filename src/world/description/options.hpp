#pragma once

#include <string>

#include "tilescape/field/parameters.hpp"
#include "tilescape/world/recipe.hpp"

/// The options of a recipe's parts, each listed once for a `ParameterWriter` and a
/// `ParameterReader`. These names are in saved worlds, so none may change; see
/// `ParameterWriter::optional` for how to add one.
namespace tilescape::detail {

void list_material(auto& io, auto& material) {
  io("name", material.name);
  io("colour", material.colour);
  io("roughness", material.roughness);
  io.optional("roundness", material.roundness, 1.0F);
  io.optional("unbreakable", material.unbreakable, false);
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
