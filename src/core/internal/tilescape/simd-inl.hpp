// Helpers for Highway kernels. Like all "-inl" headers, this is included once for each target.
//
// Results must not depend on the target, so kernels use no MulAdd, no approximations and no sums
// across lanes of floats.

#if defined(TILESCAPE_SIMD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TILESCAPE_SIMD_INL
#undef TILESCAPE_SIMD_INL
#else
#define TILESCAPE_SIMD_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "tilescape/core/math.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::ScalableTag<float>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using FloatMask = hn::Mask<FloatTag>;
using IntMask = hn::Mask<IntTag>;

/// Floats in a vector; 4, 8 or 16.
inline constexpr std::size_t lanes = hn::MaxLanes(FloatTag{});

HWY_INLINE Floats splat(float value) {
  return hn::Set(FloatTag{}, value);
}
HWY_INLINE Ints splat(std::int32_t value) {
  return hn::Set(IntTag{}, value);
}
HWY_INLINE Floats load(const float* from) {
  return hn::LoadU(FloatTag{}, from);
}
HWY_INLINE Ints load(const std::int32_t* from) {
  return hn::LoadU(IntTag{}, from);
}
HWY_INLINE void store(Floats values, float* to) {
  hn::StoreU(values, FloatTag{}, to);
}
HWY_INLINE void store(Ints values, std::int32_t* to) {
  hn::StoreU(values, IntTag{}, to);
}

template <int Bits>
HWY_INLINE Ints shift_right(Ints values) {
  const hn::RebindToUnsigned<IntTag> unsigned_tag;
  return hn::BitCast(IntTag{}, hn::ShiftRight<Bits>(hn::BitCast(unsigned_tag, values)));
}

template <int Byte>
HWY_INLINE Ints byte_of(Ints values) {
  return hn::And(shift_right<8 * Byte>(values), splat(0xFF));
}

HWY_INLINE Floats to_floats(Ints values) {
  return hn::ConvertTo(FloatTag{}, values);
}

/// One bit for each lane.
HWY_INLINE unsigned mask_bits(FloatMask mask) {
  std::uint8_t bytes[8]{};
  hn::StoreMaskBits(FloatTag{}, mask, bytes);
  return bytes[0] | (lanes > 8 ? bytes[1] << 8 : 0);
}

/// For each byte, the numbers of its set bits in turn.
inline constexpr auto set_bits = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (unsigned byte = 0; byte < table.size(); ++byte) {
    for (unsigned rest = byte, i = 0; rest != 0; rest &= rest - 1) {
      table[byte][i++] = static_cast<std::uint8_t>(std::countr_zero(rest));
    }
  }
  return table;
}();

/// Writes the lanes of `values` that `keep` marks to `end`, and returns the new end. It may write
/// a whole vector. Highway's CompressStore copies its table on each call where it is not native.
template <class Tag = IntTag>
HWY_INLINE std::int32_t* append_where(IntMask keep, Ints values, std::int32_t* end) {
  if constexpr (hn::MaxLanes(Tag{}) > 8) {
    store(hn::Compress(values, keep), end);
    return end + hn::CountTrue(Tag{}, keep);
  } else {
    const unsigned bits = mask_bits(hn::RebindMask(FloatTag{}, keep));
    const auto order = hn::LoadU(hn::Rebind<std::uint8_t, Tag>{}, set_bits[bits].data());
    store(hn::TableLookupLanes(values, hn::IndicesFromVec(Tag{}, hn::PromoteTo(Tag{}, order))),
          end);
    return end + std::popcount(bits);
  }
}

/// `a` if it is less than `b`, else `b`. Highway's Min treats NaN and -0 so only on x86.
HWY_INLINE Floats lesser(Floats a, Floats b) {
  if constexpr (HWY_TARGET <= HWY_SSSE3) return hn::Min(a, b);
  return hn::IfThenElse(a < b, a, b);
}
HWY_INLINE Floats greater(Floats a, Floats b) {
  if constexpr (HWY_TARGET <= HWY_SSSE3) return hn::Max(a, b);
  return hn::IfThenElse(a > b, a, b);
}

/// NaN becomes `least`.
HWY_INLINE Floats clamp(Floats values, float least, float most) {
  return lesser(greater(values, splat(least)), splat(most));
}

/// Stores the first `count` lanes only.
HWY_INLINE void store_first(std::size_t count, Floats values, float* to) {
  float all[lanes];
  store(values, all);
  std::copy_n(all, count, to);
}

/// The last `count` elements of an array, padded to a whole vector with copies of the first.
template <class T>
struct PaddedTail {
  PaddedTail(const T* from, std::size_t count) {
    for (std::size_t i = 0; i < lanes; ++i) values[i] = from[i < count ? i : 0];
  }
  T values[lanes];
};

/// Sets `count` floats of `out`, a vector at a time, to `kernel(pointers into inputs...)`. It
/// touches nothing past `count`, and `out` may be one of the inputs.
template <class Kernel, class... T>
HWY_INLINE void transform(std::size_t count, float* out, const Kernel& kernel, const T*... inputs) {
  std::size_t i = 0;
  for (; i + lanes <= count; i += lanes) store(kernel((inputs + i)...), out + i);
  if (i < count) {
    store_first(count - i, kernel(PaddedTail<T>(inputs + i, count - i).values...), out + i);
  }
}

inline constexpr std::size_t vectors_in_batch = 8;

/// Runs each `step(first element, vector's place in its batch)` over a batch of vectors before the
/// next step. Short loops let the processor overlap one vector's divisions with the next's work.
template <class... Step>
HWY_INLINE void in_batches(std::size_t count, const Step&... steps) {
  for (std::size_t first = 0; first < count; first += vectors_in_batch * lanes) {
    const std::size_t vectors = std::min(vectors_in_batch, hwy::DivCeil(count - first, lanes));
    const auto run = [=](const auto& step) HWY_ATTR {
      for (std::size_t k = 0; k < vectors; ++k) step(first + k * lanes, k);
    };
    (run(steps), ...);
  }
}

/// One 3D vector in each lane.
struct Floats3 {
  Floats x;
  Floats y;
  Floats z;
};

HWY_INLINE Floats3 splat(vec3 value) {
  return {splat(value.x), splat(value.y), splat(value.z)};
}
HWY_INLINE Floats3 operator+(const Floats3& a, const Floats3& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Floats3 operator-(const Floats3& a, const Floats3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Floats3 operator*(const Floats3& a, Floats scale) {
  return {a.x * scale, a.y * scale, a.z * scale};
}
HWY_INLINE Floats dot(const Floats3& a, const Floats3& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// Half a vector's worth of doubles: the lanes that `narrow` joins in pairs.
using DoubleTag = hn::Repartition<double, FloatTag>;
using Doubles = hn::Vec<DoubleTag>;

HWY_INLINE Doubles splat(double value) {
  return hn::Set(DoubleTag{}, value);
}
HWY_INLINE Doubles load(const double* from) {
  return hn::LoadU(DoubleTag{}, from);
}

HWY_INLINE void store(Doubles values, double* to) {
  hn::StoreU(values, DoubleTag{}, to);
}

HWY_INLINE Floats narrow(Doubles low, Doubles high) {
  const hn::Half<FloatTag> half;
  return hn::Combine(FloatTag{}, hn::DemoteTo(half, high), hn::DemoteTo(half, low));
}

}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
