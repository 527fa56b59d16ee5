// What the field says about each vertex of a net.

#if defined(TILESCAPE_NET_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TILESCAPE_NET_INL
#undef TILESCAPE_NET_INL
#else
#define TILESCAPE_NET_INL
#endif

#include "net.hpp"
#include "net_table.hpp"
#include "tilescape/records-inl.hpp"
#include "vertices-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {

/// The eight samples of a cube in each lane, numbered as in cube.hpp.
struct CubeSamples {
  Floats at[8];
};

HWY_INLINE CubeSamples load_cubes(const Block& block, const std::int32_t* index) {
  CubeSamples cube;
  HWY_UNROLL(4)
  for (int corner = 0; corner < 8; corner += 2) {
    const float* row =
        block.density().data() + detail::index_step(block, detail::corner_position(corner));
    const Floats4 pair = transpose(load_records([=](std::size_t lane) { return row + index[lane]; }));
    cube.at[corner] = pair.x;
    cube.at[corner + 1] = pair.y;
  }
  return cube;
}

/// The mean of the crossings on the edges of each lane's loop, from the cube's first corner.
HWY_INLINE Floats3 mean_crossing(const CubeSamples& cube, Ints loop) {
  const Floats zero = splat(0.0F);
  Floats sum[3]{zero, zero, zero};
  Floats count = zero;
  HWY_UNROLL(12)
  for (int edge = 0; edge < detail::edge_count; ++edge) {
    const int axis = detail::edge_axis(edge);
    const FloatMask on_loop = hn::RebindMask(FloatTag{}, hn::TestBit(loop, splat(0x10000 << edge)));
    const Floats t = crossing(cube.at[detail::edge_start(edge)], cube.at[detail::edge_end(edge)]);
    const Floats one = hn::IfThenElseZero(on_loop, splat(1.0F));
    sum[axis] += hn::IfThenElseZero(on_loop, t);
    if ((edge & 1) != 0) sum[(axis + 1) % 3] += one;
    if ((edge & 2) != 0) sum[(axis + 2) % 3] += one;
    count += one;
  }
  return Floats3{sum[0], sum[1], sum[2]} * (splat(1.0F) / count);
}

/// The unit normal at `point`, from the gradient of the cube's trilinear field.
HWY_INLINE Floats3 normal_at(const CubeSamples& cube, const Floats3& point,
                             const std::int32_t* loop) {
  const auto fall_along = [&](int axis, Floats u, Floats v) HWY_ATTR {
    const auto fall = [&](int edge) HWY_ATTR {
      return cube.at[detail::edge_start(4 * axis + edge)] - cube.at[detail::edge_end(4 * axis + edge)];
    };
    return lerp(lerp(fall(0), fall(1), u), lerp(fall(2), fall(3), u), v);
  };
  return normalise(
      {fall_along(0, point.y, point.z), fall_along(1, point.z, point.x),
       fall_along(2, point.x, point.y)},
      [loop](int lane) { return detail::net_table().shapes[loop[lane] & 0xFFFF].direction; });
}

}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
