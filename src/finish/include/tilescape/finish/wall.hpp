#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "tilescape/core/error.hpp"
#include "tilescape/core/executor.hpp"
#include "tilescape/surface/surface.hpp"
#include "tilescape/surface/triangulate.hpp"

namespace tilescape {

/// The most cells along any side of a region with a wall.
inline constexpr int max_wall_length = 20'000;

/// Fails if a region is too large to have a wall.
[[nodiscard]] Result<> check_wall_size(const Region& region);

/// Closes a terrain into a solid block. It is given the finished surfaces, keeps their edges that
/// lie on the region's six planes, and caps each plane. It knows nothing of fields or meshers, so
/// it cannot disagree with them.
///
/// Upright sides get a face for each voxel, to show the strata. The floor and the ceiling get
/// faces only along their outlines, so the work grows with the perimeter.
class Wall {
 public:
  /// `reach` is the mesher's, and `region` must pass `check_wall_size`.
  Wall(const Region& region, int reach) : region_(region), reach_(reach) {}

  /// Takes each of the region's surfaces once.
  void add(const Surface& surface);

  /// One surface of `Part::wall` for each chunk that owns any of it, all in material 0, ordered by
  /// z, then x, then y. Where no surface reaches any plane, `solid` says whether they are in rock.
  [[nodiscard]] std::vector<Surface> build(bool solid, Executor& executor) const;

 private:
  Region region_;
  int reach_;
  /// By `Side`: the surfaces' edges on that plane, reversed, so that they go round its cap.
  std::array<std::vector<Segment>, 6> rims_;
};

}  // namespace tilescape
