// Tiles. Each face between a solid voxel and air is one quad, so its domain is fixed; the corners
// that quads share then move, each within its cube, until every quad is near a square.
// docs/meshers.md describes the construction.

#include <algorithm>
#include <bit>
#include <glm/vec4.hpp>

#include "net.hpp"
#include "net_table.hpp"
#include "tile_shape.hpp"
#include "tilescape/meshers/mesher.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tiles.cpp"
#include <hwy/foreach_target.h>

#include "net-inl.hpp"

#ifndef TILESCAPE_TILE_STARTS
#define TILESCAPE_TILE_STARTS
namespace tilescape {
namespace {

using glm::vec4;

/// Where a loop's vertex starts, from its cube's centre, and in `w` how far a push moves it: 0 pins
/// it there.
struct TileStarts {
  std::vector<vec4> own;
  /// What the first pass sees. Flipped loops stand where their unflipped one would, so that the
  /// outermost cubes need not know their neighbours.
  std::vector<vec4> unflipped;
};

TileStarts derive_starts() {
  const detail::NetTable& table = detail::net_table();
  TileStarts starts;
  for (std::size_t loop = 0; loop < table.loops.size(); ++loop) {
    const detail::LoopShape& shape = table.shapes[loop];
    const int edges = std::popcount(table.loops[loop].edges);
    starts.own.push_back(shape.crowded ? vec4(shape.middle * detail::pin, 0.0F)
                                       : vec4(shape.middle * detail::spread[edges - 3],
                                              4.0F / static_cast<float>(edges)));
    const detail::NetPattern& pattern = table.patterns[shape.pattern];
    starts.unflipped.push_back(
        starts.own[pattern.risky_face == Side::none ? loop : pattern.first_loop]);
  }
  return starts;
}

const TileStarts& tile_starts() {
  static const TileStarts starts = derive_starts();
  return starts;
}

}  // namespace
}  // namespace tilescape
#endif

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {
namespace {

/// The vertices while they move, as records of four floats.
struct Corners {
  /// The cube's centre, and how far a push moves the vertex.
  vec4* anchor;
  vec4* position;
  vec4* push;
  vec3* normal;
};

HWY_INLINE Floats stay_in_cube(Floats offset) {
  return snap(clamp(offset, -detail::greatest_offset, detail::greatest_offset));
}

void place_corners(const Block& block, const detail::Net& net, const Corners& corners) {
  const vec4* const starts = tile_starts().unflipped.data();
  const Floats3 first_centre = splat(vec3(block.sampled().min - block.origin()) + 0.5F);
  const Floats zero = splat(0.0F);
  for (std::size_t i = 0; i <= net.vertex_count; i += lanes) {
    const std::int32_t* const loop = net.loop + i;
    const CubeSamples cube = load_cubes(block, net.index + i);
    const Floats3 on_field = mean_crossing(cube, load(loop));
    const Floats3 normal = normal_at(cube, on_field, loop);
    const Floats4 start =
        transpose(load_records([=](std::size_t lane) { return &starts[loop[lane] & 0xFFFF].x; }));
    const Floats gap = dot(on_field - splat(vec3(0.5F)) - start.xyz(), normal);
    const Floats3 offset =
        start.xyz() + normal * hn::IfThenElseZero(start.w > zero, gap * splat(detail::field_pull));
    const Floats3 centre = first_centre + unpack_place(load(net.place + i));
    store_records(transpose({centre.x, centre.y, centre.z, start.w}), &corners.anchor[i].x);
    store_records(transpose({centre.x + stay_in_cube(offset.x), centre.y + stay_in_cube(offset.y),
                             centre.z + stay_in_cube(offset.z), zero}),
                  &corners.position[i].x);
    store_records({zero, zero, zero, zero}, &corners.push[i].x);
    store(normal, corners.normal + i);
  }
}

/// Gives the vertices of flipped loops their own places.
void part_flipped_corners(const detail::Net& net, const Corners& corners) {
  const vec4* const starts = tile_starts().own.data();
  for (std::size_t i = 0; i < net.vertex_count; ++i) {
    if (corners.anchor[i].w > 0.0F) continue;
    corners.position[i] = vec4(vec3(corners.anchor[i]) + glm::round(vec3(starts[net.loop[i] & 0xFFFF]) / position_step) * position_step, 0.0F);
  }
}

HWY_INLINE Floats4 as_records(const Floats3& values) {
  return transpose({snap(values.x), snap(values.y), snap(values.z), splat(0.0F)});
}

/// Adds each quad's pushes to its corners. They are whole position steps, so their sums are exact
/// in any order, and two chunks agree on the corners that they share.
void push_corners(const detail::SquaringPass pass, const detail::Net& net, const Corners& corners) {
  const vec4* const position = corners.position;
  vec4* const push = corners.push;
  for (std::size_t i = 0; i < net.quad_count; i += lanes) {
    const detail::Quad* const quads = net.quads + i;
    const auto corner = [=](int k) HWY_ATTR {
      return load_records([=](std::size_t lane) { return &position[quads[lane][k]].x; });
    };
    const Floats4 p0 = corner(0);
    const Floats4 p1 = corner(1);
    const Floats4 p2 = corner(2);
    const Floats4 p3 = corner(3);
    const Floats3 rising = transpose(p2 - p0).xyz();
    const Floats3 falling = transpose(p1 - p3).xyz();
    const Floats3 a = (rising + falling) * splat(0.5F);
    const Floats3 b = (rising - falling) * splat(0.5F);
    const Floats4 bend = (p1 + p3) - (p0 + p2);
    const Floats twist = splat(pass.twist);
    const Floats4 w{snap(bend.x * twist), snap(bend.y * twist), snap(bend.z * twist),
                    snap(bend.w * twist)};

    const Floats aa = dot(a, a);
    const Floats bb = dot(b, b);
    const Floats ab = dot(a, b);
    const Floats area = hn::Sqrt(greater(aa * bb - ab * ab, splat(1e-6F)));
    const Floats k = splat(pass.size) / (area * hn::Sqrt(aa + bb + (area + area)));
    const Floats skew = (ab + ab) / (aa + bb);
    const Floats shear = k * ab + skew * (splat(pass.shear) + splat(pass.cubic) * skew * skew);
    const Floats3 da = a * (k * (area + bb) - splat(pass.keep)) - b * shear;
    const Floats3 db = b * (k * (area + aa) - splat(pass.keep)) - a * shear;
    const Floats4 along_rising = as_records(da + db);
    const Floats4 along_falling = as_records(da - db);

    const auto add_to = [=](int which, const Floats4& pushes) HWY_ATTR {
      visit_records(pushes, [=](std::size_t lane, hn::Vec<RecordTag> record) HWY_ATTR {
        float* const sum = &push[quads[lane][which]].x;
        hn::StoreU(hn::LoadU(RecordTag{}, sum) + record, RecordTag{}, sum);
      });
    };
    add_to(0, w - along_rising);
    add_to(1, along_falling - w);
    add_to(2, w + along_rising);
    add_to(3, Floats4{splat(0.0F), splat(0.0F), splat(0.0F), splat(0.0F)} - (along_falling + w));
  }
}

/// Applies the pushes and clears them, then scales each offset from its cube's centre.
void move_corners(std::size_t count, float scale, const Corners& corners) {
  for (std::size_t i = 0; i < count; i += lanes / 4) {
    const Floats anchor = load(&corners.anchor[i].x);
    const Floats offset = load(&corners.position[i].x) - anchor +
                          load(&corners.push[i].x) * hn::Broadcast<3>(anchor);
    store(anchor + snap(stay_in_cube(offset) * splat(scale)), &corners.position[i].x);
    store(splat(0.0F), &corners.push[i].x);
  }
}

/// Drops the quads whose owners are not in `cells`.
void keep_quads_of(const Region& cells, const Block& block, detail::Net& net) {
  // A coordinate that is out of range borrows the top bit of its byte.
  constexpr std::int32_t guards = 0x808080;
  const std::int32_t least = detail::pack(cells.min - block.sampled().min);
  const std::int32_t most = detail::pack(cells.max - 1 - block.sampled().min);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < net.quad_count; ++i) {
    const std::int32_t owner = net.owner[i];
    net.quads[kept] = net.quads[i];
    net.owner[kept] = owner;
    kept += ((owner + guards - least) & (most + guards - owner) & guards) == guards ? 1 : 0;
  }
  net.quad_count = kept;
}

/// Writes the vertices that quads use, and renumbers them in the quads.
void write_corners(const detail::Net& net, const Corners& corners, std::int32_t* renumbered,
                   VertexWriter& out) {
  const std::span quads(net.quads, net.quad_count);
  std::fill_n(renumbered, net.vertex_count, 0);
  for (const detail::Quad quad : quads) {
    for (const std::int32_t vertex : quad) renumbered[vertex] = 1;
  }
  std::int32_t count = 0;
  vec3* const positions = out.positions;
  vec3* const normals = out.normals;
  for (std::size_t i = 0; i < net.vertex_count; ++i) {
    hn::StoreU(hn::LoadU(RecordTag{}, &corners.position[i].x), RecordTag{}, &positions[count].x);
    hn::StoreU(hn::LoadU(RecordTag{}, &corners.normal[i].x), RecordTag{}, &normals[count].x);
    count += std::exchange(renumbered[i], count);
  }
  out.count = count;
  for (detail::Quad& quad : quads) {
    for (std::int32_t& vertex : quad) vertex = renumbered[vertex];
  }
}

void mesh_tiles(const Block& block, float roundness, Surface& out, Scratch& scratch) {
  Scratch::Frame frame(scratch);
  // Each pass carries a vertex's influence one cube further.
  detail::Net net = detail::build_net(block, Halo{2, 2}.around(block.cells()), frame);
  const std::size_t count = net.vertex_count;
  const Corners corners{frame.take<vec4>(count).data(), frame.take<vec4>(count).data(),
                        frame.take<vec4>(count).data(), frame.take<vec3>(count + 1).data()};
  place_corners(block, net, corners);
  push_corners(detail::squaring_passes[0], net, corners);
  move_corners(count, 1.0F, corners);
  part_flipped_corners(net, corners);
  push_corners(detail::squaring_passes[1], net, corners);
  move_corners(count, roundness, corners);

  keep_quads_of(block.cells(), block, net);
  VertexWriter vertices(block, Shading::tiled, count, out);
  write_corners(net, corners, frame.take<std::int32_t>(count).data(), vertices);
  detail::write_quads(block, {net.quads, net.quad_count}, net.owner, out);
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

  [[nodiscard]] MesherTraits traits() const override { return {.name = "tiles", .halo = {3, 3}}; }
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
