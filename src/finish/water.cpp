// Water is a sheet whose corners are the centres of cells. It reaches each centre that is rock, so
// its edge is hidden in the shore, and never one that is dry air, so none shows through a thin
// wall.

#include "tilescape/finish/water.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "tilescape/store/block.hpp"

namespace tilescape {
namespace {

/// A cut face is this far inside the wall, and runs this far down behind it, in cells. So it
/// neither fights with the wall nor leaves a gap above it.
constexpr float wall_inset = 0x1p-6F;
constexpr double wall_overlap = 0.75;

/// Which columns the water covers.
std::vector<bool> flood(const SeaPlan& plan) {
  const auto row = static_cast<int>(plan.cells.size().x);
  const auto count = static_cast<int>(plan.columns.size());
  std::vector<bool> wet(count);
  std::vector<int> reached;
  for (int i = 0; i < count; ++i) {
    wet[i] = plan.columns[i] == Column::open;
    if (wet[i]) reached.push_back(i);
  }
  const auto spread = [&](Column through, int steps) {
    std::size_t first = 0;
    for (int step = 0; step < steps && first < reached.size(); ++step) {
      for (const std::size_t end = reached.size(); first < end; ++first) {
        const int at = reached[first];
        for (const int next :
             {at % row > 0 ? at - 1 : -1, at % row < row - 1 ? at + 1 : -1, at - row, at + row}) {
          if (next < 0 || next >= count || wet[next] || plan.columns[next] != through) continue;
          wet[next] = true;
          reached.push_back(next);
        }
      }
    }
  };
  spread(Column::sheltered, flood_reach);
  spread(Column::awash, shore_reach);
  return wet;
}

class WaterWriter {
 public:
  WaterWriter(const SeaPlan& plan, const Region& cells, const WaterBounds& bounds, Surface& out)
      : plan_(plan),
        wet_(flood(plan)),
        cells_(cells),
        bounds_(bounds),
        out_(out),
        samples_(Halo{0, bounds.reach}.around(bounds.region)),
        corners_(Halo{1, 1}.around(cells)),
        level_(on_steps(bounds.level - out.origin.y)),
        vertices_(static_cast<std::size_t>(corners_.volume()), unused) {}

  /// The square from the centre of `first` to that of the cell south-east of it.
  void add_square(Cell first) {
    const std::array<Cell, 4> corners{first, first + Cell(0, 0, 1), first + Cell(1, 0, 1),
                                      first + Cell(1, 0, 0)};
    if (std::ranges::none_of(corners, [&](Cell cell) { return is_wet(cell); })) return;
    std::array<Cell, 4> kept{};
    const auto end = std::ranges::copy_if(corners, kept.begin(), [&](Cell cell) {
                       return is_wet(cell) || plan_.columns[index_of(cell)] <= Column::awash;
                     }).out;
    if (end - kept.begin() < 3) return;
    std::array<std::uint32_t, 4> vertices{};
    std::transform(kept.begin(), end, vertices.begin(), [&](Cell cell) { return vertex_at(cell); });
    add_face(first, Side::up, std::span(vertices).first(end - kept.begin()));
    if (!bounds_.walled) return;
    constexpr std::array sides{Side::west, Side::south, Side::east, Side::north};
    for (std::size_t k = 0; k < 4; ++k) add_cut(first, corners[k], corners[(k + 1) % 4], sides[k]);
  }

 private:
  static constexpr std::uint32_t unused = 0xFFFF'FFFF;

  static float on_steps(double value) {
    return static_cast<float>(std::round(value / position_step) * position_step) + 0.0F;
  }

  /// Beyond the region, the columns on its rim carry on.
  [[nodiscard]] std::size_t index_of(Cell cell) const {
    return plan_.cells.index_of(glm::clamp(cell, samples_.min, samples_.max - 1));
  }
  [[nodiscard]] bool is_wet(Cell cell) const { return wet_[index_of(cell)]; }
  [[nodiscard]] float depth_at(Cell cell) const {
    return is_wet(cell) ? plan_.depths[index_of(cell)] : 0.0F;
  }

  /// Where the ground ends along `axis`, at its low side and its high one.
  [[nodiscard]] dvec2 ends(int axis) const {
    return dvec2(bounds_.region.min[axis], bounds_.region.max[axis]) + 0.5 * (bounds_.reach - 1) -
           static_cast<double>(out_.origin[axis]);
  }

  [[nodiscard]] vec3 position_of(Cell cell) const {
    const double inset = bounds_.walled ? wall_inset : 0.0;
    const auto along = [&](int axis) {
      return std::clamp<double>(cell[axis] - out_.origin[axis], ends(axis).x + inset,
                                ends(axis).y - inset);
    };
    return {along(0), level_, along(2)};
  }

  std::uint32_t add_vertex(vec3 position, Side side, float depth) {
    out_.positions.push_back(position);
    out_.normals.emplace_back(Grid{}.neighbour(Cell(0), side));
    out_.depths.push_back(depth);
    return static_cast<std::uint32_t>(out_.positions.size() - 1);
  }

  std::uint32_t vertex_at(Cell cell) {
    std::uint32_t& vertex = vertices_[corners_.index_of(cell)];
    if (vertex == unused) vertex = add_vertex(position_of(cell), Side::up, depth_at(cell));
    return vertex;
  }

  void add_face(Cell square, Side side, std::span<const std::uint32_t> vertices) {
    out_.faces.push_back({.first_index = static_cast<std::uint32_t>(out_.indices.size()),
                          .owner = glm::max(square, cells_.min) - out_.origin,
                          .corners = static_cast<std::uint8_t>(vertices.size()),
                          .material = 0,
                          .role = Role::water,
                          .side = side});
    for (std::size_t i = 2; i < vertices.size(); ++i) {
      out_.indices.insert(out_.indices.end(), {vertices[0], vertices[i - 1], vertices[i]});
    }
  }

  /// If the square's edge from `from` to `to` is on the region's `side`, hangs a face from it.
  void add_cut(Cell square, Cell from, Cell to, Side side) {
    const int axis = static_cast<int>(side) / 2;
    const double at = from[axis] - out_.origin[axis];
    const bool on_rim = static_cast<int>(side) % 2 == 0 ? at >= ends(axis).y : at <= ends(axis).x;
    if (!on_rim || !(is_wet(from) || is_wet(to)) || level_ <= ends(1).x) return;
    const auto corner = [&](Cell cell, bool at_bed) {
      vec3 position = position_of(cell);
      const double bed = level_ - depth_at(cell) / bounds_.layer_height - wall_overlap;
      if (at_bed) position.y = on_steps(std::max(bed, ends(1).x));
      return add_vertex(position, side, depth_at(cell));
    };
    add_face(
        square, side,
        std::array{corner(from, false), corner(from, true), corner(to, true), corner(to, false)});
  }

  const SeaPlan& plan_;
  std::vector<bool> wet_;
  Region cells_;
  const WaterBounds& bounds_;
  Surface& out_;
  Region samples_;
  Region corners_;
  float level_;
  /// For each of `corners_`.
  std::vector<std::uint32_t> vertices_;
};

}  // namespace

Region sea_plan_for(const Region& cells) {
  constexpr ivec3 margin(flood_reach + shore_reach + 1, 0, flood_reach + shore_reach + 1);
  return {cells.min - margin, cells.max + margin};
}

void mesh_water(const SeaPlan& plan, const Region& cells, const WaterBounds& bounds, Surface& out) {
  out.reset(chunk_of(cells.min) * chunk_size, Shading::smooth, Part::water);
  out.cells = {cells.min - out.origin, cells.max - out.origin};
  // Half a square lies between the region's first centres and the ground's rim.
  Region squares = cells;
  for (const int axis : {0, 2}) {
    if (bounds.reach == 0 && cells.min[axis] == bounds.region.min[axis]) --squares.min[axis];
  }
  WaterWriter writer(plan, cells, bounds, out);
  for_each_cell(squares, [&](Cell first) { writer.add_square(first); });
}

}  // namespace tilescape
