#pragma once

#include <optional>
#include <vector>

#include "commands.hpp"
#include "tilescape/world/bake.hpp"

namespace tilescape::cli {

/// A limit on the memory of all the surfaces that is not the machine's, and the error for it.
struct SizeLimit {
  std::uint64_t bytes = 0;
  Error error;
};

/// Bakes with the progress shown, within this machine's memory, until an `InterruptGuard` says
/// stop. Errors name the input, but for those of `sink`.
[[nodiscard]] Result<BakeReport> stream_surfaces(const Snapshot& world, Executor& executor,
                                                 const SurfaceSink& sink,
                                                 const Arguments& arguments, Console& console,
                                                 const std::optional<SizeLimit>& limit = {});

/// Likewise, keeping the surfaces, and leaving memory to draw or audit them.
[[nodiscard]] Result<std::vector<Surface>> collect_surfaces(const Snapshot& world,
                                                            Executor& executor,
                                                            const Arguments& arguments,
                                                            Console& console);

/// As `--region` takes it.
[[nodiscard]] std::string to_string(const Region& region);

}  // namespace tilescape::cli
