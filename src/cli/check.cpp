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
  /// Open edges between the faces of a mesher that does not seal.
  std::uint64_t gap_edges = 0;
  /// Cubic metres, if no edge is open.
  std::optional<double> volume;
};

Verdict judge(std::span<const Surface> surfaces, const Snapshot& world, Executor& executor) {
  const Recipe& recipe = *world.recipe;
  const FieldPtr density = edited_density(world);
  const MesherTraits traits = recipe.mesher->traits();
  const auto rim = recipe.wall ? std::nullopt : std::optional(recipe.region);
  Verdict verdict{.topology = audit_topology(surfaces, rim, executor, traits.reach),
                  .shape = measure_tiles(surfaces, density, recipe.grid, executor)};
  const TopologyAudit& topology = verdict.topology;
  verdict.faults = topology.faults({.touching = traits.pieces_touch, .gaps = !traits.seals});
  if (!traits.seals) verdict.gap_edges = topology.hole_edges.count;
  if (topology.faces > 0 && topology.rim_edges + topology.hole_edges.count == 0) {
    const dvec3 scale = recipe.grid.scale();
    verdict.volume = topology.volume * scale.x * scale.y * scale.z;
  }
  std::ranges::copy(
      audit_owners(surfaces, density, recipe.grid, executor, traits.solid_owners).faults(),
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
                    {"gap_edges", verdict.gap_edges},
                    {"touching_edges", verdict.topology.touching_edges.count},
                    {"closed", verdict.volume.has_value()},
                    {"volume", verdict.volume ? Json(*verdict.volume) : Json()},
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
  const bool seals = recipe.mesher->traits().seals;
  if (!seals) line("open edges at gaps, as expected", with_commas(verdict.gap_edges));
  const std::uint64_t touching = verdict.topology.touching_edges.count;
  if (touching > 0) line("edges where pieces touch", with_commas(touching));
  if (verdict.volume) line("volume", fmt::format("{:.7g} cubic metres", *verdict.volume));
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
  if (!verdict.faults.empty()) return text;
  std::string_view mesh = "no holes, manifold";
  if (touching + verdict.topology.touching_vertices.count > 0)
    mesh = "no holes, manifold but where pieces touch";
  if (!seals) mesh = "gaps are expected, since this mesher does not seal";
  return text + fmt::format("No faults: {}, and every face has an owner.\n", mesh);
}

}  // namespace

Result<Status> run_check(const Arguments& arguments, Console& console) {
  const auto input = load_input(arguments, console);
  if (!input) return fail(input.error());
  const Recipe& recipe = *input->world.recipe;
  const auto executor = make_thread_pool(arguments.threads);
  const auto surfaces = collect_surfaces(input->world, *executor, arguments, console);
  if (!surfaces) return fail(surfaces.error());

  console.show("Checking");
  const Verdict verdict = judge(*surfaces, input->world, *executor);
  console.print(arguments.json ? as_json(verdict, recipe) : as_text(verdict, recipe));
  return verdict.faults.empty() ? Status::success : Status::fault_found;
}

}  // namespace tilescape::cli
