#pragma once

#include "tilescape/core/scratch.hpp"
#include "tilescape/surface/surface.hpp"

namespace tilescape {

/// Makes `out` from the faces of `patch` whose owners are in `box`, and the other faces of `base`.
/// Both are the ground of one chunk, and `box` is from its origin. Either may be empty.
///
/// Faces go in the `LayerOrder` of their owners, and vertices in the order of first use. So the
/// result is the same however a chunk was pieced together. With `weld`, a vertex of `patch` that
/// equals one of `base` becomes one with it. `out.cells` is left to the caller.
void splice(const Surface& base, const Surface& patch, const Region& box, bool weld, Surface& out,
            Scratch& scratch);

}  // namespace tilescape
