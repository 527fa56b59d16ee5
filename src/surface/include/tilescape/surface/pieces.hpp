#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "tilescape/core/executor.hpp"
#include "tilescape/surface/surface.hpp"

namespace tilescape {

/// Counts the separate pieces of rock in a closed mesh as its surfaces stream by, keeping only the
/// vertices that surfaces may share. A cavity is not a piece, water is left out, and pieces that
/// touch are one.
class PieceCounter {
 public:
  /// The wall must meet the ground at or beyond the centres of `region`'s outermost cells.
  explicit PieceCounter(const Region& region);
  ~PieceCounter();

  /// Ground must be whole chunks' surfaces, which reach no more than a cell out of their chunks.
  void add(std::span<const Surface> surfaces, Executor& executor);

  /// It has a meaning only once every surface has been added.
  [[nodiscard]] std::uint64_t count();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tilescape
