#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "console.hpp"
#include "tilescape/io/recipes.hpp"
#include "tilescape/render/picture_options.hpp"
#include "tilescape/world/snapshot.hpp"

namespace tilescape::cli {

enum class Status : std::uint8_t { success = 0, fault_found = 1, unusable = 2 };

/// A raw heightmap's columns and rows, or a volume's samples along each axis.
using RawSize = std::variant<ivec2, ivec3>;

/// The command line. Each command reads the part that its flags fill.
struct Arguments {
  /// A path, or a built-in recipe's name for `new`.
  std::string input;
  /// The edits for `apply`, or the newer recipe for `adopt`.
  std::string second_input;
  std::string output;
  bool force = false;
  bool json = false;
  /// 0 is one for each core.
  int threads = 0;

  bool break_unbreakable = false;
  Renames renames;

  RecipeOverrides overrides;
  bool no_outline = false;
  /// Millimetres.
  std::optional<double> print_size;
  std::optional<int> texture_size;

  std::optional<RawSize> size;
  /// All but its path and size.
  HeightmapSource heightmap;

  /// Changes to the recipe's [picture].
  std::vector<std::function<void(PictureOptions&)>> picture;
};

/// An error gets `Status::unusable`.
using Command = Result<Status>(const Arguments& arguments, Console& console);

Command run_new;
Command run_info;
Command run_bake;
Command run_render;
Command run_check;
Command run_apply;
Command run_adopt;

}  // namespace tilescape::cli
