#pragma once

#include "tilescape/world/snapshot.hpp"

namespace tilescape {

/// Where a world is kept. `SaveFile` is one; a host can write its own with `encode_patch`.
class WorldStore {
 public:
  virtual ~WorldStore() = default;

  [[nodiscard]] virtual Result<Snapshot> read() = 0;

  /// Replaces what is kept. On failure, the old world must still be there.
  [[nodiscard]] virtual Result<> write(const Snapshot& world) = 0;
};

}  // namespace tilescape
