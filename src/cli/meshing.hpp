#pragma once

#include <vector>

#include "commands.hpp"
#include "tilescape/world/bake.hpp"

namespace tilescape::cli {

/// Bakes with the progress shown, within this machine's memory, until an `InterruptGuard` says
/// stop. Errors name the input, but for those of `sink`.
[[nodiscard]] Result<BakeReport> stream_surfaces(const Recipe& recipe, Executor& executor,
                                                 const SurfaceSink& sink,
                                                 const Arguments& arguments, Console& console);

/// Likewise, keeping the surfaces, and leaving memory to draw or audit them.
[[nodiscard]] Result<std::vector<Surface>> collect_surfaces(const Recipe& recipe,
                                                            Executor& executor,
                                                            const Arguments& arguments,
                                                            Console& console);

/// As `--region` takes it.
[[nodiscard]] std::string to_string(const Region& region);

}  // namespace tilescape::cli
