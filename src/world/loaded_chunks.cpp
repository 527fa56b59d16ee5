#include "loaded_chunks.hpp"

#include <algorithm>
#include <utility>

#include "tilescape/finish/wall.hpp"
#include "tilescape/world/thread_pool.hpp"

namespace tilescape::detail {
namespace {

/// Waking other threads costs more than updating the columns round one voxel does.
constexpr std::size_t most_inline_jobs = 4;
/// Chunks that are built between checks of the memory limit.
constexpr std::size_t batch_size = 512;
/// The most chunks of one column in one job.
constexpr std::size_t longest_job = 8;

/// The chunks that a load or an unload of `cells` is about.
Region chunks_asked(const Recipe& recipe, const Region& cells) {
  const Region within = intersect(cells, recipe.region);
  if (within.empty()) return {};
  return chunks_of(recipe.wall ? recipe.region : within);
}

}  // namespace

LoadedChunks::LoadedChunks(const Recipe& recipe, const WorldOptions& options)
    : executor_(options.executor),
      memory_limit_(options.memory_limit),
      ground_(recipe.grid, recipe.region) {}

Executor& LoadedChunks::executor_for(std::size_t jobs) {
  if (jobs > most_inline_jobs && !executor_) executor_ = make_thread_pool();
  Executor& executor = jobs > most_inline_jobs ? *executor_ : inline_executor_;
  workers_.resize(std::max(workers_.size(), executor.workers()));
  return executor;
}

Result<std::vector<ivec3>> LoadedChunks::missing_chunks(const Recipe& recipe,
                                                        const Region& cells) const {
  const Region chunks = chunks_asked(recipe, cells);
  if (chunks.volume() > max_load_chunks) {
    return fail({fmt::format("that is {:.0f} chunks, and the limit for one load is {}; load the "
                             "cells round the player",
                             chunks.volume(), max_load_chunks),
                 Error::Kind::over_memory_limit});
  }
  std::vector<ivec3> missing;
  for_each_cell(chunks, [&](ivec3 chunk) {
    if (!loaded_.contains(chunk)) missing.push_back(chunk);
  });
  std::ranges::sort(missing, ColumnOrder{});
  return missing;
}

std::vector<LoadedChunks::Built> LoadedChunks::build(const Snapshot& world,
                                                     std::span<const ivec3> chunks) {
  std::vector<std::size_t> starts;
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    if (i == 0 || chunks[i] != chunks[i - 1] + ivec3(0, 1, 0) || i == starts.back() + longest_job) {
      starts.push_back(i);
    }
  }
  starts.push_back(chunks.size());
  std::vector<Built> built(chunks.size());
  const Surface nothing;
  executor_for(starts.size() - 1).for_each(starts.size() - 1, [&](std::size_t job, std::size_t at) {
    auto& [builder, sea, surface] = workers_[at];
    for (std::size_t i = starts[job]; i < starts[job + 1]; ++i) {
      if (const auto stale = stale_.find(chunks[i]); stale != stale_.end()) {
        const std::shared_ptr<const Surface> old = ground_.surface(chunks[i], Part::ground);
        builder.update(world, chunks[i], old ? *old : nothing, stale->second, surface);
      } else {
        builder.build(world, chunks[i], surface);
      }
      built[i].chunk = chunks[i];
      if (surface.empty()) continue;
      // A copy takes no more memory than it needs.
      built[i].surface = std::make_shared<const Surface>(surface);
      built[i].piece = Ground::prepare(built[i].surface);
    }
  });
  return built;
}

Result<std::vector<LoadedChunks::Built>> LoadedChunks::build_within_limit(
    const Snapshot& world, std::span<const ivec3> chunks) {
  std::vector<Built> all;
  std::uint64_t bytes = 0;
  for (std::size_t first = 0; first < chunks.size(); first += batch_size) {
    for (Built& built :
         build(world, chunks.subspan(first, std::min(batch_size, chunks.size() - first)))) {
      if (!built.surface) continue;
      bytes += built.surface->bytes() + built.piece.bytes();
      all.push_back(std::move(built));
    }
    if (bytes > memory_limit_) {
      return fail({fmt::format("those chunks take over {} MiB, the limit for one load; load the "
                               "cells round the player",
                               memory_limit_ >> 20),
                   Error::Kind::over_memory_limit});
    }
  }
  return all;
}

std::shared_ptr<const Surface> LoadedChunks::surface(ivec3 chunk, Part part) const {
  if (part != Part::water) return ground_.surface(chunk, part);
  const auto found = water_.find(chunk);
  return found == water_.end() ? nullptr : found->second;
}

void LoadedChunks::publish(Built built) {
  const std::shared_ptr<const Surface> old = surface(built.chunk, built.part);
  if (old && built.surface ? *old == *built.surface : old == built.surface) return;
  changed_[static_cast<int>(built.part)].insert(built.chunk);
  if (built.part == Part::water) {
    water_.erase(built.chunk);
    if (built.surface) water_.emplace(built.chunk, std::move(built.surface));
  } else if (built.surface) {
    ground_.set(std::move(built.piece));
  } else {
    ground_.erase(built.chunk, built.part);
  }
}

void LoadedChunks::build_water(const Snapshot& world, std::span<const ivec3> chunks) {
  const std::optional layer = sea_layer(*world.recipe);
  std::vector<Built> built;
  for (const ivec3 chunk : chunks) {
    if (layer && chunk.y == *layer >> chunk_shift) built.push_back({chunk, Part::water});
  }
  executor_for(built.size()).for_each(built.size(), [&](std::size_t i, std::size_t at) {
    Worker& worker = workers_[at];
    worker.sea.build(world, built[i].chunk, worker.surface);
    if (!worker.surface.empty()) built[i].surface = std::make_shared<const Surface>(worker.surface);
  });
  for (Built& one : built) publish(std::move(one));
}

void LoadedChunks::add(const Snapshot& world, std::span<const ivec3> chunks,
                       std::vector<Built> built) {
  for (Built& one : built) publish(std::move(one));
  for (const ivec3 chunk : chunks) {
    loaded_.insert(loaded_.end(), chunk);
    ground_.set_loaded(chunk, true);
  }
  build_water(world, chunks);
  if (world.recipe->wall && !chunks.empty()) build_wall(world);
}

Result<> LoadedChunks::load(const Snapshot& world, const Region& cells) {
  const auto chunks = missing_chunks(*world.recipe, cells);
  if (!chunks) return fail(chunks.error());
  auto built = build_within_limit(world, *chunks);
  if (!built) return fail(built.error());
  add(world, *chunks, std::move(*built));
  return {};
}

void LoadedChunks::unload(const Recipe& recipe, const Region& cells) {
  const Region chunks = chunks_asked(recipe, cells);
  if (chunks.empty()) return;
  std::erase_if(loaded_, [&](ivec3 chunk) {
    if (!chunks.contains(chunk)) return false;
    publish({chunk, Part::ground});
    publish({chunk, Part::water});
    ground_.set_loaded(chunk, false);
    return true;
  });
  for (const auto& entry : std::exchange(wall_hashes_, {})) {
    publish({entry.first, Part::wall});
  }
}

Result<> LoadedChunks::restart(const Recipe& old, const Snapshot& world) {
  const Recipe& recipe = *world.recipe;
  LoadedChunks fresh(recipe, {.executor = executor_, .memory_limit = memory_limit_});
  const bool whole = static_cast<double>(loaded_.size()) == chunks_of(old.region).volume();
  if (whole || (recipe.wall && !loaded_.empty())) {
    if (auto done = fresh.load(world, everywhere); !done) return done;
  } else {
    std::vector<ivec3> chunks(loaded_.begin(), loaded_.end());
    std::erase_if(chunks, [&](ivec3 chunk) { return !chunks_of(recipe.region).contains(chunk); });
    auto built = fresh.build_within_limit(world, chunks);
    if (!built) return fail(built.error());
    fresh.add(world, chunks, std::move(*built));
  }
  unload(old, everywhere);
  for (std::size_t part = 0; part < changed_.size(); ++part) {
    fresh.changed_[part].merge(changed_[part]);
  }
  *this = std::move(fresh);
  return {};
}

void LoadedChunks::touch(const Recipe& recipe, std::span<const CellValue<CellEdit>> edits) {
  if (loaded_.empty()) return;
  const Halo halo = recipe.mesher->traits().sampling.halo;
  // The cells whose halos hold a cell lie as far the other way.
  const Halo readers{halo.above, halo.below};
  const Region inner = Halo{-1, -1}.around(recipe.region);
  Region noted_water;
  for (const auto& edit : edits) {
    if (const Region wet = sea_affected_by(recipe, edit.cell);
        !wet.empty() && std::exchange(noted_water, chunks_of(wet)) != chunks_of(wet)) {
      for_each_cell(noted_water, [&](ivec3 chunk) {
        if (loaded_.contains(chunk)) stale_water_.insert(chunk);
      });
    }
    const Region cells = intersect(readers.around({edit.cell, edit.cell + 1}), recipe.region);
    if (cells.empty()) continue;
    wall_is_stale_ |= recipe.wall && intersect(cells, inner) != cells;
    for_each_cell(chunks_of(cells), [&](ivec3 chunk) {
      if (!loaded_.contains(chunk)) return;
      Region& box = stale_.try_emplace(chunk, cells).first->second;
      box = {glm::min(box.min, cells.min), glm::max(box.max, cells.max)};
    });
  }
}

void LoadedChunks::refresh(const Snapshot& world) {
  std::vector<ivec3> chunks;
  chunks.reserve(stale_.size());
  for (const auto& entry : stale_) chunks.push_back(entry.first);
  for (Built& built : build(world, chunks)) {
    publish(std::move(built));
  }
  if (std::exchange(wall_is_stale_, false)) build_wall(world);
  stale_.clear();
  build_water(world, std::vector(stale_water_.begin(), stale_water_.end()));
  stale_water_.clear();
}

void LoadedChunks::build_wall(const Snapshot& world) {
  const Recipe& recipe = *world.recipe;
  Wall wall(recipe.region, recipe.mesher->traits().reach);
  for (const auto& surface : ground_.surfaces()) {
    if (surface->part == Part::ground) wall.add(*surface);
  }
  std::vector<Surface> surfaces = wall.build(starts_in_rock(world), executor_for(loaded_.size()));

  // Only what has a new shape, or is near an edit, is painted and indexed again.
  auto old_hashes = std::exchange(wall_hashes_, {});
  std::erase_if(surfaces, [&](const Surface& surface) {
    const ivec3 chunk = chunk_of(surface.origin);
    const std::uint64_t shape = wall_hashes_[chunk] = hash(surface);
    const auto old = old_hashes.extract(chunk);
    return old && old.mapped() == shape && loaded_.contains(chunk) && !stale_.contains(chunk);
  });
  std::vector<Built> built(surfaces.size());
  executor_for(built.size()).for_each(built.size(), [&](std::size_t i, std::size_t at) {
    workers_[at].builder.paint_wall(world, surfaces[i]);
    const auto surface = std::make_shared<const Surface>(std::move(surfaces[i]));
    built[i] = {chunk_of(surface->origin), Part::wall, surface, Ground::prepare(surface)};
  });
  for (Built& one : built) publish(std::move(one));
  for (const auto& gone : old_hashes) publish({gone.first, Part::wall});
}

std::vector<ChunkChange> LoadedChunks::take_changes() {
  std::vector<ChunkChange> changes;
  for (const Part part : {Part::ground, Part::wall, Part::water}) {
    for (const ivec3 chunk : std::exchange(changed_[static_cast<int>(part)], {})) {
      changes.push_back({chunk, part, surface(chunk, part)});
    }
  }
  return changes;
}

}  // namespace tilescape::detail
