#include "tilescape/world/bake.hpp"

#include <algorithm>
#include <iterator>
#include <optional>

#include "sea_builder.hpp"
#include "stopwatch.hpp"
#include "tilescape/finish/wall.hpp"

namespace tilescape {
namespace {

/// A stack is up to this many chunks of one column: the unit of work.
constexpr int stack_height = 16;
/// Enough that workers seldom wait for each other, and few enough that a batch stays small.
constexpr std::size_t stacks_per_worker = 16;
/// A bake of more stacks than this first builds a few, to learn whether it can fit in memory.
constexpr std::uint64_t stacks_worth_probing = 4096;
constexpr std::uint64_t probe_count = 64;
/// A square's face, indices and share of vertices.
constexpr double wall_face_bytes = 64.0;

struct Stack {
  /// The first `count` are in use; the rest keep their memory for the next batch.
  std::vector<Surface> surfaces;
  std::vector<std::uint64_t> hashes;
  std::size_t count = 0;
  std::uint64_t sampled = 0;
  std::uint64_t with_ground = 0;
  std::uint64_t bytes = 0;

  /// The surface to build into.
  Surface& next() {
    if (count == surfaces.size()) surfaces.emplace_back();
    return surfaces[count];
  }

  /// Counts that one in, unless it is empty.
  bool keep_next() {
    if (next().empty()) return false;
    hashes.push_back(hash(next()));
    bytes += next().bytes();
    ++count;
    return true;
  }
};

class Baker {
 public:
  Baker(const Snapshot& world, Executor& executor)
      : world_(world),
        executor_(executor),
        chunks_(chunks_of(world.recipe->region)),
        builders_(executor.workers()),
        seas_(executor.workers()),
        stacks_in_column_((chunks_.size().y + stack_height - 1) / stack_height) {
    const Recipe& recipe = *world.recipe;
    if (recipe.wall) wall_.emplace(recipe.region, recipe.mesher->traits().reach);
  }

  [[nodiscard]] std::uint64_t stack_count() const {
    return stacks_in_column_ * chunks_.size().x * chunks_.size().z;
  }

  /// Builds the stacks numbered `number_of(i)`, for each i below `count`.
  template <class NumberOf>
  std::span<Stack> build(std::size_t count, const NumberOf& number_of) {
    detail::Stopwatch watch;
    if (stacks_.size() < count) stacks_.resize(count);
    executor_.for_each(count, [&](std::size_t i, std::size_t worker) {
      build_stack(number_of(i), builders_[worker], seas_[worker], stacks_[i]);
    });
    elapsed_ += watch.lap();
    return std::span(stacks_).first(count);
  }

  void add_to_wall(std::span<const Surface> surfaces) {
    if (!wall_) return;
    detail::Stopwatch watch;
    for (const Surface& surface : surfaces) wall_->add(surface);
    wall_seconds_ += watch.lap();
  }

  /// The painted wall, once it has been given all the ground.
  std::vector<Surface> build_wall() {
    if (!wall_) return {};
    detail::Stopwatch watch;
    std::vector<Surface> surfaces = wall_->build(starts_in_rock(world_), executor_);
    wall_seconds_ += watch.lap();
    executor_.for_each(surfaces.size(), [&](std::size_t i, std::size_t worker) {
      builders_[worker].paint_wall(world_, surfaces[i]);
    });
    elapsed_ += watch.lap();
    return surfaces;
  }

  [[nodiscard]] StageSeconds seconds() const {
    StageSeconds sum;
    for (const ChunkBuilder& builder : builders_) {
      sum = {sum.sample + builder.seconds().sample, sum.mesh + builder.seconds().mesh,
             sum.finish + builder.seconds().finish};
    }
    const double share = elapsed_ / std::max(sum.sample + sum.mesh + sum.finish, 1e-9);
    return {sum.sample * share, sum.mesh * share, sum.finish * share + wall_seconds_};
  }

 private:
  void build_stack(std::uint64_t number, ChunkBuilder& builder, detail::SeaBuilder& sea,
                   Stack& stack) const {
    const std::uint64_t column = number / stacks_in_column_;
    ivec3 chunk =
        chunks_.min + ivec3(column % chunks_.size().x, number % stacks_in_column_ * stack_height,
                            column / chunks_.size().x);
    stack.count = stack.sampled = stack.with_ground = stack.bytes = 0;
    stack.hashes.clear();
    for (const int top = std::min(chunk.y + stack_height, chunks_.max.y); chunk.y < top;
         ++chunk.y) {
      stack.sampled += builder.build(world_, chunk, stack.next()) ? 1 : 0;
      stack.with_ground += stack.keep_next() ? 1 : 0;
      if (!world_.recipe->sea) continue;
      sea.build(world_, chunk, stack.next());
      stack.keep_next();
    }
  }

  const Snapshot& world_;
  Executor& executor_;
  Region chunks_;
  std::vector<ChunkBuilder> builders_;
  std::vector<detail::SeaBuilder> seas_;
  std::vector<Stack> stacks_;
  std::uint64_t stacks_in_column_;
  std::optional<Wall> wall_;
  /// While the builders were at work.
  double elapsed_ = 0.0;
  double wall_seconds_ = 0.0;
};

tl::unexpected<Error> too_large(std::string_view how_much, double bytes, std::uint64_t limit) {
  constexpr double mebibyte = 1 << 20;
  return fail({fmt::format("the region is too large for memory: its mesh takes {} {:.0f} MiB, and "
                           "the limit is {:.0f} MiB; use a smaller region or larger voxels",
                           how_much, bytes / mebibyte, static_cast<double>(limit) / mebibyte),
               Error::Kind::over_memory_limit});
}

/// Refuses a bake that stacks spread across its region show to be well past the limit.
Result<> probe_memory(Baker& baker, std::uint64_t limit) {
  const std::uint64_t stacks = baker.stack_count();
  if (stacks <= stacks_worth_probing) return {};
  // Steps of a large prime, so that the probes do not line up with rows or layers.
  const auto scattered = [stacks](std::size_t i) { return (i + 1) * 2654435761U % stacks; };
  double bytes = 0.0;
  double heaviest = 0.0;
  for (const Stack& stack : baker.build(probe_count, scattered)) {
    bytes += static_cast<double>(stack.bytes);
    heaviest = std::max(heaviest, static_cast<double>(stack.bytes));
  }
  // The heaviest is left out: one hit on a small feature says nothing about the rest.
  const double estimate = (bytes - heaviest) * static_cast<double>(stacks) / (probe_count - 1);
  if (estimate > 1.5 * static_cast<double>(limit)) return too_large("about", estimate, limit);
  return {};
}

/// Swaps each surface of the stacks with its place in `batch`.
void exchange_surfaces(std::span<Stack> stacks, std::vector<Surface>& batch) {
  std::size_t next = 0;
  for (Stack& stack : stacks) {
    batch.resize(std::max(batch.size(), next + stack.count));
    for (std::size_t i = 0; i < stack.count; ++i) std::swap(stack.surfaces[i], batch[next++]);
  }
  batch.resize(next);
}

void add_to_report(const Surface& surface, std::uint64_t surface_hash, BakeReport& report) {
  report.triangles += surface.triangle_count();
  report.hash = report.hash * 0x9E3779B97F4A7C15 + surface_hash;
}

void add_to_report(const Stack& stack, BakeReport& report) {
  report.sampled_chunks += stack.sampled;
  report.surface_chunks += stack.with_ground;
  for (std::size_t i = 0; i < stack.count; ++i) {
    add_to_report(stack.surfaces[i], stack.hashes[i], report);
  }
}

}  // namespace

Result<BakeReport> bake(const Snapshot& world, Executor& executor, const SurfaceSink& sink,
                        const BakeOptions& options) {
  const Recipe& recipe = *world.recipe;
  if (auto valid = validate(recipe); !valid) return fail(valid.error());
  const double chunks = chunks_of(recipe.region).volume();
  if (chunks > max_bake_chunks) {
    return fail(
        "the region is too large for memory: it has {:.0f} chunks, and the limit is {}; use a "
        "smaller region or larger voxels",
        chunks, max_bake_chunks);
  }
  // The wall is built whole, and its upright sides may have a face for every voxel.
  const dvec3 cells = recipe.region.size();
  const double wall_bytes =
      recipe.wall ? 2.0 * (cells.x + cells.z) * cells.y * wall_face_bytes : 0.0;
  if (wall_bytes > static_cast<double>(options.memory_limit)) {
    return too_large("up to", wall_bytes, options.memory_limit);
  }
  Baker baker(world, executor);
  if (auto fits = probe_memory(baker, options.memory_limit); !fits) return fail(fits.error());

  BakeReport report{.chunks = static_cast<std::uint64_t>(chunks)};
  std::uint64_t bytes = 0;
  std::vector<Surface> batch;
  const std::uint64_t total = baker.stack_count();
  for (std::uint64_t done = 0; done < total;) {
    const std::size_t count =
        std::min<std::uint64_t>(stacks_per_worker * executor.workers(), total - done);
    const std::span<Stack> stacks = baker.build(count, [done](std::size_t i) { return done + i; });
    done += count;
    for (const Stack& stack : stacks) {
      add_to_report(stack, report);
      bytes += stack.bytes;
    }
    if (bytes > options.memory_limit) {
      return too_large("over", static_cast<double>(bytes), options.memory_limit);
    }
    exchange_surfaces(stacks, batch);
    baker.add_to_wall(batch);
    Result<> going = batch.empty() ? Result<>{} : sink(batch);
    exchange_surfaces(stacks, batch);
    if (going && options.progress) {
      going = options.progress(static_cast<double>(done) / static_cast<double>(total));
    }
    if (!going) return fail(going.error());
  }
  batch = baker.build_wall();
  for (const Surface& surface : batch) add_to_report(surface, hash(surface), report);
  if (auto taken = batch.empty() ? Result<>{} : sink(batch); !taken) return fail(taken.error());
  report.seconds = baker.seconds();
  return report;
}

Result<std::vector<Surface>> bake(const Snapshot& world, Executor& executor,
                                  const BakeOptions& options) {
  std::vector<Surface> surfaces;
  const auto keep = [&surfaces](std::span<Surface> batch) -> Result<> {
    std::ranges::move(batch, std::back_inserter(surfaces));
    return {};
  };
  return bake(world, executor, keep, options).map([&](const BakeReport& /*report*/) {
    return std::move(surfaces);
  });
}

}  // namespace tilescape
