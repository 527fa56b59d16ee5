#include "meshing.hpp"

#include "interrupt.hpp"
#include "platform.hpp"

namespace tilescape::cli {
namespace {

/// Drawing or auditing surfaces takes a few times their own memory.
constexpr std::uint64_t working_copies = 4;

BakeOptions bake_options(std::uint64_t memory_limit, Console& console) {
  return {.memory_limit = memory_limit, .progress = [&console](double fraction) {
            console.show("Meshing", fraction);
            return InterruptGuard::check();
          }};
}

void note_no_surface(const Recipe& recipe, const Arguments& arguments, Console& console) {
  console.note(fmt::format("{}: there is no surface in the region {}: it is all air or all solid",
                           arguments.input, to_string(recipe.region)));
}

}  // namespace

Result<BakeReport> stream_surfaces(const Snapshot& world, Executor& executor,
                                   const SurfaceSink& sink, const Arguments& arguments,
                                   Console& console, const std::optional<SizeLimit>& limit) {
  const std::uint64_t memory = usable_memory();
  const bool limited = limit && limit->bytes < memory;
  Result<> sunk;
  const auto watched_sink = [&](std::span<Surface> batch) { return sunk = sink(batch); };
  auto report =
      bake(world, executor, watched_sink, bake_options(limited ? limit->bytes : memory, console));
  if (!sunk) return fail(sunk.error());
  if (!report && limited && report.error().kind == Error::Kind::over_memory_limit) {
    return fail(limit->error);
  }
  if (!report) return fail("{}: {}", arguments.input, report.error().message);
  if (report->surface_chunks == 0) note_no_surface(*world.recipe, arguments, console);
  return report;
}

Result<std::vector<Surface>> collect_surfaces(const Snapshot& world, Executor& executor,
                                              const Arguments& arguments, Console& console) {
  auto surfaces = bake(world, executor, bake_options(usable_memory() / working_copies, console));
  if (!surfaces) return fail("{}: {}", arguments.input, surfaces.error().message);
  if (surfaces->empty()) note_no_surface(*world.recipe, arguments, console);
  return surfaces;
}

std::string to_string(const Region& region) {
  return fmt::format("{},{},{}:{},{},{}", region.min.x, region.min.y, region.min.z, region.max.x,
                     region.max.y, region.max.z);
}

}  // namespace tilescape::cli
