// The slab test (Kay and Kajiya, 1986) of one path against a vector of boxes at a time.

#include "scan.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scan.cpp"
#include <hwy/foreach_target.h>

#include "tilescape/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {
namespace {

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

  /// A bit for each box from `first` on that it touches within `length`, and where it first does.
  HWY_INLINE unsigned touch(const detail::ByteBoxes& boxes, std::size_t first, float length,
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

  /// Calls `visit(box, entry)` in order for the boxes from `first` up to `end` that it touches.
  template <class Visit>
  HWY_INLINE void visit_touched(const detail::ByteBoxes& boxes, std::uint32_t first,
                                std::uint32_t end, float length, const Visit& visit) const {
    // Gathering 64 answers before looking at any spares most mispredicted branches.
    for (; first < end; first += 64) {
      const std::uint32_t count = std::min(end - first, 64U);
      float entries[64];
      std::uint64_t touched = 0;
      for (std::uint32_t i = 0; i < count; i += lanes) {
        touched |= std::uint64_t{touch(boxes, first + i, length, entries + i)} << i;
      }
      for (touched &= ~std::uint64_t{0} >> (64 - count); touched != 0; touched &= touched - 1) {
        const int i = std::countr_zero(touched);
        visit(first + i, entries[i]);
      }
    }
  }

 private:
  Floats lead_[3];
  Floats tail_[3];
  Floats per_step_[3];
  Ints backwards_;
};

void scan_table(const detail::IndexedSurface& indexed, const detail::FaceTable& table, double from,
                detail::Probe& probe) {
  const Slabs slabs(table, probe.path, from);
  const auto length = [&] { return static_cast<float>(std::min(probe.path.length - from, 1e30)); };

  struct Group {
    float entry;
    std::uint32_t index;
  };
  Group groups[detail::brick_count];
  std::size_t count = 0;
  slabs.visit_touched(table.group_boxes, 0, table.groups, length(),
                      [&](std::uint32_t index, float entry) {
                        std::size_t i = count++;
                        for (; i > 0 && groups[i - 1].entry > entry; --i) groups[i] = groups[i - 1];
                        groups[i] = {entry, index};
                      });
  for (const Group& group : std::span(groups, count)) {
    if (group.entry > length()) return;
    slabs.visit_touched(table.face_boxes, table.first[group.index], table.first[group.index + 1],
                        length(), [&](std::uint32_t index, float entry) {
                          if (entry <= length()) probe.test(indexed, table.faces[index]);
                        });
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
