#include "chunk_map.hpp"

namespace tilescape::detail {
namespace {

/// Where the near faces of a box of chunks can be.
Box reach_of(const Region& chunks) {
  return {dvec3(chunks.min) * double{chunk_size} + near_low,
          dvec3(chunks.max - 1) * double{chunk_size} + near_high};
}

/// The box of those `chunks` whose near faces a stretch of `path` can touch. It is never empty.
Region chunks_along(const Path& path, const Stretch& stretch, const Region& chunks) {
  Region touched;
  const auto set_range = [&](int axis) {
    const double a = stretch.from * path.step[axis];
    const double b = stretch.to * path.step[axis];
    const int first = chunks.min[axis];
    const double last = chunks.max[axis] - 1 - first;
    const auto chunk_at = [&](double offset) {
      const double place = (path.start[axis] + offset) / chunk_size - first;
      return first + static_cast<int>(std::min(std::max(place, 0.0), last));
    };
    touched.min[axis] = chunk_at(std::min(a, b) - path.half[axis] - (near_high - chunk_size));
    touched.max[axis] = chunk_at(std::max(a, b) + path.half[axis] - near_low) + 1;
  };
  set_range(0);
  set_range(1);
  set_range(2);
  return touched;
}

/// Goes through those `chunks` that `path` can touch, in slabs across the axis that it moves
/// fastest on; a short path is one slab. `visit(slab, box of all that are left)` returns whether to
/// go on, and may shorten the path.
template <class Visit>
void walk(const Path& path, const Region& chunks, const Visit& visit) {
  if (path.length <= 0.5 * chunk_size) {
    const Region all = chunks_along(path, {0.0, path.length}, chunks);
    visit(all, all);
    return;
  }
  const Stretch whole = path.within(reach_of(chunks));
  if (whole.empty()) return;
  const int axis = longest_axis(path.step);
  const bool forward = path.step[axis] > 0.0;
  Region left = chunks_along(path, whole, chunks);
  while (left.min[axis] < left.max[axis]) {
    const int at = forward ? left.min[axis] : left.max[axis] - 1;
    const double origin = static_cast<double>(at) * chunk_size;
    const Stretch across = path.between(axis, origin + near_low, origin + near_high);
    if (across.from > path.length) return;
    const Stretch stretch{std::max(across.from, whole.from),
                          std::min(std::min(across.to, whole.to), path.length)};
    Region slab = chunks_along(path, stretch, chunks);
    slab.min[axis] = at;
    slab.max[axis] = at + 1;
    if (!visit(slab, left)) return;
    if (forward) {
      ++left.min[axis];
    } else {
      --left.max[axis];
    }
  }
}

void search_table(const IndexedSurface& indexed, const FaceTable& table, Probe& probe) {
  if (table.groups == 0) return;
  const Stretch stretch = probe.path.within(table.bounds);
  if (!stretch.empty()) scan(indexed, table, stretch.from, probe);
}

FaceRef first_face(const IndexedSurface* indexed) {
  return indexed->ref(0);
}

}  // namespace

void ChunkMap::set(std::shared_ptr<const IndexedSurface> indexed) {
  const FaceRef ref = indexed->ref(0);
  erase(ref.chunk, ref.part);
  if (occupied_.empty()) extent_ = {ref.chunk, ref.chunk};
  extent_ = {glm::min(extent_.min, ref.chunk), glm::max(extent_.max, ref.chunk + 1)};
  occupied_.insert(ref.chunk);
  if (indexed->wide_faces.groups != 0) {
    const Box& bounds = indexed->wide_faces.bounds;
    WideLayer& layer = wide_.try_emplace(ref.chunk.y, WideLayer{bounds}).first->second;
    layer.bounds = {glm::min(layer.bounds.min, bounds.min), glm::max(layer.bounds.max, bounds.max)};
    layer.surfaces.insert(std::ranges::lower_bound(layer.surfaces, ref, {}, first_face),
                          indexed.get());
  }
  parts_[ref.chunk][static_cast<int>(ref.part)] = std::move(indexed);
}

void ChunkMap::erase(ivec3 chunk, Part part) {
  const IndexedSurface* const indexed = find(chunk, part);
  if (indexed == nullptr) return;
  if (indexed->wide_faces.groups != 0) {
    std::erase(wide_[chunk.y].surfaces, indexed);
    if (wide_[chunk.y].surfaces.empty()) wide_.erase(chunk.y);
  }
  Parts& parts = parts_[chunk];
  parts[static_cast<int>(part)].reset();
  if (parts != Parts{}) return;
  parts_.erase(chunk);
  occupied_.erase(chunk);
}

void ChunkMap::set_loaded(ivec3 chunk, bool loaded) {
  if (region_.empty() || !chunks_of(region_).contains(chunk)) return;
  if (loaded == all_loaded_) {
    exceptions_.erase(chunk);
  } else {
    exceptions_.insert(chunk);
  }
}

bool ChunkMap::is_loaded(ivec3 chunk) const {
  return !region_.empty() && chunks_of(region_).contains(chunk) &&
         all_loaded_ != exceptions_.contains(chunk);
}

bool ChunkMap::has_data(const Path& path) const {
  if (region_.empty()) return false;
  if (path.within({dvec3(region_.min) - 0.5, dvec3(region_.max) - 0.5}).empty()) return false;
  const auto touches = [&](ivec3 chunk) {
    return !path.within(reach_of({chunk, chunk + 1})).empty();
  };
  if (all_loaded_) return std::none_of(exceptions_.begin(), exceptions_.end(), touches);

  bool loaded = true;
  walk(path, chunks_of(region_), [&](const Region& slab, const Region& /*left*/) {
    for (int y = slab.min.y; loaded && y < slab.max.y; ++y) {
      for (int z = slab.min.z; loaded && z < slab.max.z; ++z) {
        for (int x = slab.min.x; loaded && x < slab.max.x; ++x) {
          loaded = exceptions_.contains({x, y, z}) || !touches({x, y, z});
        }
      }
    }
    return loaded;
  });
  return loaded;
}

void ChunkMap::search_chunk(ivec3 chunk, Probe& probe) const {
  const auto found = parts_.find(chunk);
  if (found == parts_.end()) return;
  for (const auto& indexed : found->second) {
    if (indexed) search_table(*indexed, indexed->near_faces, probe);
  }
}

void ChunkMap::search_near(Probe& probe) const {
  // Past this many look-ups, the rest of the way is mostly empty, and a list is quicker.
  auto budget = static_cast<double>(2 * occupied_.size() + 64);
  walk(probe.path, extent_, [&](const Region& slab, const Region& left) {
    budget -= slab.volume();
    if (budget >= 0.0) {
      for_each_cell(slab, [&](ivec3 chunk) { search_chunk(chunk, probe); });
      return true;
    }
    for (const ivec3 chunk : occupied_) {
      if (left.contains(chunk)) search_chunk(chunk, probe);
    }
    return false;
  });
}

void ChunkMap::search(Probe& probe) const {
  if (occupied_.empty()) return;
  search_near(probe);
  for (const auto& [y, layer] : wide_) {
    if (probe.path.within(layer.bounds).empty()) continue;
    for (const IndexedSurface* indexed : layer.surfaces) {
      search_table(*indexed, indexed->wide_faces, probe);
    }
  }
}

}  // namespace tilescape::detail
