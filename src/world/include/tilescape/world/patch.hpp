#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tilescape/world/snapshot.hpp"

/// Edited cells as bytes, for a network or a file of the host's own. docs/saves.md has the layout.
namespace tilescape {

/// The most edited cells that a world takes from one patch.
inline constexpr std::uint64_t max_patch_cells = std::uint64_t{1} << 25;

/// The cells of `region` that changed after the revision `since`, with the game's data. Materials
/// go by name, and there is a checksum. With the defaults, it is all of the world's edits.
/// A `since` that this world has not reached counts as 0.
[[nodiscard]] std::string encode_patch(const Snapshot& world, const Region& region = everywhere,
                                       Revision since = 0);

struct Patch {
  CellChanges changes;
  /// Of the world that it came from: it holds what changed after `since`, up to `revision`.
  Revision since = 0;
  Revision revision = 0;
  /// If `since` is 0, the region of which it holds every edit. Else empty.
  Region whole;
};

/// Fails, with the cause, if the bytes are damaged, cut short or from a newer Tilescape, or if they
/// use a material that `recipe` lacks, or hold more than `most_cells` edited cells.
[[nodiscard]] Result<Patch> decode_patch(std::string_view bytes, const Recipe& recipe,
                                         std::uint64_t most_cells = max_patch_cells);

}  // namespace tilescape
