#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tilescape/world/bake.hpp"

/// The comparison of the meshers that the manual shows.
namespace tilescape::compare {

/// A mesher with some options.
struct Entrant {
  std::string label;
  MesherPtr mesher;
};

/// Every mesher with its defaults, and `columns` with level steps too.
[[nodiscard]] std::vector<Entrant> entrants();

/// Markdown: each entrant's tile shape, distance from the field, gaps and time.
[[nodiscard]] Result<std::string> mesher_table(Executor& executor);

/// Markdown: how far each fit of `columns` is from the field.
[[nodiscard]] Result<std::string> fit_table(Executor& executor);

/// Draws one terrain under each entrant, as "NUMBER-LABEL.png" in `folder`.
[[nodiscard]] Result<> draw_panels(const std::filesystem::path& folder, Executor& executor);

}  // namespace tilescape::compare
