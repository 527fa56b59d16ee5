#include "tilescape/surface/splice.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>

namespace tilescape {
namespace {

/// A face's owner as y, z and x, six bits each, above its number. Sorting these is stable.
using Key = std::uint64_t;

constexpr std::uint32_t unused = 0xFFFF'FFFF;

/// The keys of the faces whose owners are in `box`, or else of the others, in order.
std::span<Key> sorted_keys(const Surface& surface, const Region& box, bool inside,
                           Scratch::Frame& frame) {
  auto keys = frame.take<Key>(surface.faces.size());
  const glm::uvec3 first = box.min;
  const glm::uvec3 size = box.size();
  std::size_t count = 0;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto& owner = surface.faces[i].owner;
    const unsigned x = static_cast<std::uint8_t>(owner.x);
    const unsigned y = static_cast<std::uint8_t>(owner.y);
    const unsigned z = static_cast<std::uint8_t>(owner.z);
    keys[count] = Key{y << 12 | z << 6 | x} << 32 | i;
    count += (x - first.x < size.x && y - first.y < size.y && z - first.z < size.z) == inside;
  }
  keys = keys.first(count);
  if (std::ranges::is_sorted(keys)) return keys;

  auto spare = frame.take<Key>(count);
  for (const int shift : {32, 41}) {
    std::array<std::uint32_t, 513> starts{};
    for (const Key key : keys) ++starts[(key >> shift & 511) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const Key key : keys) spare[starts[key >> shift & 511]++] = key;
    std::swap(keys, spare);
  }
  return keys;
}

/// For each vertex of `patch`: the equal one of `base`, or else its own number after all of those.
void match_vertices(const Surface& base, const Surface& patch, const Region& box, bool weld,
                    std::span<std::uint32_t> matches, Scratch::Frame& frame) {
  std::iota(matches.begin(), matches.end(), static_cast<std::uint32_t>(base.positions.size()));
  if (!weld || base.empty()) return;
  const auto table = frame.take<std::uint32_t>(std::bit_ceil(4 * matches.size() + 1));
  std::ranges::fill(table, unused);
  const auto slot_of = [mask = table.size() - 1](vec3 position) -> std::size_t {
    const glm::uvec3 steps = ivec3(position / position_step);
    return (steps.x * 0x9E3779B1U + steps.y * 0x85EBCA6BU + steps.z * 0xC2B2AE35U) >> 14 & mask;
  };
  const auto next = [&](std::size_t slot) { return (slot + 1) & (table.size() - 1); };
  for (std::uint32_t vertex = 0; vertex < matches.size(); ++vertex) {
    std::size_t slot = slot_of(patch.positions[vertex]);
    while (table[slot] != unused) slot = next(slot);
    table[slot] = vertex;
  }
  // No corner is more than a cell from its owner.
  const vec3 middle = vec3(box.min + box.max - 1) * 0.5F;
  const vec3 reach = vec3(box.size()) * 0.5F + 0.5F;
  for (std::uint32_t vertex = 0; vertex < base.positions.size(); ++vertex) {
    const vec3 position = base.positions[vertex];
    const vec3 excess = glm::abs(position - middle) - reach;
    if (std::max({excess.x, excess.y, excess.z}) > 0.0F) continue;
    for (std::size_t slot = slot_of(position); table[slot] != unused; slot = next(slot)) {
      const std::uint32_t other = table[slot];
      if (patch.positions[other] == position && patch.normals[other] == base.normals[vertex]) {
        matches[other] = vertex;
      }
    }
  }
}

/// Appends faces, and numbers their vertices as they come. Those of both sources are in one range.
class FaceCopier {
 public:
  FaceCopier(std::size_t vertices, Surface& out, Scratch::Frame& frame)
      : numbers_(frame.take<std::uint32_t>(vertices)),
        sources_(frame.take<std::uint32_t>(vertices + 1)),
        faces_(out.faces.data()),
        indices_(out.indices.data()) {
    std::ranges::fill(numbers_, unused);
  }

  template <class SourceOf>
  void copy(const Surface& from, std::span<const Key> keys, const SourceOf& source_of) {
    std::uint32_t count = vertex_count_;
    std::uint32_t at = index_count_;
    const auto number = [&](std::uint32_t vertex) {
      const std::uint32_t source = source_of(vertex);
      const std::uint32_t given = std::min(numbers_[source], count);
      numbers_[source] = given;
      sources_[count] = source;
      count += given == count ? 1 : 0;
      return given;
    };
    for (const Key key : keys) {
      const Face& face = from.faces[static_cast<std::uint32_t>(key)];
      const std::uint32_t* old = &from.indices[face.first_index];
      const unsigned corners = face.corners;
      std::memcpy(faces_, &face, sizeof(Face));
      faces_++->first_index = at;
      const std::uint32_t hub = number(old[0]);
      std::uint32_t last = number(old[1]);
      for (unsigned corner = 2; corner < corners; ++corner, old += 3, at += 3) {
        indices_[at] = hub;
        indices_[at + 1] = last;
        indices_[at + 2] = last = number(old[2]);
      }
    }
    vertex_count_ = count;
    index_count_ = at;
  }

  [[nodiscard]] std::span<const std::uint32_t> sources() const {
    return sources_.first(vertex_count_);
  }
  [[nodiscard]] std::size_t index_count() const { return index_count_; }

 private:
  std::span<std::uint32_t> numbers_;
  std::span<std::uint32_t> sources_;
  Face* faces_;
  std::uint32_t* indices_;
  std::uint32_t vertex_count_ = 0;
  std::uint32_t index_count_ = 0;
};

}  // namespace

void splice(const Surface& base, const Surface& patch, const Region& box, bool weld, Surface& out,
            Scratch& scratch) {
  Scratch::Frame frame(scratch);
  std::span<const Key> kept = sorted_keys(base, box, false, frame);
  const std::span<const Key> added = sorted_keys(patch, box, true, frame);
  const auto matches = frame.take<std::uint32_t>(patch.positions.size());
  match_vertices(base, patch, box, weld, matches, frame);

  out.reset(patch.origin, patch.empty() ? base.shading : patch.shading);
  out.faces.resize(kept.size() + added.size());
  out.indices.resize(base.indices.size() + patch.indices.size());
  const std::size_t base_vertices = base.positions.size();
  FaceCopier copier(base_vertices + matches.size(), out, frame);
  const auto copy_kept_before = [&](Key key) {
    const auto count = static_cast<std::size_t>(std::ranges::lower_bound(kept, key) - kept.begin());
    copier.copy(base, kept.first(count), [](std::uint32_t vertex) { return vertex; });
    kept = kept.subspan(count);
  };
  for (const Key& key : added) {
    if (!kept.empty() && kept.front() < key) copy_kept_before(key);
    copier.copy(patch, {&key, 1}, [&](std::uint32_t vertex) { return matches[vertex]; });
  }
  copy_kept_before(~Key{0});
  out.indices.resize(copier.index_count());

  const std::span<const std::uint32_t> sources = copier.sources();
  out.positions.resize(sources.size());
  out.normals.resize(sources.size());
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const bool is_new = sources[i] >= base_vertices;
    const Surface& from = is_new ? patch : base;
    const std::size_t vertex = sources[i] - (is_new ? base_vertices : 0);
    out.positions[i] = from.positions[vertex];
    out.normals[i] = from.normals[vertex];
  }
}

}  // namespace tilescape
