// A counting sort of a surface's faces, with their bounds rounded outwards to bytes.

#include "indexed_surface.hpp"

#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "indexed_surface.cpp"
#include <hwy/foreach_target.h>

#include "tilescape/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {
namespace {

using detail::brick_count;
using detail::FaceTable;

/// Enough for the widest vector.
constexpr std::size_t padding = 16;

/// A point as three bytes, and a fourth that means nothing.
using PointTag = hn::FixedTag<std::uint8_t, 4>;
using Point = hn::Vec<PointTag>;

HWY_INLINE Point load_point(const void* from) {
  return hn::LoadU(PointTag{}, static_cast<const std::uint8_t*>(from));
}
HWY_INLINE std::uint32_t word_of(Point point) {
  return hn::GetLane(hn::BitCast(hn::Repartition<std::uint32_t, PointTag>{}, point));
}

/// Three bytes for each vertex, clamped.
Buffer<std::uint8_t> vertex_bytes(const Surface& surface, vec3 zero, vec3 scale) {
  // A vector may start on any axis, so it reads these from that place on.
  float zeros[lanes + 2];
  float scales[lanes + 2];
  for (std::size_t i = 0; i < lanes + 2; ++i) {
    zeros[i] = zero[static_cast<int>(i % 3)];
    scales[i] = scale[static_cast<int>(i % 3)];
  }
  const std::size_t count = 3 * surface.positions.size();
  Buffer<std::uint8_t> bytes(count + padding + 1);
  std::fill_n(bytes.data() + count, padding + 1, std::uint8_t{0});
  const auto convert = [&](const float* from, std::size_t i) HWY_ATTR {
    const Floats scaled = (load(from) - load(zeros + i % 3)) * load(scales + i % 3);
    const hn::Rebind<std::uint8_t, IntTag> byte_tag;
    hn::StoreU(hn::DemoteTo(byte_tag, hn::ConvertTo(IntTag{}, clamp(scaled, 0.0F, 255.0F))),
               byte_tag, bytes.data() + i);
  };
  const auto* const floats = reinterpret_cast<const float*>(surface.positions.data());
  std::size_t i = 0;
  for (; i + lanes <= count; i += lanes) convert(floats + i, i);
  if (i < count) convert(PaddedTail<float>(floats + i, count - i).values, i);
  return bytes;
}

struct Entry {
  std::uint32_t low;
  std::uint32_t high;
  std::uint32_t face;
  std::uint32_t brick;
};

using BrickCounts = std::array<std::uint32_t, brick_count>;

/// Takes the solid faces whose bytes are all from `least` to `most` out of `faces`.
Buffer<Entry> take_faces(const Surface& surface, const std::uint8_t* vertices, std::uint8_t least,
                         std::uint8_t most, Buffer<std::uint32_t>& faces, BrickCounts& counts) {
  Buffer<Entry> entries(faces.size());
  Entry* entry = entries.data();
  std::uint32_t* left = faces.data();
  const Face* const all = surface.faces.data();
  const std::uint32_t* const indices = surface.indices.data();
  for (const std::uint32_t index : faces) {
    const Face& face = all[index];
    if (face.role == Role::water) continue;
    const std::uint32_t* const fan = indices + face.first_index;
    Point low = load_point(vertices + 3 * fan[0]);
    Point high = low;
    const auto include = [&](unsigned place) HWY_ATTR {
      const Point point = load_point(vertices + 3 * fan[place]);
      low = hn::Min(low, point);
      high = hn::Max(high, point);
    };
    const unsigned last = 3 * face.corners - 7;
    include(1);
    include(2);
    include(last);
    for (unsigned place = 5; place < last; place += 3) include(place);
    const Point outside = hn::SaturatedSub(hn::Set(PointTag{}, least), low) |
                          hn::SaturatedSub(high, hn::Set(PointTag{}, most));
    if ((word_of(outside) & 0xFFFFFF) != 0) [[unlikely]] {
      *left++ = index;
      continue;
    }
    const auto brick = static_cast<std::uint32_t>(detail::brick_of(face.owner));
    ++counts[brick];
    *entry++ = {word_of(low), word_of(high), index, brick};
  }
  faces.resize(left - faces.data());
  entries.resize(entry - entries.data());
  return entries;
}

/// Makes room for the groups and the faces, and turns `counts` into each brick's first place.
void lay_out(BrickCounts& counts, std::size_t faces, FaceTable& table) {
  const std::size_t groups = brick_count - std::ranges::count(counts, 0U);
  table.words.resize(3 * groups + 1 + 3 * faces + padding);
  std::uint32_t* next = table.words.data();
  const auto take = [&](std::size_t count) { return std::exchange(next, next + count); };
  table.group_boxes = {take(groups), take(groups)};
  table.first = take(groups + 1);
  table.face_boxes = {take(faces), take(faces)};
  table.faces = take(faces);
  std::fill_n(next, padding, 0U);

  std::uint32_t place = 0;
  for (int brick = 0; brick < brick_count; ++brick) {
    table.first[table.groups] = place;
    table.groups += counts[brick] != 0 ? 1 : 0;
    table.groups_before[brick + 1] = static_cast<std::uint16_t>(table.groups);
    place += std::exchange(counts[brick], place);
  }
  table.first[groups] = place;
}

/// The box round those from `first` up to `end`, as its two words.
HWY_INLINE std::pair<std::uint32_t, std::uint32_t> enclose(const detail::ByteBoxes& boxes,
                                                           std::uint32_t first, std::uint32_t end) {
  Point low = load_point(boxes.low + first);
  Point high = load_point(boxes.high + first);
  for (std::uint32_t i = first + 1; i < end; ++i) {
    low = hn::Min(low, load_point(boxes.low + i));
    high = hn::Max(high, load_point(boxes.high + i));
  }
  return {word_of(low), word_of(high)};
}

/// Moves the faces that `take_faces` takes into `table`. `zero` is from the surface's origin.
void tabulate(const Surface& surface, vec3 zero, vec3 scale, std::uint8_t least, std::uint8_t most,
              Buffer<std::uint32_t>& faces, FaceTable& table) {
  BrickCounts places{};
  const Buffer<Entry> entries =
      take_faces(surface, vertex_bytes(surface, zero, scale).data(), least, most, faces, places);
  if (entries.empty()) return;
  lay_out(places, entries.size(), table);
  for (const Entry& entry : entries) {
    const std::uint32_t place = places[entry.brick]++;
    table.face_boxes.low[place] = entry.low;
    table.face_boxes.high[place] = entry.high;
    table.faces[place] = entry.face;
  }
  for (std::uint32_t group = 0; group < table.groups; ++group) {
    std::tie(table.group_boxes.low[group], table.group_boxes.high[group]) =
        enclose(table.face_boxes, table.first[group], table.first[group + 1]);
  }
  table.zero = dvec3(surface.origin) + dvec3(zero);
  table.scale = scale;
  const auto point = [&](std::uint32_t word, double more) {
    const dvec3 bytes(word & 0xFF, word >> 8 & 0xFF, word >> 16 & 0xFF);
    return table.zero + (bytes + more) / table.scale;
  };
  const auto [low, high] = enclose(table.group_boxes, 0, table.groups);
  table.bounds = {point(low, 0.0), point(high, 1.0)};
}

}  // namespace
}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescape {
namespace {

HWY_EXPORT(tabulate);

}  // namespace

detail::IndexedSurface::IndexedSurface(std::shared_ptr<const Surface> shared)
    : surface(std::move(shared)) {
  Buffer<std::uint32_t> faces(surface->faces.size());
  std::iota(faces.begin(), faces.end(), 0U);

  constexpr float zero = -2.0F;
  constexpr float scale = 7.0F;
  constexpr auto least = static_cast<std::uint8_t>((near_low - zero) * scale);
  constexpr auto most = static_cast<std::uint8_t>((near_high - zero) * scale - 1);
  const auto fill = HWY_DYNAMIC_DISPATCH(tabulate);
  fill(*surface, vec3(zero), vec3(scale), least, most, faces, near_faces);
  if (faces.empty()) return;

  vec3 low = surface->positions.front();
  vec3 high = low;
  for (const vec3 position : surface->positions) {
    low = glm::min(low, position);
    high = glm::max(high, position);
  }
  fill(*surface, low, 255.0F / (high - low + 1.0F), 0, 255, faces, wide_faces);
}

}  // namespace tilescape
#endif
