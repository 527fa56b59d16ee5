// The slab test (Kay and Kajiya, 1986) of one path against a vector of boxes at a time.

#include "scan.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scan.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "tilescape/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {
namespace {

/// Testing this many boxes before looking at any answer spares most mispredicted branches.
constexpr std::uint32_t batch = 64;

template <class Visit>
HWY_INLINE void for_each_bit(std::uint64_t bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

/// Most of a query's time goes in waiting for memory, so it asks early for what it will read.
HWY_INLINE void prefetch_all(const std::uint32_t* words, std::uint32_t count) {
  constexpr std::uint32_t words_a_line = 16;
  for (std::uint32_t i = 0; i < count; i += words_a_line) hwy::Prefetch(words + i);
  hwy::Prefetch(words + count);
}

/// A path in a table's bytes, measured from where it reaches the table, so that floats will do.
class Slabs {
 public:
  HWY_INLINE Slabs(const detail::FaceTable& table, const detail::Path& path, double from) {
    std::int32_t backwards = 0;
    HWY_UNROLL(3)
    for (int axis = 0; axis < 3; ++axis) {
      // Each byte stays where it is in its word, and these are scaled to match.
      const auto worth = static_cast<double>(1 << (8 * axis));
      const double scale = table.scale[axis] * worth;
      const double centre = (path.start[axis] - table.zero[axis] + from * path.step[axis]) * scale;
      const double half = path.half[axis] * scale + worth * (0.5 + 0x1p-9);
      const double ahead = std::copysign(half, path.step[axis]);
      lead_[axis] = splat(static_cast<float>(centre - 0.5 * worth + ahead));
      tail_[axis] = splat(static_cast<float>(centre - 0.5 * worth - ahead));
      per_step_[axis] = splat(static_cast<float>(path.per_step[axis] / scale));
      backwards |= path.step[axis] < 0.0 ? 0xFF << (8 * axis) : 0;
    }
    backwards_ = splat(backwards);
  }

  /// For a batch of boxes from `first`, short of `end`: a bit for each that it touches within
  /// `length`, and where it first does.
  HWY_INLINE std::uint64_t touch(const detail::ByteBoxes& boxes, std::uint32_t first,
                                 std::uint32_t end, float length, float* entries) const {
    const std::uint32_t count = std::min(end - first, batch);
    std::uint64_t touched = 0;
    for (std::uint32_t i = 0; i < count; i += lanes) {
      touched |= std::uint64_t{touch_vector(boxes, first + i, length, entries + i)} << i;
    }
    return touched & ~std::uint64_t{0} >> (batch - count);
  }

 private:
  HWY_INLINE unsigned touch_vector(const detail::ByteBoxes& boxes, std::size_t first, float length,
                                   float* entries) const {
    const Ints low = load(reinterpret_cast<const std::int32_t*>(boxes.low + first));
    const Ints high = load(reinterpret_cast<const std::int32_t*>(boxes.high + first));
    const Ints swap = (low ^ high) & backwards_;
    Floats entry = splat(0.0F);
    Floats exit = splat(length);
    HWY_UNROLL(3)
    for (int axis = 0; axis < 3; ++axis) {
      const Ints byte = splat(0xFF << (8 * axis));
      entry = hn::Max(entry, (to_floats((low ^ swap) & byte) - lead_[axis]) * per_step_[axis]);
      exit = hn::Min(exit, (to_floats((high ^ swap) & byte) - tail_[axis]) * per_step_[axis]);
    }
    store(entry, entries);
    return mask_bits(entry <= exit);
  }

  Floats lead_[3];
  Floats tail_[3];
  Floats per_step_[3];
  Ints backwards_;
};

void scan_table(const detail::IndexedSurface& indexed, const detail::FaceTable& table, double from,
                detail::Probe& probe) {
  prefetch_all(table.group_boxes.low, 3 * table.groups);
  const Surface& surface = *indexed.surface;
  // Exact where all faces are alike, and only ever used to prefetch.
  const std::size_t indices_a_face = surface.indices.size() / surface.faces.size();
  const Slabs slabs(table, probe.path, from);
  const auto length = [&] { return static_cast<float>(std::min(probe.path.length - from, 1e30)); };

  struct Group {
    float entry;
    std::uint32_t index;
  };
  Group groups[detail::brick_count];
  std::size_t count = 0;
  for (std::uint32_t first = 0; first < table.groups; first += batch) {
    float entries[batch];
    for_each_bit(slabs.touch(table.group_boxes, first, table.groups, length(), entries),
                 [&](int bit) {
                   std::size_t i = count++;
                   for (; i > 0 && groups[i - 1].entry > entries[bit]; --i)
                     groups[i] = groups[i - 1];
                   groups[i] = {entries[bit], first + bit};
                 });
  }
  for (const Group& group : std::span(groups, count)) {
    if (group.entry > length()) return;
    const std::uint32_t end = table.first[group.index + 1];
    for (std::uint32_t first = table.first[group.index]; first < end; first += batch) {
      const std::uint32_t* const faces = table.faces + first;
      prefetch_all(faces, std::min(end - first, batch));
      float entries[batch];
      const std::uint64_t touched = slabs.touch(table.face_boxes, first, end, length(), entries);
      for_each_bit(touched, [&](int i) {
        hwy::Prefetch(surface.faces.data() + faces[i]);
        hwy::Prefetch(surface.indices.data() + faces[i] * indices_a_face);
      });
      for_each_bit(touched, [&](int i) {
        if (entries[i] <= length()) probe.test(indexed, faces[i]);
      });
    }
  }
}

}  // namespace
}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescape {
namespace {

HWY_EXPORT(scan_table);

}  // namespace

void detail::scan(const IndexedSurface& indexed, const FaceTable& table, double from,
                  Probe& probe) {
  HWY_DYNAMIC_DISPATCH(scan_table)(indexed, table, from, probe);
}

}  // namespace tilescape
#endif
