// Vector steps that every density mesher takes to place and write its vertices.

#if defined(TILESCAPE_VERTICES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TILESCAPE_VERTICES_INL
#undef TILESCAPE_VERTICES_INL
#else
#define TILESCAPE_VERTICES_INL
#endif

#include <bit>

#include "crossed_cubes.hpp"
#include "cube.hpp"
#include "tilescape/simd-inl.hpp"
#include "tilescape/store/block.hpp"
#include "tilescape/surface/surface.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {

/// Adding this to a value under 64 in magnitude leaves its position steps in the low 22 bits.
inline constexpr float step_rounder = position_step * 0x1.8p23F;

/// Rounds such values to whole position steps, which then add exactly.
HWY_INLINE Floats snap(Floats values) {
  return (values + splat(step_rounder)) - splat(step_rounder);
}
HWY_INLINE Floats3 snap(const Floats3& values) {
  return {snap(values.x), snap(values.y), snap(values.z)};
}

/// Where the field is 0, as a part of the edge from sample `a` to sample `b`.
HWY_INLINE Floats crossing(Floats a, Floats b) {
  return clamp(a / (a - b), detail::crossing_margin, 1.0F - detail::crossing_margin);
}

HWY_INLINE Floats lerp(Floats a, Floats b, Floats t) {
  return a + (b - a) * t;
}

HWY_INLINE Floats3 unpack_place(Ints place) {
  return {to_floats(byte_of<0>(place)), to_floats(byte_of<1>(place)), to_floats(byte_of<2>(place))};
}

/// A box of cells, for asking which corners of a cube are in it.
class CornerTest {
 public:
  CornerTest(const Block& block, const Region& cells)
      : least_(splat(guards - detail::pack(cells.min - block.sampled().min))),
        most_(splat(guards + detail::pack(cells.max - 1 - block.sampled().min))) {}

  /// A bit for each corner of the cubes at `place`.
  [[nodiscard]] HWY_INLINE Ints within(Ints place) const {
    const Ints low = in_range(place);
    const Ints high = in_range(place + splat(detail::pack(ivec3(1))));
    const Ints low_corners = splat(0x0F3355);
    const Ints by_axis = (low & low_corners) | hn::AndNot(low_corners, high);
    return by_axis & shift_right<8>(by_axis) & shift_right<16>(by_axis);
  }

 private:
  /// A coordinate that is out of range borrows the top bit of its byte.
  static constexpr std::int32_t guards = 0x808080;

  /// 255 in the byte of each coordinate that is in range, else 0.
  [[nodiscard]] HWY_INLINE Ints in_range(Ints place) const {
    const Ints tops = (place + least_) & (most_ - place) & splat(guards);
    return (tops + tops) - shift_right<7>(tops);
  }

  Ints least_;
  Ints most_;
};

/// A bit for each corner whose sign differs from the first corner's.
HWY_INLINE Ints unlike_first_corner(Ints pattern) {
  return pattern ^ hn::Neg(pattern & splat(1));
}

/// The bit of the corner that is one step along `axis` from the first.
HWY_INLINE IntMask has_corner_along(int axis, Ints corners) {
  return hn::TestBit(corners, splat(1 << (1 << axis)));
}

/// `corners` where the first corner is one of them, else 0.
HWY_INLINE Ints if_first_corner(Ints corners) {
  return corners & hn::Neg(corners & splat(1));
}

/// Scales to unit length. Where that is not possible, as with no gradient or with samples that are
/// not finite, a lane takes `fallback(lane)`.
template <class Fallback>
HWY_INLINE Floats3 normalise(const Floats3& direction, const Fallback& fallback) {
  const Floats squared = dot(direction, direction);
  const Floats3 unit = direction * (splat(1.0F) / hn::Sqrt(squared));
  const FloatMask good = hn::And(squared > splat(1e-30F), squared < splat(1e30F));
  if (hn::AllTrue(FloatTag{}, good)) [[likely]] {
    return unit;
  }
  float mended[3][lanes];
  store(unit.x, mended[0]);
  store(unit.y, mended[1]);
  store(unit.z, mended[2]);
  for (unsigned bad = mask_bits(hn::Not(good)); bad != 0; bad &= bad - 1) {
    const int lane = std::countr_zero(bad);
    const vec3 replacement = fallback(lane);
    for (int axis = 0; axis < 3; ++axis) mended[axis][lane] = replacement[axis];
  }
  return {load(mended[0]), load(mended[1]), load(mended[2])};
}

HWY_INLINE void store(const Floats3& values, vec3* to) {
  hn::StoreInterleaved3(values.x, values.y, values.z, FloatTag{}, &to->x);
}

/// Sizes the surface's vertex arrays with room for whole vectors, and trims them when it ends.
class VertexWriter {
 public:
  VertexWriter(const Block& block, Shading shading, std::size_t room, Surface& out)
      : count(room), out_(out) {
    out.reset(block.origin(), shading);
    out.cells = {block.cells().min - out.origin, block.cells().max - out.origin};
    out.positions.resize(room + Scratch::slack);
    out.normals.resize(room + Scratch::slack);
    positions = out.positions.data();
    normals = out.normals.data();
  }
  VertexWriter(const VertexWriter&) = delete;
  VertexWriter& operator=(const VertexWriter&) = delete;
  ~VertexWriter() {
    out_.positions.resize(count);
    out_.normals.resize(count);
  }

  vec3* positions;
  vec3* normals;
  std::size_t count;

 private:
  Surface& out_;
};

}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
