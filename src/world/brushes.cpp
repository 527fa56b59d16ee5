// Digging, placing, painting and stamping.

#include <algorithm>
#include <bit>
#include <cmath>

#include "edit_plan.hpp"

namespace tilescape::detail {
namespace {

/// The size of a cut's density: at least twice its neighbours', so that even a mesher that knows
/// nothing of cuts takes the surface two thirds of the way to them. It has few bits, to pack well.
float cut_size(const Voxels& voxels, std::size_t i) {
  const auto size = voxels.region.size();
  float largest = 0x1p-60F;
  for (const std::int64_t step : {std::int64_t{0}, std::int64_t{1}, size.x, size.x * size.z}) {
    for (const std::size_t beside : {i - step, i + step}) {
      const float magnitude = std::abs(voxels.uncut_density(beside));
      if (magnitude < 0x1p60F) largest = std::max(largest, magnitude);
    }
  }
  constexpr std::uint32_t dropped = (1U << 21) - 1;
  return std::bit_cast<float>((std::bit_cast<std::uint32_t>(2.0F * largest) + dropped) & ~dropped);
}

/// Makes a voxel a whole cube of `material`, or air. Where that is what it would be with no cut,
/// the cut goes: so filling a hole, or digging what was placed, gives the old shape back.
CellEdit with_cut(const Voxels& voxels, std::size_t i, MaterialId material) {
  CellEdit edit = voxels.edits[i];
  edit.material = material;
  edit.cut = 0.0F;
  const bool solid = material != no_material;
  if (edit.fill(voxels.natural_fill[i]) != (solid ? Fill::whole : Fill::none)) {
    edit.cut = solid ? cut_size(voxels, i) : -cut_size(voxels, i);
  } else if (solid) {
    raise_to(barely_solid, edit);
  }
  return edit;
}

/// Cuts whole voxels. `material_at` gives each cell's material, air, or `keep_voxel`.
template <class MaterialAt>
class SquareTool final : public Tool {
 public:
  SquareTool(MaterialAt material_at, bool is_stamp)
      : material_at_(material_at), is_stamp_(is_stamp) {}

  [[nodiscard]] Region needs(const Region& cells) const override {
    return Halo{1, 1}.around(cells);
  }

  void propose(const Region& cells, const Voxels& voxels, std::vector<Proposal>& out) override {
    for_each_cell(cells, [&](Cell cell) {
      const MaterialId material = material_at_(cell);
      const std::size_t i = voxels.region.index_of(cell);
      if (material == keep_voxel) return;
      const Fill fill = voxels.fill(i);
      if (material != no_material || fill != Fill::none) {
        out.push_back(
            {.cell = cell,
             .edit = with_cut(voxels, i, material),
             .only_if_unlike = is_stamp_ && fill == Fill::part && material != no_material});
      } else if (is_stamp_ && voxels.edits[i].fill(Fill::whole) != Fill::none) {
        // It moves nothing now, and keeps the room clear under any later recipe.
        out.push_back({cell, voxels.edits[i]});
        lower_to(0.0F, out.back().edit);
      }
    });
  }

 private:
  MaterialAt material_at_;
  bool is_stamp_;
};

/// A sphere or a line, in cells.
class RoundShape {
 public:
  RoundShape(const Line& line, const Grid& grid, Cell origin)
      : line_(in_cells(line, grid, origin)), origin_(origin) {}

  /// Below 0 inside.
  [[nodiscard]] double distance(Cell cell) const {
    return distance_to(line_, cell - origin_) - line_.radius;
  }

  /// `cells`, or nothing if they are all further than `margin`.
  [[nodiscard]] Region if_near(const Region& cells, double margin) const {
    const ivec3 half = ivec3(cells.size()) / 2;
    return distance(cells.min + half) <= glm::length(dvec3(half)) + margin ? cells : Region{};
  }

 private:
  Line line_;
  Cell origin_;
};

/// Subtracts the shape from the density, or, given a material, unites them.
class RoundTool final : public Tool {
 public:
  RoundTool(const RoundShape& shape, MaterialId material, float scale)
      : shape_(shape), material_(material), scale_(scale) {}

  [[nodiscard]] Region needs(const Region& cells) const override {
    return shape_.if_near(cells, brush_rim);
  }

  void propose(const Region& cells, const Voxels& voxels, std::vector<Proposal>& out) override {
    for_each_cell(cells, [&](Cell cell) {
      const double distance = shape_.distance(cell);
      if (distance >= brush_rim) return;
      const std::size_t i = voxels.region.index_of(cell);
      const CellEdit edit =
          material_ == no_material ? dug(voxels, i, distance) : placed(voxels, i, distance);
      if (edit != voxels.edits[i]) out.push_back({cell, edit});
    });
  }

 private:
  /// In steps of 1/256 of a cell, which pack well. It is never 0, and is below 0 only inside.
  [[nodiscard]] float density_at(double distance) const {
    const double steps = std::floor(std::max(distance, -brush_rim) * 256.0) + 0.5;
    return static_cast<float>(steps / 256.0) * scale_;
  }

  [[nodiscard]] CellEdit dug(const Voxels& voxels, std::size_t i, double distance) const {
    CellEdit edit = voxels.edits[i];
    if (distance < 0.0) edit.cut = 0.0F;
    const bool empties = distance < 0.0 && edit.fill(voxels.natural_fill[i]) != Fill::none;
    const float density = density_at(distance);
    if (empties || (distance > -brush_rim && voxels.uncut_density(i) > density)) {
      lower_to(density, edit);
    }
    return edit;
  }

  [[nodiscard]] CellEdit placed(const Voxels& voxels, std::size_t i, double distance) const {
    CellEdit edit = voxels.edits[i];
    const float density = -density_at(distance);
    if (voxels.uncut_density(i) < density) raise_to(density, edit);
    if (distance >= 0.0) return edit;
    edit.cut = 0.0F;
    edit.material = material_;
    raise_to(barely_solid, edit);
    return edit;
  }

  RoundShape shape_;
  MaterialId material_;
  float scale_;
};

class PaintTool final : public Tool {
 public:
  /// With no shape, it paints all the cells that it is given.
  PaintTool(std::optional<RoundShape> shape, MaterialId material)
      : shape_(shape), material_(material) {}

  [[nodiscard]] Region needs(const Region& cells) const override {
    return shape_ ? shape_->if_near(cells, 0.0) : cells;
  }

  void propose(const Region& cells, const Voxels& voxels, std::vector<Proposal>& out) override {
    for_each_cell(cells, [&](Cell cell) {
      const std::size_t i = voxels.region.index_of(cell);
      if (voxels.fill(i) == Fill::none || (shape_ && shape_->distance(cell) >= 0.0)) return;
      CellEdit edit = voxels.edits[i];
      edit.material = material_;
      out.push_back({.cell = cell, .edit = edit, .only_if_unlike = true});
    });
  }

 private:
  std::optional<RoundShape> shape_;
  MaterialId material_;
};

std::optional<RoundShape> round_shape(const Brush& brush, const Grid& grid, Cell origin) {
  if (const auto* line = std::get_if<Line>(&brush)) return RoundShape(*line, grid, origin);
  if (const auto* sphere = std::get_if<Sphere>(&brush)) {
    return RoundShape({sphere->centre, sphere->centre, sphere->radius}, grid, origin);
  }
  return std::nullopt;
}

template <class MaterialAt>
std::unique_ptr<Tool> square_tool(MaterialAt material_at, bool is_stamp) {
  return std::make_unique<SquareTool<MaterialAt>>(material_at, is_stamp);
}

}  // namespace

std::unique_ptr<Tool> brush_tool(const Edit& edit, const Recipe& recipe, const Region& reach,
                                 Sampler& sampler) {
  const auto fill_with = [&](const Brush& brush, MaterialId material) -> std::unique_ptr<Tool> {
    const std::optional shape = round_shape(brush, recipe.grid, reach.min);
    if (!shape) return square_tool([material](Cell /*cell*/) { return material; }, false);
    return std::make_unique<RoundTool>(*shape, material, density_scale(recipe, reach, sampler));
  };
  if (const auto* dig = std::get_if<Dig>(&edit)) return fill_with(dig->brush, no_material);
  if (const auto* place = std::get_if<Place>(&edit))
    return fill_with(place->brush, place->material);
  if (const auto* paint = std::get_if<Paint>(&edit)) {
    return std::make_unique<PaintTool>(round_shape(paint->brush, recipe.grid, reach.min),
                                       paint->material);
  }
  if (const auto* stamp = std::get_if<Stamp>(&edit)) {
    return square_tool([stamp](Cell cell) { return stamp->voxels.at(cell); }, true);
  }
  return nullptr;
}

}  // namespace tilescape::detail
