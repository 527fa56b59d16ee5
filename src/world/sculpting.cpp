// Raising, lowering, flattening and smoothing. Each reads the terrain as a relief, which is about
// the signed distance to the surface in cells, and says what that should become.

#include <algorithm>
#include <cmath>
#include <functional>

#include "edit_plan.hpp"

namespace tilescape::detail {
namespace {

/// The relief is cut off this far from the surface, so that deep rock does not swamp a cave.
constexpr float deepest = 3.0F;

class Relief {
 public:
  /// With `whole_voxels`, the fills decide its sign rather than the densities.
  void measure(const Voxels& voxels, float scale, bool whole_voxels) {
    region_ = voxels.region;
    values_.resize(voxels.edits.size());
    for (std::size_t i = 0; i < values_.size(); ++i) {
      float value = std::clamp(voxels.uncut_density(i) / scale, -deepest, deepest);
      const CellEdit& edit = voxels.edits[i];
      const Fill fill = voxels.fill(i);
      const float half = fill == Fill::none ? -0.5F : 0.5F;
      if (edit.cut != 0.0F) value = half;
      if (whole_voxels && fill != Fill::part && value / half < 1.0F) value = half;
      values_[i] = value;
    }
  }

  [[nodiscard]] float at(Cell cell) const { return values_[region_.index_of(cell)]; }

 private:
  Region region_;
  std::vector<float> values_;
};

struct Stroke {
  /// The cells that it reads, from the one that it decides on.
  Region reads;
  /// From 0 to 1: how much of it applies at a point, in cells from the origin of the edit.
  std::function<double(dvec3 point)> weight;
  std::function<float(const Relief& relief, Cell cell, float weight)> target;
  /// Where its weight is 1, it leaves no voxel partly filled.
  bool levels = false;
};

/// 1 on the axis of the line, easing to 0 at its radius.
double bell(const Line& line, dvec3 point) {
  const double part = std::min(distance_to(line, point) / line.radius, 1.0);
  return (1.0 - part * part) * (1.0 - part * part);
}

/// Sweeps the solid upward, or the air downward, so that nothing comes loose. With `whole_voxels`,
/// all of a column moves alike.
Stroke lift(const Line& line, bool whole_voxels) {
  const double cells = line.to.y - line.from.y;
  const int back = cells > 0.0 ? -1 : 1;
  const auto most = static_cast<float>(std::min<double>(std::abs(cells), max_lift));
  const int far = back * static_cast<int>(std::ceil(most));
  return {.reads = {{0, std::min(far, 0), 0}, {1, std::max(far, 0) + 1, 1}},
          .weight =
              [=](dvec3 point) {
                return bell(line, {point.x, whole_voxels ? line.from.y : point.y, point.z});
              },
          .target =
              [=](const Relief& relief, Cell cell, float weight) {
                float here = relief.at(cell);
                float best = here;
                const float distance = most * weight;
                for (int step = 0; static_cast<float>(step) < distance; ++step) {
                  const float next = relief.at(cell + ivec3(0, back * (step + 1), 0));
                  const float part = distance - static_cast<float>(step);
                  here = part < 1.0F ? here + (next - here) * part : next;
                  best = back < 0 ? std::max(best, here) : std::min(best, here);
                }
                return best;
              }};
}

Stroke flatten(const Line& ball, Cell origin, bool whole_voxels) {
  const double height = whole_voxels ? std::floor(ball.from.y) + 0.5 : ball.from.y;
  // It looks down for the material of what it fills.
  const int depth = static_cast<int>(std::min<double>(std::ceil(ball.radius), max_lift));
  return {.reads = {{0, -depth, 0}, ivec3(1)},
          .weight =
              [ball](dvec3 point) {
                if (std::abs(point.y - ball.from.y) > ball.radius) return 0.0;
                const double out = distance_to(ball, {point.x, ball.from.y, point.z});
                const double part = std::clamp(3.0 * (1.0 - out / ball.radius), 0.0, 1.0);
                return part * part * (3.0 - 2.0 * part);
              },
          .target =
              [=](const Relief& relief, Cell cell, float weight) {
                const auto level = static_cast<float>(height - (cell.y - origin.y));
                return std::clamp(relief.at(cell) * (1.0F - weight) + level * weight, -deepest,
                                  deepest);
              },
          .levels = true};
}

Stroke smooth(const Line& ball, double strength) {
  const Region around{ivec3(-1), ivec3(2)};
  return {.reads = around,
          .weight = [=](dvec3 point) { return strength * std::min(2.0 * bell(ball, point), 1.0); },
          .target =
              [=](const Relief& relief, Cell cell, float weight) {
                const float here = relief.at(cell);
                float excess = 0.0F;
                for_each_cell(around, [&](ivec3 step) { excess += relief.at(cell + step) - here; });
                return here + excess / 27.0F * weight;
              }};
}

class SculptingTool final : public Tool {
 public:
  SculptingTool(Stroke stroke, Cell origin, float scale, bool whole_voxels)
      : stroke_(std::move(stroke)), origin_(origin), scale_(scale), whole_voxels_(whole_voxels) {}

  [[nodiscard]] Region needs(const Region& cells) const override {
    return {cells.min + stroke_.reads.min, cells.max + stroke_.reads.max - 1};
  }

  void propose(const Region& cells, const Voxels& voxels, std::vector<Proposal>& out) override {
    relief_.measure(voxels, scale_, whole_voxels_);
    for_each_cell(cells, [&](Cell cell) {
      const auto weight = static_cast<float>(stroke_.weight(cell - origin_));
      if (weight <= 0.0F) return;
      const std::size_t i = voxels.region.index_of(cell);
      const float target = stroke_.target(relief_, cell, weight);
      const float change = target - relief_.at(cell);
      const bool flips = (target > 0.0F) != (voxels.fill(i) != Fill::none);
      if (!is_worth_making(voxels, i, target, change, stroke_.levels && weight == 1.0F)) return;

      CellEdit edit = voxels.edits[i];
      const float density =
          target > 0.0F ? std::max(target * scale_, barely_solid) : target * scale_;
      const bool rises = whole_voxels_ ? target > 0.0F : change > 0.0F;
      if (rises || edit.cut != 0.0F) raise_to(density, edit);
      if (!rises || edit.cut != 0.0F) lower_to(density, edit);
      edit.cut = 0.0F;
      out.push_back({cell, edit, flips && target > 0.0F ? donor(voxels, cell) : std::nullopt});
    });
  }

 private:
  [[nodiscard]] bool is_worth_making(const Voxels& voxels, std::size_t i, float target,
                                     float change, bool level) const {
    const Fill fill = voxels.fill(i);
    // All the partly filled voxels of a column go at about the same weight, so none is left afloat.
    if (fill == Fill::part) return level || (target > 0.0F ? change : -change) > 0.25F;
    if ((target > 0.0F) != (fill == Fill::whole)) return true;
    if (whole_voxels_) return false;
    return std::abs(change) > (voxels.edits[i].cut != 0.0F ? 0.1F : 0x1p-10F);
  }

  /// The voxel whose material a new one takes: the nearest solid below, or else any that it reads.
  /// With none, it is the cell itself, as the recipe would paint it.
  [[nodiscard]] std::optional<Cell> donor(const Voxels& voxels, Cell cell) const {
    const auto is_solid = [&](Cell at) {
      return voxels.fill(voxels.region.index_of(at)) != Fill::none;
    };
    for (int y = -1; y >= stroke_.reads.min.y; --y) {
      if (is_solid(cell + ivec3(0, y, 0))) return cell + ivec3(0, y, 0);
    }
    std::optional<Cell> found;
    for_each_cell(stroke_.reads, [&](ivec3 step) {
      if (!found && is_solid(cell + step)) found = cell + step;
    });
    return found.value_or(cell);
  }

  Stroke stroke_;
  Cell origin_;
  float scale_;
  bool whole_voxels_;
  Relief relief_;
};

}  // namespace

std::unique_ptr<Tool> sculpting_tool(const Edit& edit, const Recipe& recipe, const Region& reach,
                                     Sampler& sampler) {
  const MesherTraits traits = recipe.mesher->traits();
  const bool whole_voxels = !traits.solid_owners;
  const auto path = [&](const Sphere& ball, double rise) {
    return in_cells({ball.centre, ball.centre + dvec3(0.0, rise, 0.0), ball.radius}, recipe.grid,
                    reach.min);
  };
  Stroke stroke;
  if (const auto* up = std::get_if<Raise>(&edit)) {
    stroke = lift(path(up->brush, up->amount), whole_voxels);
  } else if (const auto* down = std::get_if<Lower>(&edit)) {
    stroke = lift(path(down->brush, -down->amount), whole_voxels);
  } else if (const auto* level = std::get_if<Flatten>(&edit)) {
    stroke = flatten(path(level->brush, 0.0), reach.min, whole_voxels);
  } else if (const auto* wear = std::get_if<Smooth>(&edit)) {
    stroke = smooth(path(wear->brush, 0.0), wear->strength);
  } else {
    return nullptr;
  }
  // The density of a height field falls by one voxel a layer, however steep it is.
  const float scale = traits.sampling.height_probes.empty()
                          ? density_scale(recipe, reach, sampler)
                          : static_cast<float>(recipe.grid.voxel());
  return std::make_unique<SculptingTool>(std::move(stroke), reach.min, scale, whole_voxels);
}

}  // namespace tilescape::detail
