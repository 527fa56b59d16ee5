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
    const Floats4 pair =
        transpose(load_records([=](std::size_t lane) { return row + index[lane]; }));
    cube.at[corner] = pair.x;
    cube.at[corner + 1] = pair.y;
  }
  return cube;
}

/// The mean of the crossings on the edges of each lane's loop word, from the cube's first corner.
HWY_INLINE Floats3 mean_crossing(const CubeSamples& cube, Ints loop) {
  Floats along[3];
  Floats across_u[3];
  Floats across_v[3];
  Floats count[3];
  HWY_UNROLL(3)
  for (int axis = 0; axis < 3; ++axis) {
    Floats t[4];
    Floats one[4];
    HWY_UNROLL(4)
    for (int k = 0; k < 4; ++k) {
      const int edge = 4 * axis + k;
      const Ints bit = splat(1 << (detail::loop_word::edges_shift + edge));
      const FloatMask on_loop = hn::RebindMask(FloatTag{}, hn::TestBit(loop, bit));
      one[k] = hn::IfThenElseZero(on_loop, splat(1.0F));
      t[k] = hn::IfThenElseZero(
          on_loop, crossing(cube.at[detail::edge_start(edge)], cube.at[detail::edge_end(edge)]));
    }
    along[axis] = (t[0] + t[1]) + (t[2] + t[3]);
    across_u[axis] = one[1] + one[3];
    across_v[axis] = one[2] + one[3];
    count[axis] = (one[0] + one[1]) + across_v[axis];
  }
  return Floats3{along[0] + (across_u[2] + across_v[1]), along[1] + (across_u[0] + across_v[2]),
                 along[2] + (across_u[1] + across_v[0])} *
         (splat(1.0F) / (count[0] + count[1] + count[2]));
}

/// The unit normal at `point`, from the gradient of the cube's trilinear field.
HWY_INLINE Floats3 normal_at(const CubeSamples& cube, const Floats3& point,
                             const std::int32_t* loop) {
  const auto fall_along = [&](int axis, Floats u, Floats v) HWY_ATTR {
    const auto fall = [&](int k) HWY_ATTR {
      return cube.at[detail::edge_start(4 * axis + k)] - cube.at[detail::edge_end(4 * axis + k)];
    };
    return lerp(lerp(fall(0), fall(1), u), lerp(fall(2), fall(3), u), v);
  };
  return normalise({fall_along(0, point.y, point.z), fall_along(1, point.z, point.x),
                    fall_along(2, point.x, point.y)},
                   [loop](int lane) { return detail::net_table().loop(loop[lane]).direction; });
}

/// Calls `place(i, mean crossing, normal there)` for each vector of the net's vertices, and for the
/// spare one after them. `words` says which edges each vertex's crossings are on.
template <class Place>
HWY_INLINE void for_each_vertex(const Block& block, const detail::Net& net,
                                const std::int32_t* words, const Place& place) {
  CubeSamples cubes[vectors_in_batch];
  Floats3 points[vectors_in_batch];
  Floats3 normals[vectors_in_batch];
  in_batches(
      net.vertex_count + 1,
      [&](std::size_t i, std::size_t k) HWY_ATTR { cubes[k] = load_cubes(block, net.index + i); },
      [&](std::size_t i, std::size_t k)
          HWY_ATTR { points[k] = mean_crossing(cubes[k], load(words + i)); },
      [&](std::size_t i, std::size_t k)
          HWY_ATTR { normals[k] = normal_at(cubes[k], points[k], net.loop + i); },
      [&](std::size_t i, std::size_t k) HWY_ATTR { place(i, points[k], normals[k]); });
}

}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
