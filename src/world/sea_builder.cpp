#include "sea_builder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tilescape::detail {
namespace {

/// A roof is looked for in every layer this far above the sea. Beyond, the gaps between the layers
/// that are read grow with the height.
constexpr int close_layers = 128;
constexpr int highest_roof = 1 << 16;
/// The bed is looked for this many layers down.
constexpr int deepest_bed = 128;
/// Layers that are read at once.
constexpr int slab = 8;
/// Enough for a row of chunks across most maps, and the rows on either side.
constexpr std::size_t most_squares = 1024;

double level_in_cells(const Recipe& recipe) {
  return recipe.sea->level / recipe.grid.scale().y;
}

Region with_layers(Region cells, int first, int end) {
  cells.min.y = first;
  cells.max.y = end;
  return cells;
}

/// The ground of one column between the centres of its voxels, but for cuts.
class Profile {
 public:
  Profile(const Voxels& voxels, Cell cell, bool whole_voxels)
      : voxels_(voxels), cell_(cell), whole_voxels_(whole_voxels) {}

  /// The voxel that holds the height `y`, and those above and below it, must have been read.
  [[nodiscard]] bool is_rock(double y) const {
    const std::size_t i = index(static_cast<int>(std::ceil(y - 0.5)));
    const Fill fill = voxels_.fill(i);
    if (voxels_.edits[i].cut != 0.0F || (whole_voxels_ && fill != Fill::part)) {
      return fill == Fill::whole;
    }
    const double below = std::floor(y);
    const double low = voxels_.uncut_density(index(static_cast<int>(below)));
    return y == below
               ? low > 0.0
               : low * (below + 1.0 - y) +
                         voxels_.uncut_density(index(static_cast<int>(below) + 1)) * (y - below) >
                     0.0;
  }

  [[nodiscard]] bool is_solid(int layer) const { return voxels_.fill(index(layer)) != Fill::none; }

  /// The height of the ground on a solid voxel that has air above it.
  [[nodiscard]] double top_of(int layer) const {
    const std::size_t i = index(layer);
    const std::size_t above = index(layer + 1);
    const double density = voxels_.uncut_density(i);
    const double part = density / (density - voxels_.uncut_density(above));
    if (voxels_.edits[i].cut != 0.0F || voxels_.edits[above].cut != 0.0F || !std::isfinite(part)) {
      return layer + 0.5;
    }
    if (!whole_voxels_) return layer + std::clamp(part, 0.0, 1.0);
    return layer + (voxels_.fill(i) == Fill::whole ? 0.5 : std::clamp(part, -0.5, 0.5));
  }

 private:
  [[nodiscard]] std::size_t index(int layer) const {
    return voxels_.region.index_of({cell_.x, layer, cell_.z});
  }

  const Voxels& voxels_;
  Cell cell_;
  bool whole_voxels_;
};

}  // namespace

std::optional<int> sea_layer(const Recipe& recipe) {
  if (!recipe.sea) return std::nullopt;
  const double layer = std::ceil(level_in_cells(recipe) - 0.5);
  if (layer >= recipe.region.min.y && layer < recipe.region.max.y) return static_cast<int>(layer);
  return std::nullopt;
}

Region sea_affected_by(const Recipe& recipe, Cell cell) {
  const std::optional layer = sea_layer(recipe);
  if (!layer || cell.y > *layer + 2 || cell.y < *layer - deepest_bed) return {};
  const Region column = with_layers({cell, cell + 1}, *layer, *layer + 1);
  // Lower down it can change only the depth.
  return cell.y >= *layer - 1 ? sea_plan_for(column)
                              : with_layers(Halo{1, 1}.around(column), *layer, *layer + 1);
}

void SeaBuilder::classify(const Snapshot& world, SeaPlan& plan) {
  const Recipe& recipe = *world.recipe;
  const bool whole_voxels = !recipe.mesher->traits().solid_owners;
  const double level = level_in_cells(recipe);
  const int layer = plan.cells.min.y;
  reader_.read(world, with_layers(plan.cells, layer - 1, layer + 3), voxels_);
  plan.columns.clear();
  for_each_cell(plan.cells, [&](Cell cell) {
    const Profile profile(voxels_, cell, whole_voxels);
    const bool is_part = voxels_.fill(voxels_.region.index_of(cell)) == Fill::part;
    const Column rock = is_part || !profile.is_rock(level + 0.5) ? Column::awash : Column::rock;
    plan.columns.push_back(profile.is_rock(level) ? rock : Column::open);
  });

  // A hole that was dug is no spring: only what the recipe leaves open is.
  std::ranges::fill(voxels_.edits, CellEdit{});
  auto column = plan.columns.begin();
  for_each_cell(plan.cells, [&](Cell cell) {
    if (*column == Column::open && Profile(voxels_, cell, whole_voxels).is_rock(level)) {
      *column = Column::sheltered;
    }
    ++column;
  });
  if (!recipe.density->ground_height()) find_sky(recipe, plan);
}

void SeaBuilder::find_sky(const Recipe& recipe, SeaPlan& plan) {
  Sampler& sampler = reader_.sampler();
  const int first = static_cast<int>(std::floor(level_in_cells(recipe))) + 1;
  const auto layers = [&](int from, int end) {
    return lattice_of(recipe.grid, with_layers(plan.cells, from, end));
  };
  Scratch::Frame frame(sampler.scratch());
  const auto room = frame.take<float>(slab * plan.columns.size());
  for (int up = 0; up < highest_roof; up += std::max(slab, up / 16)) {
    const int y = first + up;
    if (std::ranges::find(plan.columns, Column::open) == plan.columns.end() ||
        sampler.bounds(recipe.density, layers(y, first + highest_roof)).max <= 0.0F) {
      return;
    }
    const Lattice lattice = layers(y, y + (up < close_layers ? slab : 1));
    const std::span<float> densities = room.first(lattice.count());
    sampler.sample(recipe.density, lattice, densities);
    for (std::size_t i = 0; i < densities.size(); ++i) {
      Column& column = plan.columns[i % (chunk_size * chunk_size)];
      if (densities[i] > 0.0F && column == Column::open) column = Column::sheltered;
    }
  }
}

void SeaBuilder::sound(const Snapshot& world, SeaPlan& plan) {
  const Recipe& recipe = *world.recipe;
  const bool whole_voxels = !recipe.mesher->traits().solid_owners;
  const double level = level_in_cells(recipe);
  const auto metres_down_to = [&](double y) {
    return static_cast<float>(std::max(level - y, 0.0) * recipe.grid.scale().y);
  };
  std::vector<Cell> unsounded;
  plan.depths.assign(plan.columns.size(), 0.0F);
  for_each_cell(plan.cells, [&](Cell cell) {
    if (plan.columns[plan.cells.index_of(cell)] >= Column::sheltered) unsounded.push_back(cell);
  });
  const int last = plan.cells.min.y + 1 - deepest_bed;
  for (int end = plan.cells.min.y + 1; end > last && !unsounded.empty(); end -= slab) {
    reader_.read(world, with_layers(plan.cells, end - slab, end + 1), voxels_);
    std::erase_if(unsounded, [&](Cell cell) {
      const Profile profile(voxels_, cell, whole_voxels);
      for (int y = end - 1; y >= end - slab; --y) {
        // A roof may hang into the sea's own layer.
        if (!profile.is_solid(y) || (!whole_voxels && y > level)) continue;
        plan.depths[plan.cells.index_of(cell)] = metres_down_to(profile.top_of(y));
        return true;
      }
      return false;
    });
  }
  for (const Cell cell : unsounded) plan.depths[plan.cells.index_of(cell)] = metres_down_to(last);
}

const SeaPlan& SeaBuilder::square(const Snapshot& world, ivec3 chunk, bool with_depths) {
  const int layer = *sea_layer(*world.recipe);
  const Region cells = with_layers(cells_of_chunk(chunk), layer, layer + 1);
  Revision latest = 0;
  world.edits.for_each(with_layers(cells, layer - deepest_bed, layer + 3),
                       [&](Cell /*cell*/, const CellEdit& /*edit*/, Revision when) {
                         latest = std::max(latest, when);
                       });
  if (squares_.size() >= most_squares) squares_.clear();
  const auto [entry, is_new] = squares_.try_emplace(chunk);
  Square& kept = entry->second;
  if (is_new || kept.revision != latest) {
    kept = {.plan = {.cells = cells}, .revision = latest};
    classify(world, kept.plan);
  }
  if (with_depths && !std::exchange(kept.has_depths, true)) sound(world, kept.plan);
  return kept.plan;
}

void SeaBuilder::build(const Snapshot& world, ivec3 chunk, Surface& out) {
  const Recipe& recipe = *world.recipe;
  out.reset(cells_of_chunk(chunk).min, Shading::smooth, Part::water);
  const std::optional layer = sea_layer(recipe);
  if (!layer) return;
  const Region cells =
      intersect(cells_of_chunk(chunk), with_layers(recipe.region, *layer, *layer + 1));
  if (cells.empty()) return;

  plan_.cells = sea_plan_for(cells);
  const auto count = static_cast<std::size_t>(plan_.cells.volume());
  plan_.columns.resize(count);
  plan_.depths.resize(count);
  // `take(square, place in it, place in the plan, length)` for each row of `wanted`.
  const auto for_each_row = [&](const Region& wanted, bool with_depths, const auto& take) {
    for_each_cell(chunks_of(wanted), [&](ivec3 near) {
      const SeaPlan& from = square(world, near, with_depths);
      const Region common = intersect(from.cells, wanted);
      for (Cell row = common.min; row.z < common.max.z; ++row.z) {
        take(from, from.cells.index_of(row), plan_.cells.index_of(row), common.size().x);
      }
    });
  };
  for_each_row(plan_.cells, false, [&](const SeaPlan& from, auto source, auto target, auto length) {
    std::copy_n(&from.columns[source], length, &plan_.columns[target]);
  });
  if (std::ranges::find(plan_.columns, Column::open) == plan_.columns.end()) return;
  for_each_row(with_layers(Halo{0, 1}.around(cells), *layer, *layer + 1), true,
               [&](const SeaPlan& from, auto source, auto target, auto length) {
                 std::copy_n(&from.depths[source], length, &plan_.depths[target]);
               });
  mesh_water(plan_, cells,
             {.level = level_in_cells(recipe),
              .region = recipe.region,
              .reach = recipe.mesher->traits().reach,
              .walled = recipe.wall,
              .layer_height = recipe.grid.scale().y},
             out);
}

}  // namespace tilescape::detail
