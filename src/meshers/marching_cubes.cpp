// Marching cubes (Lorensen and Cline, 1987). Every ambiguous face keeps its solid corners apart, so
// the two cubes that share it agree.

#include "crossed_cubes.hpp"
#include "tilescape/meshers/mesher.hpp"
#include "triangle_table.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "marching_cubes.cpp"
#include <hwy/foreach_target.h>

#include "tilescape/records-inl.hpp"
#include "vertices-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {
namespace {

/// A triangle is listed as its cube, shifted by this, plus its place in the table.
constexpr int cube_shift = 10;

/// The crossed edges, and so the vertices: those along x, then y, then z.
struct Edges {
  std::size_t count = 0;
  /// The samples at either end, as indices.
  std::int32_t* start;
  std::int32_t* end;
  /// Of the first, packed, with the axis in the top byte.
  std::int32_t* place;
  /// For each axis, by the index of an edge's first sample.
  std::int32_t* vertex_on_edge;
};

Edges list_edges(const Block& block, const detail::CrossedCubes& cubes, const CornerTest& wanted,
                 Scratch::Frame& frame) {
  const auto take = [&](std::size_t count) { return frame.take<std::int32_t>(count).data(); };
  Edges edges{.start = take(3 * cubes.count),
              .end = take(3 * cubes.count),
              .place = take(3 * cubes.count),
              .vertex_on_edge = take(3 * block.density().size())};
  std::int32_t* const crossed = take(cubes.count);
  for (std::size_t i = 0; i < cubes.count; i += lanes) {
    store(unlike_first_corner(load(cubes.pattern + i)) &
              if_first_corner(wanted.within(load(cubes.place + i))),
          crossed + i);
  }
  for (int axis = 0; axis < 3; ++axis) {
    std::int32_t* start = edges.start + edges.count;
    std::int32_t* place = edges.place + edges.count;
    for (std::size_t i = 0; i < cubes.count; i += lanes) {
      const IntMask keep = has_corner_along(axis, load(crossed + i));
      start = append_where(keep, load(cubes.index + i), start);
      place = append_where(keep, load(cubes.place + i) + splat(axis << 24), place);
    }
    const int stride = block.stride()[axis];
    for (; edges.start + edges.count != start; ++edges.count) {
      const std::int32_t first = edges.start[edges.count];
      edges.vertex_on_edge[3 * first + axis] = static_cast<std::int32_t>(edges.count);
      edges.end[edges.count] = first + stride;
    }
  }
  for (std::int32_t* array : {edges.start, edges.end, edges.place}) {
    std::fill_n(array + edges.count, lanes, array[0]);
  }
  return edges;
}

/// The triangles of the cubes that have all their corners wanted.
std::span<const std::int32_t> list_triangles(const detail::CrossedCubes& cubes,
                                             const CornerTest& wanted, Scratch::Frame& frame) {
  std::int32_t* const whole = frame.take<std::int32_t>(cubes.count).data();
  std::int32_t* whole_end = whole;
  for (std::size_t i = 0; i < cubes.count; i += lanes) {
    const Ints cube = hn::ShiftLeft<cube_shift>(hn::Iota(IntTag{}, 0) + splat(static_cast<int>(i)));
    whole_end = append_where(wanted.within(load(cubes.place + i)) == splat(0xFF),
                             cube + load(cubes.pattern + i), whole_end);
  }
  const auto& first = detail::triangle_table().first;
  const hn::FixedTag<std::int32_t, 4> four;
  std::int32_t* const triangles =
      frame.take<std::int32_t>(detail::max_cube_triangles * cubes.count).data();
  std::int32_t* end = triangles;
  for (const std::int32_t cube : std::span(whole, whole_end)) {
    const int pattern = cube & 0xFF;
    const std::int32_t triangle = cube - pattern + first[pattern];
    static_assert(detail::max_cube_triangles == 5);
    hn::StoreU(hn::Iota(four, 0) + hn::Set(four, triangle), four, end);
    end[4] = triangle + 4;
    end += first[pattern + 1] - first[pattern];
  }
  return {triangles, end};
}

/// A sample and the fall of the field across it, by central differences.
struct Sample {
  Floats value;
  Floats3 fall;
};

HWY_INLINE Sample load_samples(const Block& block, const std::int32_t* index) {
  const auto row = [&](int step) HWY_ATTR {
    const float* const first = block.density().data() + step;
    return load_records([=](std::size_t lane) { return first + index[lane]; });
  };
  const ivec3 stride = block.stride();
  const Floats4 along_x = transpose(row(-1));
  return {along_x.y,
          {along_x.x - along_x.z, transpose(row(-stride.y) - row(stride.y)).x,
           transpose(row(-stride.z) - row(stride.z)).x}};
}

void write_vertices(const Block& block, const Edges& edges, const VertexWriter& out) {
  const Floats3 first_sample = splat(vec3(block.sampled().min - block.origin()));
  for (std::size_t i = 0; i < edges.count; i += lanes) {
    const Sample a = load_samples(block, edges.start + i);
    const Sample b = load_samples(block, edges.end + i);
    const Floats t = snap(crossing(a.value, b.value));
    const Ints axis = byte_of<3>(load(edges.place + i));
    Floats3 position = first_sample + unpack_place(load(edges.place + i));
    Floats3 fall = a.fall + (b.fall - a.fall) * t;
    // Across a thin sheet, central differences can point into the solid. The edge's own cannot.
    const Floats edge_fall = (a.value - b.value) * splat(2.0F);
    const auto follow_edge = [&](int which, Floats& coordinate, Floats& part) HWY_ATTR {
      const FloatMask along = hn::RebindMask(FloatTag{}, axis == splat(which));
      coordinate += hn::IfThenElseZero(along, t);
      part = hn::IfThenElse(hn::And(along, part * edge_fall <= splat(0.0F)), edge_fall, part);
    };
    follow_edge(0, position.x, fall.x);
    follow_edge(1, position.y, fall.y);
    follow_edge(2, position.z, fall.z);
    const auto edge_direction = [&](int lane) {
      vec3 direction(0.0F);
      direction[edges.place[i + lane] >> 24] =
          block.density()[edges.start[i + lane]] > 0.0F ? 1.0F : -1.0F;
      return direction;
    };
    store(position, out.positions + i);
    store(normalise(fall, edge_direction), out.normals + i);
  }
}

void write_triangles(const Block& block, const detail::CrossedCubes& cubes,
                     std::span<const std::int32_t> triangles, const std::int32_t* vertex_on_edge,
                     Surface& out) {
  std::array<std::int32_t, detail::edge_count> step{};
  for (int edge = 0; edge < detail::edge_count; ++edge) {
    step[edge] = 3 * detail::index_step(block, detail::corner_position(detail::edge_start(edge))) +
                 detail::edge_axis(edge);
  }
  std::array<std::int32_t, 8> owner{};
  for (int corner = 0; corner < 8; ++corner) {
    owner[corner] =
        detail::pack(block.sampled().min - out.origin + detail::corner_position(corner));
  }
  const std::size_t count = triangles.size();
  out.indices.resize(3 * count);
  out.faces.resize(count);
  std::uint32_t* const indices = out.indices.data();
  Face* const faces = out.faces.data();
  const detail::CubeTriangle* const table = detail::triangle_table().triangles.data();
  const std::int32_t* const index = cubes.index;
  const std::int32_t* const place = cubes.place;
  for (std::size_t i = 0; i < count; ++i) {
    const std::int32_t cube = triangles[i] >> cube_shift;
    const detail::CubeTriangle& triangle = table[triangles[i] & ((1 << cube_shift) - 1)];
    const std::int32_t* const on_edge = vertex_on_edge + 3 * index[cube];
    for (int k = 0; k < 3; ++k) indices[3 * i + k] = on_edge[step[triangle.edges[k]]];
    detail::store_face(3 * i, place[cube] + owner[triangle.owner], 3, Role::surface, Side::none,
                       faces[i]);
  }
}

void mesh_marching_cubes(const Block& block, Surface& out, Scratch& scratch) {
  Scratch::Frame frame(scratch);
  const Region samples = Halo{0, 1}.around(block.cells());
  const detail::CrossedCubes cubes = detail::find_crossed_cubes(block, samples, frame);
  const CornerTest wanted(block, samples);
  const Edges edges = list_edges(block, cubes, wanted, frame);
  const VertexWriter vertices(block, Shading::smooth, edges.count, out);
  write_vertices(block, edges, vertices);
  write_triangles(block, cubes, list_triangles(cubes, wanted, frame), edges.vertex_on_edge, out);
}

}  // namespace
}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescape {
namespace {

HWY_EXPORT(mesh_marching_cubes);

class MarchingCubes final : public Mesher {
 public:
  [[nodiscard]] MesherTraits traits() const override {
    return {.name = "marching-cubes",
            .sampling = {.halo = {1, 2}},
            .reach = 1,
            .shares_vertices = true};
  }
  void mesh(const Block& block, Surface& out, Scratch& scratch) const override {
    HWY_DYNAMIC_DISPATCH(mesh_marching_cubes)(block, out, scratch);
  }
};

}  // namespace

MesherPtr marching_cubes_mesher(const MesherOptions& /*options*/) {
  return std::make_shared<MarchingCubes>();
}

}  // namespace tilescape
#endif
