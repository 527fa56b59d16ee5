#include <chrono>

#include "input.hpp"
#include "interrupt.hpp"
#include "json.hpp"
#include "meshing.hpp"
#include "tilescape/io/files.hpp"
#include "tilescape/io/mesh_writer.hpp"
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

std::string summary(const Arguments& arguments, const BakeReport& report, double write_seconds) {
  const StageSeconds& seconds = report.seconds;
  if (!arguments.json) {
    return fmt::format("Wrote {}: {} triangles from {} of {} chunks, in {:.2f} s\n",
                       arguments.output, with_commas(report.triangles),
                       with_commas(report.surface_chunks), with_commas(report.chunks),
                       seconds.sample + seconds.mesh + seconds.finish + write_seconds);
  }
  return json_line({{"output", arguments.output},
                    {"chunks", report.chunks},
                    {"sampled_chunks", report.sampled_chunks},
                    {"surface_chunks", report.surface_chunks},
                    {"triangles", report.triangles},
                    {"hash", fmt::format("{:016x}", report.hash)},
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
  const auto input = load_input(arguments, console);
  if (!input) return fail(input.error());
  const Recipe& recipe = input->recipe;
  const auto executor = make_thread_pool(arguments.threads);

  const InterruptGuard guard;
  double write_seconds = 0.0;
  const auto writer =
      timed(write_seconds, [&] { return open_mesh_writer(path, recipe.grid, recipe.look); });
  if (!writer) return fail(writer.error());
  const auto write = [&](std::span<Surface> batch) {
    return timed(write_seconds, [&] { return (*writer)->add(batch, *executor); });
  };
  const auto report = stream_surfaces(recipe, *executor, write, arguments, console);
  if (!report) return fail(report.error());

  console.show("Writing");
  const auto finished = InterruptGuard::check().and_then(
      [&] { return timed(write_seconds, [&] { return (*writer)->finish(); }); });
  if (!finished) return fail(finished.error());
  console.print(summary(arguments, *report, write_seconds));
  return Status::success;
}

}  // namespace tilescape::cli
