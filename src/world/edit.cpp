#include "tilescape/world/edit.hpp"

#include <algorithm>
#include <cmath>

#include "edit_plan.hpp"

namespace tilescape {
namespace {

Result<Region> checked(dvec3 first, dvec3 end) {
  constexpr double limit = cell_limit;
  if (!glm::all(glm::greaterThanEqual(first, dvec3(-limit))) ||
      !glm::all(glm::lessThanEqual(end, dvec3(limit)))) {
    return fail("it reaches past the limit of {} cells from the origin", cell_limit);
  }
  const Region cells{first, end};
  if (cells.volume() > max_edit_cells) {
    return fail("it spans {} x {} x {} cells, and the limit is {} in all; split it up",
                cells.size().x, cells.size().y, cells.size().z, max_edit_cells);
  }
  return cells;
}

class Reach {
 public:
  explicit Reach(const Recipe& recipe) : recipe_(recipe) {}

  Result<Region> operator()(Cell cell) const { return checked(cell, dvec3(cell) + 1.0); }
  Result<Region> operator()(const Region& box) const { return detail::check_box(box); }
  Result<Region> operator()(const Sphere& sphere) const {
    return (*this)(Line{sphere.centre, sphere.centre, sphere.radius});
  }
  Result<Region> operator()(const Line& line) const {
    if (!(line.radius > 0.0)) return fail("the radius must be above 0, not {}", line.radius);
    const dvec3 sum = line.from + line.to + line.radius;
    if (!std::isfinite(sum.x + sum.y + sum.z)) return fail("a brush's numbers must be finite");
    const dvec3 scale = recipe_.grid.scale();
    const dvec3 reach = line.radius / scale + detail::brush_rim;
    return checked(glm::ceil(glm::min(line.from, line.to) / scale - reach),
                   glm::floor(glm::max(line.from, line.to) / scale + reach) + 1.0);
  }

  Result<Region> operator()(const Dig& dig) const { return std::visit(*this, dig.brush); }
  Result<Region> operator()(const Place& place) const { return with(place.material, place.brush); }
  Result<Region> operator()(const Paint& paint) const { return with(paint.material, paint.brush); }
  Result<Region> operator()(const Raise& raise) const {
    return moving(raise.brush, raise.amount, 1.0);
  }
  Result<Region> operator()(const Lower& lower) const {
    return moving(lower.brush, lower.amount, -1.0);
  }
  Result<Region> operator()(const Flatten& flatten) const { return (*this)(flatten.brush); }
  Result<Region> operator()(const Smooth& smooth) const {
    return require_within("the strength", smooth.strength, 0.0, 1.0).and_then([&] {
      return (*this)(smooth.brush);
    });
  }
  Result<Region> operator()(const Stamp& stamp) const {
    const auto& [region, materials] = stamp.voxels;
    auto cells = detail::check_box(region);
    if (!cells) return cells;
    if (region.volume() != static_cast<double>(materials.size())) {
      return fail("the box has {} cells, but there are {} voxels", region.volume(),
                  materials.size());
    }
    for (const MaterialId material : materials) {
      if (material == no_material || material == keep_voxel) continue;
      if (auto known = check(material); !known) return fail(known.error());
    }
    return cells;
  }
  Result<Region> operator()(const SetData& set) const {
    if (set.bytes.size() > max_cell_data) {
      return fail("the data has {} bytes, and the limit for a cell is {}", set.bytes.size(),
                  max_cell_data);
    }
    return (*this)(set.cell);
  }

 private:
  [[nodiscard]] Result<> check(MaterialId material) const {
    if (material < recipe_.look.materials.size()) return {};
    return fail("there is no material {}; the recipe has {}", material,
                recipe_.look.materials.size());
  }

  [[nodiscard]] Result<Region> with(MaterialId material, const Brush& brush) const {
    return check(material).and_then([&] { return std::visit(*this, brush); });
  }

  [[nodiscard]] Result<Region> moving(const Sphere& brush, double amount, double direction) const {
    const double most = max_lift * recipe_.grid.scale().y;
    return require_within("the amount", amount, 0.0, most).and_then([&] {
      return (*this)(
          Line{brush.centre, brush.centre + dvec3(0.0, amount * direction, 0.0), brush.radius});
    });
  }

  const Recipe& recipe_;
};

}  // namespace

Result<Region> detail::check_box(const Region& box) {
  if (box.empty()) return fail("the box is empty; its end must be above its start on each axis");
  return checked(box.min, box.max);
}

Result<Region> reach_of(const Edit& edit, const Recipe& recipe) {
  return std::visit(Reach(recipe), edit);
}

}  // namespace tilescape
