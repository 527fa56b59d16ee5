// Tiles. Each face between a solid voxel and air is one quad, so its domain is fixed; the corners
// that quads share then move, each within its cube, until every quad is near a square.
// docs/meshers.md describes the construction.

#include <algorithm>
#include <glm/vec4.hpp>

#include "cut_corners.hpp"
#include "net.hpp"
#include "net_table.hpp"
#include "tile_shape.hpp"
#include "tile_starts.hpp"
#include "tilescape/meshers/mesher.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tiles.cpp"
#include <hwy/foreach_target.h>

#include "net-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {
namespace {

using glm::vec4;

/// The vertices while they move, as records of four words.
struct Corners {
  /// The cube's centre, and how far a push moves the vertex.
  vec4* anchor;
  vec4* position;
  /// In the low 22 bits of each word, a sum of pushes in position steps.
  vec4* push;
};

HWY_INLINE Floats within(Floats reach, Floats offset) {
  return snap(lesser(greater(offset, hn::Neg(reach)), reach));
}

void place_corners(const Block& block, const detail::Net& net, const Corners corners, vec3* normals,
                   Scratch::Frame& frame) {
  const detail::TileStart* const starts = detail::tile_starts().data();
  const auto start_of = [=](std::size_t vertex) {
    return &starts[net.loop[vertex] & detail::loop_word::number_mask];
  };
  const auto edges = frame.take<std::int32_t>(net.vertex_count + lanes);
  std::copy_n(net.loop, edges.size(), edges.data());
  for (const std::int32_t vertex : net.crowded) edges[vertex] = start_of(vertex)->edges;

  const Floats3 first_centre = splat(vec3(block.sampled().min - block.origin()) + 0.5F);
  const Floats zero = splat(0.0F);
  const auto place = [&](std::size_t i, const Floats3& crossing, const Floats3& normal) HWY_ATTR {
    const Floats4 start =
        transpose(load_records([&](std::size_t lane) { return &start_of(i + lane)->offset.x; }));
    const Floats4 rule =
        transpose(load_records([&](std::size_t lane) { return &start_of(i + lane)->pull; }));
    const Floats3 on_field = crossing - splat(vec3(0.5F));
    const Floats3 offset =
        start.xyz() + on_field * rule.y + normal * (dot(on_field - start.xyz(), normal) * rule.x);
    const Floats3 centre = first_centre + unpack_place(load(net.place + i));
    store_records(transpose({centre.x, centre.y, centre.z, start.w}), &corners.anchor[i].x);
    store_records(
        transpose({centre.x + within(rule.z, offset.x), centre.y + within(rule.z, offset.y),
                   centre.z + within(rule.z, offset.z), zero}),
        &corners.position[i].x);
    for (std::size_t k = 0; k < 4; ++k) store(zero, &corners.push[i].x + k * lanes);
    store(normal, normals + i);
  };
  for_each_vertex(block, net, edges.data(), place);
}

/// Pins the corners of voxels that were dug or placed whole.
void pin_cut_corners(const Block& block, const detail::Net& net, const Corners& corners) {
  if (block.cuts().empty()) return;
  const detail::NetTable& table = detail::net_table();
  for (std::size_t i = 0; i < net.vertex_count; ++i) {
    if (!detail::has_cut_corner(block, net.index[i])) continue;
    const detail::NetLoop& loop = table.loop(net.loop[i]);
    const detail::NetPattern& pattern = table.patterns[loop.pattern];
    // A loop that may be flipped starts where its unflipped one does.
    const vec3 offset = detail::cut_corner(
        block, net.index[i],
        pattern.risky_face == Side::none ? loop : table.loops[pattern.first_loop]);
    corners.anchor[i].w = 0.0F;
    corners.position[i] = corners.anchor[i] + vec4(offset, 0.0F);
  }
}

/// Gives each vertex of a crowded cube the place and the normal of its own loop.
void part_crowded_corners(const detail::Net& net, const Corners& corners, vec3* normals) {
  for (const std::int32_t vertex : net.crowded) {
    const int loop = net.loop[vertex] & detail::loop_word::number_mask;
    corners.position[vertex] += vec4(detail::tile_starts()[loop].parting, 0.0F);
    normals[vertex] = detail::net_table().loops[loop].direction;
  }
}

/// A vector of quads between the steps of a pass.
struct QuadsInFlight {
  /// The diagonals from corner 0 to 2, and from 3 to 1; then the pushes along them.
  Floats3 rising;
  Floats3 falling;
  /// As records: the push that flattens.
  Floats4 flatten;
};

HWY_INLINE QuadsInFlight load_quads(const detail::Quad* quads, const vec4* position,
                                    const detail::SquaringPass& pass) {
  const auto corner = [=](int k) HWY_ATTR {
    return load_records([=](std::size_t lane) { return &position[quads[lane][k]].x; });
  };
  const Floats4 p0 = corner(0);
  const Floats4 p2 = corner(2);
  const Floats4 p1 = corner(1);
  const Floats4 p3 = corner(3);
  const auto flatten = [&](Floats bend) HWY_ATTR {
    const Floats squares = bend * bend;
    const Floats size =
        hn::Broadcast<0>(squares) + hn::Broadcast<1>(squares) + hn::Broadcast<2>(squares);
    // Past a quarter it would overshoot.
    return bend * lesser(splat(pass.twist) + splat(pass.twist_cubic) * size, splat(0.25F));
  };
  const Floats4 bend = (p1 + p3) - (p0 + p2);
  return {transpose(p2 - p0).xyz(),
          transpose(p1 - p3).xyz(),
          {flatten(bend.x), flatten(bend.y), flatten(bend.z), flatten(bend.w)}};
}

/// Turns the diagonals into the pushes that take the quad toward its best square.
HWY_INLINE void square(const detail::SquaringPass& pass, QuadsInFlight& quads) {
  const Floats3 rising = quads.rising;
  const Floats3 falling = quads.falling;
  const Floats rr = dot(rising, rising);
  const Floats ff = dot(falling, falling);
  const Floats rf = dot(rising, falling);
  const Floats twice_area = hn::Sqrt(greater(rr * ff - rf * rf, splat(4e-6F)));
  const Floats sides = (rr + ff) * splat(0.5F);
  const Floats k = splat(pass.size) / (twice_area * hn::Sqrt(sides + twice_area));
  const Floats excess = (rr - ff) * splat(0.5F);
  const Floats per_side = splat(1.0F) / sides;
  const Floats skew = excess * per_side;
  const Floats uneven = rf * per_side;
  const Floats stretch = k * rf + splat(pass.stretch_cubic) * uneven * uneven * uneven;
  const Floats shear = k * excess + skew * (splat(pass.shear) + splat(pass.cubic) * skew * skew);
  const Floats growth = k * (twice_area + sides) - splat(pass.keep);
  quads.rising = rising * (growth - shear) - falling * stretch;
  quads.falling = falling * (growth + shear) - rising * stretch;
}

/// Pushes are summed as whole position steps, which is exact in any order. So two chunks agree on
/// the corners that they share.
HWY_INLINE void add_pushes(const detail::Quad* quads, const QuadsInFlight& pushes, vec4* sums) {
  const auto add_to = [=](int corner, const Floats4& rounded) HWY_ATTR {
    visit_records(rounded, [=](std::size_t lane, hn::Vec<RecordTag> record) HWY_ATTR {
      const hn::RebindToSigned<RecordTag> words;
      float* const sum = &sums[quads[lane][corner]].x;
      const auto total =
          hn::BitCast(words, hn::LoadU(RecordTag{}, sum)) + hn::BitCast(words, record);
      hn::StoreU(hn::BitCast(RecordTag{}, total), RecordTag{}, sum);
    });
  };
  const Floats rounder = splat(step_rounder);
  const Floats4 rounders{rounder, rounder, rounder, rounder};
  const Floats4 rising = transpose({pushes.rising.x, pushes.rising.y, pushes.rising.z, rounder});
  const Floats4 even = rounders + pushes.flatten;
  add_to(0, even - rising);
  add_to(2, even + rising);
  const Floats4 falling =
      transpose({pushes.falling.x, pushes.falling.y, pushes.falling.z, rounder});
  const Floats4 odd = rounders - pushes.flatten;
  add_to(1, odd + falling);
  add_to(3, odd - falling);
}

void push_corners(const detail::SquaringPass pass, const detail::Net& net, const Corners corners) {
  QuadsInFlight flight[vectors_in_batch];
  const detail::Quad* const quads = net.quads;
  in_batches(
      net.quad_count,
      [&](std::size_t i, std::size_t k)
          HWY_ATTR { flight[k] = load_quads(quads + i, corners.position, pass); },
      [&](std::size_t /*i*/, std::size_t k) HWY_ATTR { square(pass, flight[k]); },
      [&](std::size_t i, std::size_t k)
          HWY_ATTR { add_pushes(quads + i, flight[k], corners.push); });
}

/// For the `lanes / 4` vertices from `i`: their offsets from their cubes' centres, once pushed.
HWY_INLINE Floats pushed_offset(const Corners& corners, std::size_t i) {
  const Floats anchor = load(&corners.anchor[i].x);
  const Ints sum = hn::BitCast(IntTag{}, load(&corners.push[i].x));
  const Floats push = to_floats(hn::ShiftLeft<10>(sum)) * splat(position_step * 0x1p-10F);
  return within(splat(detail::greatest_offset),
                load(&corners.position[i].x) - anchor + push * hn::Broadcast<3>(anchor));
}

void move_corners(std::size_t count, const Corners corners) {
  for (std::size_t i = 0; i < count; i += lanes / 4) {
    store(load(&corners.anchor[i].x) + pushed_offset(corners, i), &corners.position[i].x);
    store(splat(0.0F), &corners.push[i].x);
  }
}

void write_corners(std::size_t count, float roundness, const Corners corners, vec3* positions) {
  for (std::size_t i = 0; i < count; i += lanes / 4) {
    const Floats offset = snap(pushed_offset(corners, i) * splat(roundness));
    // Each record's fourth word is overwritten by the next.
    visit_blocks(FloatTag{}, load(&corners.anchor[i].x) + offset, 0,
                 [=](std::size_t lane, hn::Vec<RecordTag> record)
                     HWY_ATTR { hn::StoreU(record, RecordTag{}, &positions[i + lane / 4].x); });
  }
}

void mesh_tiles(const Block& block, float roundness, Surface& out, Scratch& scratch) {
  Scratch::Frame frame(scratch);
  // Each pass carries a vertex's influence one cube further.
  const detail::Net net = detail::build_net(block, detail::squaring_passes.size(), frame);
  const std::size_t count = net.vertex_count;
  const Corners corners{frame.take<vec4>(count).data(), frame.take<vec4>(count).data(),
                        frame.take<vec4>(count).data()};
  VertexWriter vertices(block, Shading::tiled, count, out);
  vertices.count = net.own_vertex_count;
  place_corners(block, net, corners, vertices.normals, frame);
  pin_cut_corners(block, net, corners);
  push_corners(detail::squaring_passes[0], net, corners);
  move_corners(count, corners);
  part_crowded_corners(net, corners, vertices.normals);
  push_corners(detail::squaring_passes[1], net, corners);
  write_corners(vertices.count, roundness, corners, vertices.positions);
  detail::write_quads(block, net, out);
}

}  // namespace
}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescape {
namespace {

HWY_EXPORT(mesh_tiles);

/// Below this, the vertices of one cube would round to one position.
constexpr float least_roundness = 0x1p-8F;

class Tiles final : public Mesher {
 public:
  explicit Tiles(float roundness)
      : roundness_(roundness > 0.0F ? std::clamp(roundness, least_roundness, 1.0F) : 0.0F) {}

  [[nodiscard]] MesherTraits traits() const override {
    return {.name = "tiles",
            .sampling = {.halo = {3, 3}},
            .shares_vertices = true,
            .roundness = roundness_};
  }
  [[nodiscard]] MesherOptions options() const override { return {.roundness = roundness_}; }
  void mesh(const Block& block, Surface& out, Scratch& scratch) const override {
    HWY_DYNAMIC_DISPATCH(mesh_tiles)(block, roundness_, out, scratch);
  }

 private:
  float roundness_;
};

}  // namespace

MesherPtr tiles_mesher(const MesherOptions& options) {
  return std::make_shared<Tiles>(options.roundness);
}

}  // namespace tilescape
#endif
