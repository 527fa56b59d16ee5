#include "chunk_map.hpp"

namespace tilescape::detail {
namespace {

/// Where the near faces of a box of chunks can be.
Box reach_of(const Region& chunks) {
  return {dvec3(chunks.min) * double{chunk_size} + near_low,
          dvec3(chunks.max - 1) * double{chunk_size} + near_high};
}

/// The chunks in a box whose near faces a path can touch, one slab after another along the axis
/// that it moves fastest on. One that does not move goes up by layers.
class SlabWalk {
 public:
  SlabWalk(const Path& path, const Region& chunks)
      : path_(path), chunks_(chunks), whole_(path.within(reach_of(chunks))) {
    const dvec3 speed = glm::abs(path.step);
    axis_ = speed.y >= std::max(speed.x, speed.z) ? 1 : speed.x >= speed.z ? 0 : 2;
    forward_ = path.step[axis_] > 0.0 ? 1 : -1;
    if (whole_.empty()) return;
    const auto [low, high] = range(axis_, whole_);
    at_ = (forward_ > 0 ? low : high) - forward_;
    left_ = high - low + 1;
  }

  /// Moves to the next slab, unless the path, as long as it now is, ends before one.
  bool next() {
    if (left_-- <= 0) return false;
    at_ += forward_;
    const double origin = static_cast<double>(at_) * chunk_size;
    Stretch stretch = path_.between(axis_, origin + near_low, origin + near_high);
    if (stretch.from > path_.length) return false;
    stretch = {std::max(stretch.from, whole_.from),
               std::min(std::min(stretch.to, whole_.to), path_.length)};
    for (int axis = 0; axis < 3; ++axis) {
      const auto [low, high] = axis == axis_ ? std::pair(at_, at_) : range(axis, stretch);
      slab_.min[axis] = low;
      slab_.max[axis] = high + 1;
    }
    return true;
  }

  [[nodiscard]] const Region& slab() const { return slab_; }
  /// Whether a chunk is in an earlier slab than this one.
  [[nodiscard]] bool passed(ivec3 chunk) const { return (chunk[axis_] - at_) * forward_ < 0; }

 private:
  /// The first and last chunk on an axis.
  [[nodiscard]] std::pair<int, int> range(int axis, const Stretch& stretch) const {
    const double a = stretch.from * path_.step[axis];
    const double b = stretch.to * path_.step[axis];
    const int first = chunks_.min[axis];
    const double last = chunks_.max[axis] - 1 - first;
    const auto chunk_at = [&](double offset) {
      const double place = (path_.start[axis] + offset) / chunk_size - first;
      return first + static_cast<int>(std::min(std::max(place, 0.0), last));
    };
    return {chunk_at(std::min(a, b) - path_.half[axis] - (near_high - chunk_size)),
            chunk_at(std::max(a, b) + path_.half[axis] - near_low)};
  }

  const Path& path_;
  Region chunks_;
  Stretch whole_;
  int axis_;
  int forward_;
  int at_ = 0;
  int left_ = 0;
  Region slab_;
};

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

  for (SlabWalk walk(path, chunks_of(region_)); walk.next();) {
    const Region& slab = walk.slab();
    for (int y = slab.min.y; y < slab.max.y; ++y) {
      for (int z = slab.min.z; z < slab.max.z; ++z) {
        for (int x = slab.min.x; x < slab.max.x; ++x) {
          if (!exceptions_.contains({x, y, z}) && touches({x, y, z})) return false;
        }
      }
    }
  }
  return true;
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
  for (SlabWalk walk(probe.path, extent_); walk.next();) {
    budget -= walk.slab().volume();
    if (budget < 0.0) {
      for (const ivec3 chunk : occupied_) {
        if (!walk.passed(chunk)) search_chunk(chunk, probe);
      }
      return;
    }
    for_each_cell(walk.slab(), [&](ivec3 chunk) { search_chunk(chunk, probe); });
  }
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
