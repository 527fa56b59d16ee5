#include "edit_plan.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace tilescape::detail {
namespace {

/// Calls `visit` with the part of `cells` in each page, in the order of `comes_before`.
template <class Visit>
void for_each_page(const Region& cells, const Visit& visit) {
  for_each_cell({cells.min >> page_shift, ((cells.max - 1) >> page_shift) + 1},
                [&](ivec3 page) { visit(intersect(cells_of_page(page), cells)); });
}

}  // namespace

float density_scale(const Recipe& recipe, const Region& cells, Sampler& sampler) {
  // At each of 3 x 3 x 3 places: a cell, and the next along each axis.
  constexpr std::size_t places = 27;
  std::array<std::array<double, 4 * places>, 3> at{};
  std::size_t count = 0;
  for_each_cell({ivec3(1), ivec3(4)}, [&](ivec3 quarters) {
    const Cell cell = cells.min + Cell(cells.size() * glm::vec<3, std::int64_t>(quarters)) / 4;
    for (const ivec3 step : {ivec3(0), ivec3(1, 0, 0), ivec3(0, 1, 0), ivec3(0, 0, 1)}) {
      const dvec3 point = recipe.grid.to_metres(cell + step);
      for (int axis = 0; axis < 3; ++axis) at[axis][count] = point[axis];
      ++count;
    }
  });
  std::array<float, 4 * places> values{};
  sampler.sample(recipe.density, Points{at[0], at[1], at[2]}, values);

  double change = 0.0;
  double size = 0.0;
  for (std::size_t i = 0; i < values.size(); i += 4) {
    const dvec3 gradient = dvec3(values[i + 1], values[i + 2], values[i + 3]) - dvec3(values[i]);
    if (!std::isfinite(glm::dot(gradient, gradient))) continue;
    change += std::sqrt(glm::dot(gradient, gradient));
    size += std::abs(values[i]);
  }
  // A field of two values has no gradient to go by.
  const double scale = (change > 0.0 ? change : size) / places;
  return scale > 0.0 ? static_cast<float>(std::clamp(scale, 0x1p-60, 0x1p60)) : 1.0F;
}

double distance_to(const Line& line, dvec3 point) {
  const dvec3 axis = line.to - line.from;
  const double squared = glm::dot(axis, axis);
  const double along = squared > 0.0 ? glm::dot(point - line.from, axis) / squared : 0.0;
  const dvec3 offset = point - (line.from + axis * std::clamp(along, 0.0, 1.0));
  return std::sqrt(glm::dot(offset, offset));
}

Line in_cells(const Line& line, const Grid& grid, Cell origin) {
  return {line.from / grid.scale() - grid.centre(origin),
          line.to / grid.scale() - grid.centre(origin), line.radius / grid.voxel()};
}

/// The surface lies between a solid voxel and the air beside it, so changing the density of that
/// air would wear the voxel down or swell it.
void Planner::spare_unbreakable_faces(const Snapshot& world) {
  const auto fill_at = [&](Cell cell) { return voxels_.fill(voxels_.region.index_of(cell)); };
  const auto for_solid_neighbours = [&](const Proposal& proposal, const auto& visit) {
    const std::size_t i = voxels_.region.index_of(proposal.cell);
    const float natural = voxels_.natural_density[i];
    const bool moves = proposal.edit.limited(natural) != voxels_.edits[i].limited(natural);
    const bool stays_air =
        voxels_.fill(i) == Fill::none && proposal.edit.fill(voxels_.natural_fill[i]) == Fill::none;
    for (int side = 0; side < 6 && moves && stays_air; ++side) {
      const Cell beside = world.recipe->grid.neighbour(proposal.cell, static_cast<Side>(side));
      if (fill_at(beside) != Fill::none) visit(beside);
    }
  };
  asked_.clear();
  for (const Proposal& proposal : proposals_) {
    for_solid_neighbours(proposal, [&](Cell cell) { asked_.push_back(cell); });
  }
  answers_.resize(asked_.size());
  reader_.materials(world, asked_, answers_);
  auto answer = answers_.begin();
  for (Proposal& proposal : proposals_) {
    bool spared = false;
    for_solid_neighbours(proposal, [&](Cell /*cell*/) {
      spared |= world.recipe->look.materials[*answer++].unbreakable;
    });
    if (spared) proposal.edit = voxels_.edits[voxels_.region.index_of(proposal.cell)];
  }
}

void Planner::settle(const Snapshot& world, const EditOptions& options, Plan& plan) {
  // The material of each voxel that is solid, or else of its donor.
  const auto source_of = [&](const Proposal& proposal) {
    const bool solid = voxels_.fill(voxels_.region.index_of(proposal.cell)) != Fill::none;
    return solid ? proposal.cell : proposal.donor;
  };
  asked_.clear();
  for (const Proposal& proposal : proposals_) {
    if (const std::optional source = source_of(proposal)) asked_.push_back(*source);
  }
  answers_.resize(asked_.size());
  reader_.materials(world, asked_, answers_);

  auto answer = answers_.begin();
  for (const Proposal& proposal : proposals_) {
    const MaterialId source = source_of(proposal) ? *answer++ : no_material;
    // Nor does sculpting make more of what could never be dug again.
    const bool resists =
        source != no_material && !options.force && world.recipe->look.materials[source].unbreakable;
    decide(proposal, source, resists, plan);
  }
}

void Planner::decide(const Proposal& proposal, MaterialId source, bool resists, Plan& plan) const {
  const std::size_t i = voxels_.region.index_of(proposal.cell);
  CellEdit edit = proposal.edit;
  const Fill was = voxels_.fill(i);
  const Fill now = edit.fill(voxels_.natural_fill[i]);
  const MaterialId old = was != Fill::none ? source : no_material;
  if (was == Fill::none && proposal.donor) edit.material = source;
  if (now == Fill::none) edit.material = no_material;

  const bool repaints = edit.material != no_material && edit.material != old;
  const bool shows = repaints || now != was;
  if (edit == voxels_.edits[i] || (proposal.only_if_unlike && !repaints)) return;
  if (resists) {
    plan.report.blocked += shows ? 1 : 0;
    return;
  }
  plan.changes.edits.push_back({proposal.cell, edit});
  if (shows) plan.report.cells.push_back(proposal.cell);
  if (repaints) ++plan.report.added[edit.material];
  if (was != Fill::none && now == Fill::none) ++plan.report.yield[old];
}

Planner::Plan Planner::plan(const Snapshot& world, const Edit& edit, const Region& reach,
                            const EditOptions& options) {
  Plan plan;
  if (const auto* set = std::get_if<SetData>(&edit)) {
    if (world.data.at(set->cell) == set->bytes) return plan;
    plan.changes.data.push_back({set->cell, set->bytes});
    plan.report.cells.push_back(set->cell);
    return plan;
  }
  std::unique_ptr<Tool> tool = brush_tool(edit, *world.recipe, reach, reader_.sampler());
  if (!tool) tool = sculpting_tool(edit, *world.recipe, reach, reader_.sampler());
  const bool guarded =
      !options.force && std::ranges::any_of(world.recipe->look.materials, &Material::unbreakable);
  for_each_page(reach, [&](const Region& cells) {
    Region needed = tool->needs(cells);
    if (needed.empty()) return;
    if (guarded)
      needed = {glm::min(needed.min, cells.min - 1), glm::max(needed.max, cells.max + 1)};
    reader_.read(world, needed, voxels_);
    proposals_.clear();
    tool->propose(cells, voxels_, proposals_);
    if (guarded) spare_unbreakable_faces(world);
    settle(world, options, plan);
  });
  return plan;
}

VoxelBox Planner::read(const Snapshot& world, const Region& box) {
  VoxelBox out{box, std::vector(static_cast<std::size_t>(box.volume()), no_material)};
  for_each_page(box, [&](const Region& cells) {
    reader_.read(world, cells, voxels_);
    asked_.clear();
    std::size_t i = 0;
    for_each_cell(cells, [&](Cell cell) {
      if (voxels_.fill(i++) != Fill::none) asked_.push_back(cell);
    });
    answers_.resize(asked_.size());
    reader_.materials(world, asked_, answers_);
    for (i = 0; i < asked_.size(); ++i) out.at(asked_[i]) = answers_[i];
  });
  return out;
}

}  // namespace tilescape::detail
