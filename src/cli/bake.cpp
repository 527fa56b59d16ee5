#include <chrono>

#include "input.hpp"
#include "interrupt.hpp"
#include "json.hpp"
#include "meshing.hpp"
#include "tilescape/field/operators.hpp"
#include "tilescape/io/files.hpp"
#include "tilescape/io/mesh_writer.hpp"
#include "tilescape/surface/pieces.hpp"
#include "tilescape/world/thread_pool.hpp"

namespace tilescape::cli {
namespace {

/// Calls `work` and adds the time that it took to `seconds`.
template <class Work>
auto timed(double& seconds, Work work) {
  const auto start = std::chrono::steady_clock::now();
  auto result = work();
  seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

/// The surfaces that would surely overfill a .glb, going by what level ground takes in one.
std::optional<SizeLimit> glb_limit(const Recipe& recipe, const Arguments& arguments) {
  InlineExecutor executor;
  const auto level = bake(Recipe{.density = fields::ground(fields::constant(4.25F)),
                                 .region = cells_of_chunk(ivec3(0)),
                                 .mesher = recipe.mesher},
                          executor);
  if (!level || level->empty()) return std::nullopt;
  constexpr double allowance = 1.15;
  const double share = static_cast<double>(level->front().bytes()) /
                       static_cast<double>(glb_bytes(level->front(), recipe.look));
  return SizeLimit{static_cast<std::uint64_t>(allowance * share * max_glb_bytes),
                   {fmt::format("{}: the region is too large for the 4 GiB that a .glb can hold; "
                                "use a smaller region or larger voxels",
                                arguments.output)}};
}

/// Meshes the terrain once only to measure it, since it need not fill its region.
Result<Print> lay_on_bed(double millimetres, const Snapshot& world, Executor& executor,
                         const Arguments& arguments, Console& console) {
  std::optional<Box> bounds;
  const auto measure = [&bounds](std::span<Surface> batch) -> Result<> {
    bounds = solid_bounds(batch, bounds);
    return {};
  };
  const auto report = stream_surfaces(world, executor, measure, arguments, console);
  if (!report) return fail(report.error());
  if (!bounds) return fail("{}: there is nothing to print", arguments.input);
  if (!world.recipe->wall) {
    console.note(
        fmt::format("{}: is open wherever the region cuts the terrain; to print it, add --wall",
                    arguments.output));
  }
  return Print{millimetres, *bounds};
}

std::string describe_pieces(std::uint64_t pieces) {
  if (pieces == 0) return "";
  if (pieces == 1) return "It is one solid block, with no loose pieces\n";
  return fmt::format("It has {} loose piece{} of rock besides the main block\n",
                     with_commas(pieces - 1), pieces == 2 ? "" : "s");
}

std::string summary(const Arguments& arguments, const Recipe& recipe, const BakeReport& report,
                    double write_seconds, std::uint64_t pieces) {
  const StageSeconds& seconds = report.seconds;
  if (!arguments.json) {
    return fmt::format("Wrote {}: {} triangles from {} of {} chunks, in {:.2f} s\n{}",
                       arguments.output, with_commas(report.triangles),
                       with_commas(report.surface_chunks), with_commas(report.chunks),
                       seconds.sample + seconds.mesh + seconds.finish + write_seconds,
                       describe_pieces(pieces));
  }
  return json_line({{"output", arguments.output},
                    {"chunks", report.chunks},
                    {"sampled_chunks", report.sampled_chunks},
                    {"surface_chunks", report.surface_chunks},
                    {"triangles", report.triangles},
                    {"pieces", recipe.wall ? Json(pieces) : Json()},
                    {"hash", hash_text(report.hash)},
                    {"seconds",
                     {{"sample", seconds.sample},
                      {"mesh", seconds.mesh},
                      {"finish", seconds.finish},
                      {"write", write_seconds}}}});
}

}  // namespace

Result<Status> run_bake(const Arguments& arguments, Console& console) {
  const std::filesystem::path path = from_utf8(arguments.output);
  if (path.empty()) return fail("-o is empty; name a .glb, .obj or .stl file");
  if (std::error_code absent; !path.has_filename() || std::filesystem::is_directory(path, absent)) {
    return fail("{}: is a folder; name a .glb, .obj or .stl file, such as {}", arguments.output,
                to_utf8(path / "terrain.glb"));
  }
  const std::string extension = extension_of(path);
  if (arguments.print_size && extension != ".stl") {
    return fail("{}: --print-size is for an .stl file", arguments.output);
  }
  if (arguments.texture_size && extension != ".glb") {
    return fail("{}: --texture-size is for a .glb file", arguments.output);
  }
  const auto input = load_input(arguments, console);
  if (!input) return fail(input.error());
  const Recipe& recipe = *input->world.recipe;
  const auto executor = make_thread_pool(arguments.threads);

  const InterruptGuard guard;
  MeshWriterOptions options{.double_sided = !recipe.mesher->traits().seals};
  options.texture_size = arguments.texture_size.value_or(options.texture_size);
  if (arguments.print_size) {
    const auto print =
        lay_on_bed(*arguments.print_size, input->world, *executor, arguments, console);
    if (!print) return fail(print.error());
    options.print = *print;
  }
  double write_seconds = 0.0;
  const auto writer = timed(
      write_seconds, [&] { return open_mesh_writer(path, recipe.grid, recipe.look, options); });
  if (!writer) return fail(writer.error());
  PieceCounter counter(recipe.region);
  const auto write = [&](std::span<Surface> batch) {
    if (recipe.wall) counter.add(batch, *executor);
    return timed(write_seconds, [&] { return (*writer)->add(batch, *executor); });
  };
  const auto report =
      stream_surfaces(input->world, *executor, write, arguments, console,
                      extension == ".glb" ? glb_limit(recipe, arguments) : std::nullopt);
  if (!report) return fail(report.error());

  console.show("Writing");
  const std::uint64_t pieces = counter.count();
  const auto finished = InterruptGuard::check().and_then(
      [&] { return timed(write_seconds, [&] { return (*writer)->finish(*executor); }); });
  if (!finished) return fail(finished.error());
  if ((*writer)->baked().over_budget) {
    console.note(
        fmt::format("{}: there is too much terrain for a texture of {} x {}, so it has "
                    "vertex colours; raise --texture-size, or bake a smaller --region",
                    arguments.output, options.texture_size, options.texture_size));
  }
  console.print(summary(arguments, recipe, *report, write_seconds, pieces));
  return Status::success;
}

}  // namespace tilescape::cli
