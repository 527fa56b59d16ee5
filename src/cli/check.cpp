#include <algorithm>

#include "input.hpp"
#include "json.hpp"
#include "meshing.hpp"
#include "tilescape/surface/audit.hpp"
#include "tilescape/world/thread_pool.hpp"

namespace tilescape::cli {
namespace {

struct Verdict {
  TopologyAudit topology;
  TileFigures shape;
  std::vector<Fault> faults;
};

Verdict judge(std::span<const Surface> surfaces, const Recipe& recipe, Executor& executor) {
  Verdict verdict{.topology = audit_topology(surfaces, recipe.region, executor),
                  .shape = measure_tiles(surfaces, recipe.density, recipe.grid, executor)};
  verdict.faults = verdict.topology.faults();
  std::ranges::copy(audit_owners(surfaces, recipe.density, recipe.grid, executor).faults(),
                    std::back_inserter(verdict.faults));
  // A smooth skin makes no promise about the shape of its quads.
  const bool is_tiled = !surfaces.empty() && surfaces.front().shading == Shading::tiled;
  if (is_tiled && verdict.shape.folded_tiles.count > 0) {
    verdict.faults.push_back({"folded_tiles", verdict.shape.folded_tiles});
  }
  return verdict;
}

std::string as_json(const Verdict& verdict, const Recipe& recipe) {
  Json faults = Json::object();
  for (const auto& [name, finding] : verdict.faults) {
    faults[std::string(name)] = {{"count", finding.count},
                                 {"first", json_of(finding.first * recipe.grid.scale())}};
  }
  const TileFigures& shape = verdict.shape;
  return json_line({{"ok", verdict.faults.empty()},
                    {"faults", faults},
                    {"mesher", recipe.mesher->traits().name},
                    {"vertices", verdict.topology.vertices},
                    {"faces", verdict.topology.faces},
                    {"triangles", verdict.topology.triangles},
                    {"rim_edges", verdict.topology.rim_edges},
                    {"tiles", shape.tiles},
                    {"worst_side_ratio", shape.worst_side_ratio},
                    {"square_share", shape.square_share},
                    {"area_ratio", shape.area_ratio},
                    {"folded_tiles", shape.folded_tiles.count},
                    {"distance_p99", shape.distance_p99},
                    {"neighbour_angle_p99", shape.neighbour_angle_p99}});
}

std::string as_text(const Verdict& verdict, const Recipe& recipe) {
  std::string text;
  const auto line = [&text](std::string_view label, std::string_view value) {
    text += fmt::format("{:<40}{}\n", label, value);
  };
  const TileFigures& shape = verdict.shape;
  line("mesher", recipe.mesher->traits().name);
  line("faces", with_commas(verdict.topology.faces));
  line("triangles", with_commas(verdict.topology.triangles));
  line("open edges where the region ends", with_commas(verdict.topology.rim_edges));
  if (shape.tiles > 0) {
    line("longest side over shortest, at worst", fmt::format("{:.2f}", shape.worst_side_ratio));
    line("square tiles", fmt::format("{:.1f}%", 100.0 * shape.square_share));
    line("tile area, 99th percentile over 1st", fmt::format("{:.2f}", shape.area_ratio));
    line("folded tiles", with_commas(shape.folded_tiles.count));
  }
  line("distance from the field, 99th pct", fmt::format("{:.3f} voxels", shape.distance_p99));
  line("angle between neighbours, 99th pct",
       fmt::format("{:.1f} degrees", shape.neighbour_angle_p99));

  for (const auto& [name, finding] : verdict.faults) {
    std::string words(name);
    std::ranges::replace(words, '_', ' ');
    const dvec3 at = finding.first * recipe.grid.scale();
    text += fmt::format("Fault: {}: {}, the first at ({:.2f}, {:.2f}, {:.2f}) m\n", words,
                        with_commas(finding.count), at.x, at.y, at.z);
  }
  if (verdict.faults.empty())
    text += "No faults: no holes, manifold, and every face has an owner.\n";
  return text;
}

}  // namespace

Result<Status> run_check(const Arguments& arguments, Console& console) {
  const auto input = load_input(arguments, console);
  if (!input) return fail(input.error());
  const Recipe& recipe = input->recipe;
  const auto executor = make_thread_pool(arguments.threads);
  const auto surfaces = collect_surfaces(recipe, *executor, arguments, console);
  if (!surfaces) return fail(surfaces.error());

  console.show("Checking");
  const Verdict verdict = judge(*surfaces, recipe, *executor);
  console.print(arguments.json ? as_json(verdict, recipe) : as_text(verdict, recipe));
  return verdict.faults.empty() ? Status::success : Status::fault_found;
}

}  // namespace tilescape::cli
