#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "compare.hpp"
#include "support/scenes.hpp"

namespace tilescape::compare {
namespace {

constexpr int seeds = 8;
/// A cell is divided into this many squares each way, and measured at the centre of each.
constexpr int divisions = 8;

struct Plane {
  dvec3 point;
  dvec3 normal;

  [[nodiscard]] double height_at(double x, double z) const {
    return point.y - (normal.x * (x - point.x) + normal.z * (z - point.z)) / normal.y;
  }
};

/// By the x and z of their cells. Any fragment of a tile gives its plane.
std::map<std::pair<int, int>, Plane> tile_planes(std::span<const Surface> surfaces) {
  std::map<std::pair<int, int>, Plane> planes;
  for (const Surface& surface : surfaces) {
    for (const Face& face : surface.faces) {
      if (face.role != Role::surface) continue;
      const std::uint32_t vertex = surface.vertex(face, 0);
      planes.try_emplace(
          {surface.owner(face).x, surface.owner(face).z},
          Plane{dvec3(surface.origin) + dvec3(surface.positions[vertex]), surface.normals[vertex]});
    }
  }
  return planes;
}

/// Vertical distances from the tiles to the field.
struct Errors {
  double squares = 0.0;
  double count = 0.0;
  double worst = 0.0;

  /// The recipe's voxels are one metre.
  void add(const Recipe& recipe, std::span<const Surface> surfaces) {
    const FieldPtr ground = recipe.density->ground_height();
    Sampler sampler;
    std::vector<float> heights(std::size_t{divisions} * divisions);
    for (const auto& [cell, plane] : tile_planes(surfaces)) {
      const Lattice points{
          .first = dvec3(cell.first - 0.5, 0.0, cell.second - 0.5) * (1.0 * divisions) + 0.5,
          .size = {divisions, 1, divisions},
          .step = 1.0 / divisions};
      sampler.sample(ground, points, heights);
      for (int i = 0; i < divisions * divisions; ++i) {
        const double error = heights[i] - plane.height_at(points.coordinate(0, i % divisions),
                                                          points.coordinate(2, i / divisions));
        squares += error * error;
        count += 1.0;
        worst = std::max(worst, std::abs(error));
      }
    }
  }
};

}  // namespace

Result<std::string> fit_table(Executor& executor) {
  std::string table = fmt::format(
      "The vertical distance, in voxels, between a tile of `columns` and the field, at {0} x {0} "
      "points in\nevery cell, over {1} seeds. Rough ground is five octaves at wavelength 20; "
      "gentle ground is two at 80.\n\n"
      "| Fit | Rough, RMS | Rough, worst | Gentle, RMS | Gentle, worst |\n"
      "|---|--:|--:|--:|--:|\n",
      divisions, seeds);
  for (std::size_t fit = 0; fit < fit_names.size(); ++fit) {
    table += fmt::format("| {} |", fit_names[fit]);
    for (const auto scene : {scenes::rough_ground, scenes::gentle_hills}) {
      Errors errors;
      for (int seed = 1; seed <= seeds; ++seed) {
        Recipe recipe = scene(seed);
        recipe.mesher = columns_mesher({.fit = static_cast<Fit>(fit)});
        const auto surfaces = bake(recipe, executor);
        if (!surfaces) return fail(surfaces.error());
        errors.add(recipe, *surfaces);
      }
      table += fmt::format(" {:#.3g} | {:#.3g} |", std::sqrt(errors.squares / errors.count),
                           errors.worst);
    }
    table += '\n';
  }
  return table;
}

}  // namespace tilescape::compare
