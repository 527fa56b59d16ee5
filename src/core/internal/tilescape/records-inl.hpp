// Moves small records between memory and lanes with plain loads and shuffles, which beat the
// gather instructions of most processors and exist on all.

#if defined(TILESCAPE_RECORDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TILESCAPE_RECORDS_INL
#undef TILESCAPE_RECORDS_INL
#else
#define TILESCAPE_RECORDS_INL
#endif

#include "tilescape/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {

/// One record of four floats.
using RecordTag = hn::FixedTag<float, 4>;

/// Either one record for each lane, with record 4b + k in block b of vector k; or, transposed, each
/// record's four floats in its lane.
struct Floats4 {
  Floats x;
  Floats y;
  Floats z;
  Floats w;

  [[nodiscard]] HWY_INLINE Floats3 xyz() const { return {x, y, z}; }
};

HWY_INLINE Floats4 operator+(const Floats4& a, const Floats4& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}
HWY_INLINE Floats4 operator-(const Floats4& a, const Floats4& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
}

HWY_INLINE Floats4 transpose(const Floats4& in) {
  const FloatTag floats;
  const DoubleTag pairs;
  const auto xy_low = hn::BitCast(pairs, hn::InterleaveLower(floats, in.x, in.y));
  const auto xy_high = hn::BitCast(pairs, hn::InterleaveUpper(floats, in.x, in.y));
  const auto zw_low = hn::BitCast(pairs, hn::InterleaveLower(floats, in.z, in.w));
  const auto zw_high = hn::BitCast(pairs, hn::InterleaveUpper(floats, in.z, in.w));
  return {hn::BitCast(floats, hn::InterleaveLower(pairs, xy_low, zw_low)),
          hn::BitCast(floats, hn::InterleaveUpper(pairs, xy_low, zw_low)),
          hn::BitCast(floats, hn::InterleaveLower(pairs, xy_high, zw_high)),
          hn::BitCast(floats, hn::InterleaveUpper(pairs, xy_high, zw_high))};
}

template <class Tag, class Address>
HWY_INLINE hn::Vec<Tag> load_blocks(Tag tag, std::size_t lane, const Address& address) {
  if constexpr (hn::MaxLanes(Tag{}) == 4) {
    return hn::LoadU(tag, address(lane));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_blocks(half, lane + hn::MaxLanes(half), address),
                       load_blocks(half, lane, address));
  }
}

/// Reads the four floats at `address(lane)` for each lane.
template <class Address>
HWY_INLINE Floats4 load_records(const Address& address) {
  return {load_blocks(FloatTag{}, 0, address), load_blocks(FloatTag{}, 1, address),
          load_blocks(FloatTag{}, 2, address), load_blocks(FloatTag{}, 3, address)};
}

/// Calls `visit(lane + 4b, block b)` for each block of a vector in turn.
template <class Tag, class Visit>
HWY_INLINE void visit_blocks(Tag /*tag*/, hn::Vec<Tag> blocks, std::size_t lane,
                             const Visit& visit) {
  if constexpr (hn::MaxLanes(Tag{}) == 4) {
    visit(lane, blocks);
  } else {
    const hn::Half<Tag> half;
    visit_blocks(half, hn::LowerHalf(half, blocks), lane, visit);
    visit_blocks(half, hn::UpperHalf(half, blocks), lane + hn::MaxLanes(half), visit);
  }
}

/// Calls `visit(lane, record)` for each lane, in no set order.
template <class Visit>
HWY_INLINE void visit_records(const Floats4& records, const Visit& visit) {
  visit_blocks(FloatTag{}, records.x, 0, visit);
  visit_blocks(FloatTag{}, records.y, 1, visit);
  visit_blocks(FloatTag{}, records.z, 2, visit);
  visit_blocks(FloatTag{}, records.w, 3, visit);
}

/// Writes each lane's record, one after another.
HWY_INLINE void store_records(const Floats4& records, float* to) {
  visit_records(records, [to](std::size_t lane, hn::Vec<RecordTag> record)
                             HWY_ATTR { hn::StoreU(record, RecordTag{}, to + 4 * lane); });
}

}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
