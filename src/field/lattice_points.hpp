#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "tilescape/core/scratch.hpp"
#include "tilescape/field/field.hpp"

namespace tilescape::detail {

/// Calls `visit(points, index of their first in the lattice)` for each layer in turn.
template <class Visit>
void for_each_layer(const Lattice& lattice, Scratch& scratch, const Visit& visit) {
  const std::size_t count = lattice.layer_count();
  Scratch::Frame frame(scratch);
  const auto x = frame.take<double>(count);
  const auto y = frame.take<double>(count);
  const auto z = frame.take<double>(count);
  std::size_t i = 0;
  for (int row = 0; row < lattice.size.z; ++row) {
    for (int column = 0; column < lattice.size.x; ++column, ++i) {
      x[i] = lattice.coordinate(0, column);
      z[i] = lattice.coordinate(2, row);
    }
  }
  for (int layer = 0; layer < lattice.size.y; ++layer) {
    std::ranges::fill(y, lattice.coordinate(1, layer));
    visit(Points{.x = x, .y = y, .z = z}, layer * count);
  }
}

}  // namespace tilescape::detail
