#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "tilescape/field/biomes.hpp"
#include "tilescape/finish/paint.hpp"
#include "tilescape/meshers/mesher.hpp"

namespace tilescape {

inline constexpr std::size_t max_materials = 4096;
inline constexpr std::size_t max_overlays = 4096;
/// In tiles, for `Mapping::span`.
inline constexpr int max_span = 4096;

/// Water up to a level. Caves below it that it cannot reach stay dry.
struct Sea {
  /// In metres.
  double level = 0.0;
};

/// All that decides a terrain. It is a value: copies share their immutable fields.
struct Recipe {
  /// Above 0 is solid.
  FieldPtr density;
  /// The cells to output. It bounds the mesh, not the world: the field carries on beyond it.
  Region region;
  Grid grid;
  MesherPtr mesher = tiles_mesher();
  /// Closes the mesh into a solid block, with a cap wherever the region's sides cut the terrain.
  bool wall = false;
  Look look;
  /// Each rule's material indexes `look.materials`. With no rules, all is material 0.
  std::vector<PaintRule> paint;
  std::optional<Biomes> biomes;
  std::optional<Sea> sea;
};

/// Fails, with the reason, if the recipe cannot be built.
[[nodiscard]] Result<> validate(const Recipe& recipe);

/// Likewise for its look, its paint and its biomes alone.
[[nodiscard]] Result<> validate_dressing(const Recipe& recipe);

/// The material of that name. Fails if there is none, giving the nearest.
[[nodiscard]] Result<MaterialId> find_material(const Recipe& recipe, std::string_view name);

}  // namespace tilescape
