#pragma once

#include <cstdint>
#include <vector>

#include "tilescape/surface/surface.hpp"

namespace tilescape {

/// How many steps from open water the sea runs into a cave or a dug channel.
inline constexpr int flood_reach = 48;
/// How many steps water's faces carry on under ground that is awash.
inline constexpr int shore_reach = 8;

/// What one column of cells is, at the sea's level.
enum class Column : std::uint8_t {
  rock,
  /// Rock that ends within half a cell above the level. A mesher may draw it below.
  awash,
  /// Air that the recipe roofs over, or that was dug.
  sheltered,
  /// Air under the sky.
  open,
};

/// One layer of cells. Each array is in `LayerOrder`.
struct SeaPlan {
  Region cells;
  std::vector<Column> columns;
  /// For a column of air: metres from the level down to the first rock.
  std::vector<float> depths;
};

/// The cells round a chunk's that decide its water.
[[nodiscard]] Region sea_plan_for(const Region& cells);

struct WaterBounds {
  /// In cells.
  double level;
  /// The recipe's region, and its mesher's `reach`: water ends where the ground does.
  Region region;
  int reach;
  /// Whether to close it with upright faces there.
  bool walled;
  /// Metres in one layer.
  double layer_height;
};

/// Makes the water of `cells`, which are one layer of one chunk. `plan` is of
/// `sea_plan_for(cells)`.
void mesh_water(const SeaPlan& plan, const Region& cells, const WaterBounds& bounds, Surface& out);

}  // namespace tilescape
