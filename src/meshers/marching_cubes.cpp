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

struct Lists {
  /// For each vertex, its edge: 4 x the cube whose first corner starts it, plus its axis.
  std::int32_t* edges;
  std::int32_t* triangles;
  /// By 3 x the index of an edge's first sample, plus its axis.
  std::int32_t* vertex_on_edge;
  std::size_t vertex_count = 0;
  std::size_t triangle_count = 0;
};

void fill_lists(const detail::CrossedCubes& cubes, Lists& lists) {
  const auto& first = detail::triangle_table().first;
  const hn::FixedTag<std::int32_t, 4> four;
  Lists out = lists;
  for (std::int32_t i = 0; i < static_cast<std::int32_t>(cubes.count); ++i) {
    const int pattern = cubes.pattern[i];
    const int within = cubes.within[i];
    // A bit for each corner that differs from the first, if both are wanted.
    const int crossed = (pattern ^ -(pattern & 1)) & within & -(within & 1);
    std::int32_t* const on_edge = out.vertex_on_edge + 3 * cubes.index[i];
    for (int axis = 0; axis < 3; ++axis) {
      on_edge[axis] = static_cast<std::int32_t>(out.vertex_count);
      out.edges[out.vertex_count] = 4 * i + axis;
      out.vertex_count += crossed >> (1 << axis) & 1;
    }
    static_assert(detail::max_cube_triangles == 5);
    const std::int32_t triangle = (i << cube_shift) + first[pattern];
    hn::StoreU(hn::Iota(four, 0) + hn::Set(four, triangle), four, out.triangles + out.triangle_count);
    out.triangles[out.triangle_count + 4] = triangle + 4;
    out.triangle_count += (first[pattern + 1] - first[pattern]) & -((within + 1) >> 8);
  }
  lists = out;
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

void write_vertices(const Block& block, const detail::CrossedCubes& cubes, const Lists& lists,
                    const VertexWriter& out, Scratch::Frame& frame) {
  const std::size_t padded = hwy::RoundUpTo(lists.vertex_count, lanes);
  std::fill(lists.edges + lists.vertex_count, lists.edges + padded, lists.edges[0]);
  std::int32_t* const start = frame.take<std::int32_t>(padded).data();
  std::int32_t* const end = frame.take<std::int32_t>(padded).data();
  std::int32_t* const place = frame.take<std::int32_t>(padded).data();
  const std::array stride{block.stride().x, block.stride().y, block.stride().z};
  for (std::size_t i = 0; i < padded; ++i) {
    const std::int32_t edge = lists.edges[i];
    start[i] = cubes.index[edge >> 2];
    end[i] = start[i] + stride[edge & 3];
    place[i] = cubes.place[edge >> 2];
  }

  const Floats3 first_sample = splat(vec3(block.sampled().min - block.origin()));
  for (std::size_t i = 0; i < padded; i += lanes) {
    const Sample a = load_samples(block, start + i);
    const Sample b = load_samples(block, end + i);
    const Floats t = snap(crossing(a.value, b.value));
    const Ints axis = hn::And(load(lists.edges + i), splat(3));
    Floats3 position = first_sample + unpack_place(load(place + i));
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
      direction[lists.edges[i + lane] & 3] = block.density()[start[i + lane]] > 0.0F ? 1.0F : -1.0F;
      return direction;
    };
    store(position, out.positions + i);
    store(normalise(fall, edge_direction), out.normals + i);
  }
}

void write_triangles(const Block& block, const detail::CrossedCubes& cubes, const Lists& lists,
                     Surface& out) {
  std::array<std::int32_t, detail::edge_count> step{};
  for (int edge = 0; edge < detail::edge_count; ++edge) {
    step[edge] = 3 * detail::index_step(block, detail::corner_position(detail::edge_start(edge))) +
                 detail::edge_axis(edge);
  }
  std::array<std::int32_t, 8> owner{};
  for (int corner = 0; corner < 8; ++corner) {
    owner[corner] =
        detail::pack(block.sampled().min - out.origin + detail::corner_position(corner)) + (3 << 24);
  }
  const std::size_t count = lists.triangle_count;
  out.indices.resize(3 * count);
  out.faces.resize(count);
  std::uint32_t* const indices = out.indices.data();
  Face* const faces = out.faces.data();
  const detail::CubeTriangle* const table = detail::triangle_table().triangles.data();
  const std::int32_t* const triangles = lists.triangles;
  const std::int32_t* const vertex_on_edge = lists.vertex_on_edge;
  const std::int32_t* const index = cubes.index;
  const std::int32_t* const place = cubes.place;
  for (std::size_t i = 0; i < count; ++i) {
    const std::int32_t cube = triangles[i] >> cube_shift;
    const detail::CubeTriangle& triangle = table[triangles[i] & ((1 << cube_shift) - 1)];
    const std::int32_t* const on_edge = vertex_on_edge + 3 * index[cube];
    for (int k = 0; k < 3; ++k) indices[3 * i + k] = on_edge[step[triangle.edges[k]]];
    detail::store_face({static_cast<std::uint32_t>(3 * i), place[cube] + owner[triangle.owner],
                        static_cast<int>(Side::none) << 24},
                       faces[i]);
  }
}

void mesh_marching_cubes(const Block& block, Surface& out, Scratch& scratch) {
  Scratch::Frame frame(scratch);
  const detail::CrossedCubes cubes =
      detail::find_crossed_cubes(block, Halo{0, 1}.around(block.cells()), frame);
  Lists lists{frame.take<std::int32_t>(3 * cubes.count).data(),
              frame.take<std::int32_t>(detail::max_cube_triangles * cubes.count).data(),
              frame.take<std::int32_t>(3 * block.density().size()).data()};
  fill_lists(cubes, lists);
  const VertexWriter vertices(block, Shading::smooth, lists.vertex_count, out);
  if (lists.vertex_count == 0) return;
  write_vertices(block, cubes, lists, vertices, frame);
  write_triangles(block, cubes, lists, out);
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
    return {.name = "marching-cubes", .halo = {1, 2}, .reach = 1};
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
