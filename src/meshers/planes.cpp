// Each voxel alone: the tangent plane through the mean of its crossings, clipped to its cube. The
// samples are at the voxels' corners, so a cube of samples is a voxel.

#include <algorithm>

#include "plane_cuts.hpp"
#include "shard.hpp"
#include "slice_table.hpp"
#include "tilescape/meshers/mesher.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "planes.cpp"
#include <hwy/foreach_target.h>

#include "net-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {
namespace {

using detail::max_slice_corners;

constexpr int max_slice_indices = 3 * (max_slice_corners - 2);

/// The cube's trilinear field.
HWY_INLINE Floats value_at(const CubeSamples& cube, const Floats3& point) {
  const auto on_face = [&](int first) HWY_ATTR {
    return lerp(lerp(cube.at[first], cube.at[first + 1], point.x),
                lerp(cube.at[first + 2], cube.at[first + 3], point.x), point.y);
  };
  return lerp(on_face(0), on_face(4), point.z);
}

/// How far the plane is along `normal` from the cube's first corner. Crossings keep a margin from
/// the samples, which would set the planes of a flat field slightly apart. So where the field's
/// zero is about that near to `mean`, the plane goes through the zero.
HWY_INLINE Floats plane_offset(const CubeSamples& cube, const Floats3& mean,
                               const Floats3& normal) {
  const Floats here = value_at(cube, mean);
  const Floats to_zero = here / (here - value_at(cube, mean + normal));
  const FloatMask close = hn::Abs(to_zero) < splat(2.0F * detail::crossing_margin);
  return dot(normal, mean) + hn::IfThenElseZero(close, to_zero);
}

/// Moves a plane that lies along a face of its cube a step inside. Otherwise it could be lost, or
/// coincide with the plane of the cube beyond.
HWY_INLINE Floats off_faces(const Floats3& normal, Floats offset) {
  const Floats3 size{hn::Abs(normal.x), hn::Abs(normal.y), hn::Abs(normal.z)};
  const Floats across = size.x + size.y + size.z;
  const Floats tilt = across - greater(greater(size.x, size.y), size.z);
  const Floats middle = (normal.x + normal.y + normal.z) * splat(0.5F);
  const Floats room = across * splat(0.5F) - tilt - splat(position_step);
  return hn::IfThenElse(tilt < splat(position_step),
                        lesser(greater(offset, middle - room), middle + room), offset);
}

/// Where the planes of one vector of cubes cut them.
struct Cuts {
  /// For each edge, as a part of it, in whole position steps. Only a crossed edge's has a meaning.
  float along[detail::edge_count][lanes];
  /// The cube's corners that are under the plane.
  std::int32_t pattern[lanes];
  /// A bit for each lane whose plane passes through a corner of its cube.
  unsigned touching;
};

/// A corner within a step of the plane counts as on it, so two crossings either are at the same
/// corner or stay distinct when rounded. Rounding never reverses the order of the depths along an
/// axis, so the pattern is always one that some plane makes.
HWY_INLINE void cut_cubes(const Floats3& normal, Floats offset, Cuts& cuts) {
  Floats depth[8]{offset, offset - normal.x, offset - normal.y, offset - normal.x - normal.y};
  HWY_UNROLL(4)
  for (int corner = 0; corner < 4; ++corner) depth[corner + 4] = depth[corner] - normal.z;
  Ints pattern = splat(0);
  Floats nearest = splat(1.0F);
  HWY_UNROLL(8)
  for (int corner = 0; corner < 8; ++corner) {
    const Floats distance = hn::Abs(depth[corner]);
    nearest = lesser(nearest, distance);
    depth[corner] = hn::IfThenZeroElse(distance < splat(position_step), depth[corner]);
    const IntMask under = hn::RebindMask(IntTag{}, depth[corner] > splat(0.0F));
    pattern = pattern | hn::IfThenElseZero(under, splat(1 << corner));
  }
  store(pattern, cuts.pattern);
  cuts.touching = mask_bits(nearest < splat(position_step));
  HWY_UNROLL(12)
  for (int edge = 0; edge < detail::edge_count; ++edge) {
    const Floats start = depth[detail::edge_start(edge)];
    store(snap(start / (start - depth[detail::edge_end(edge)])), cuts.along[edge]);
  }
}

/// Merges the neighbouring corners of a polygon that coincide, and returns how many are left.
int merge_corners(vec3* corners, int count) {
  const auto left = static_cast<int>(std::unique(corners, corners + count) - corners);
  return left > 1 && corners[0] == corners[left - 1] ? left - 1 : left;
}

/// An edge as records: its start from the cube's centre, and its direction.
struct EdgeLine {
  float start[4];
  float direction[4];
};

constexpr auto edge_lines = [] {
  std::array<EdgeLine, detail::edge_count> lines{};
  for (int edge = 0; edge < detail::edge_count; ++edge) {
    for (int axis = 0; axis < 3; ++axis) {
      lines[edge].start[axis] = (detail::edge_start(edge) >> axis & 1) != 0 ? 0.5F : -0.5F;
    }
    lines[edge].direction[detail::edge_axis(edge)] = 1.0F;
  }
  return lines;
}();

/// Appends polygons to a surface, and trims its arrays when it ends.
class SliceWriter {
 public:
  SliceWriter(const Block& block, std::size_t cubes, Surface& out)
      : vertices_(block, Shading::tiled, max_slice_corners * cubes, out),
        first_sample_(block.sampled().min - block.origin()),
        out_(out) {
    vertices_.count = 0;
    out.indices.resize(max_slice_indices * cubes);
    out.faces.resize(cubes);
  }
  SliceWriter(const SliceWriter&) = delete;
  SliceWriter& operator=(const SliceWriter&) = delete;
  ~SliceWriter() {
    out_.indices.resize(index_count(vertices_.count, face_count_));
    out_.faces.resize(face_count_);
  }

  /// Writes the first `count` lanes. It writes a hexagon for each, which spares a branch, and the
  /// next polygon overwrites what is not needed.
  HWY_INLINE void write(const std::int32_t* place, const Floats3& normal, const Cuts& cuts,
                        std::size_t count) {
    float centres[4 * lanes];
    float normals[4 * lanes];
    const Floats3 centre = splat(vec3(first_sample_)) + unpack_place(load(place));
    store_records(transpose({centre.x, centre.y, centre.z, centre.z}), centres);
    store_records(transpose({normal.x, normal.y, normal.z, normal.z}), normals);

    const RecordTag record;
    const detail::Slice* const slices = detail::slice_table().slices.data();
    const std::int32_t first_owner = detail::pack(first_sample_);
    vec3* const out_positions = vertices_.positions;
    vec3* const out_normals = vertices_.normals;
    std::uint32_t* const indices = out_.indices.data();
    Face* const faces = out_.faces.data();
    std::size_t vertex = vertices_.count;
    std::size_t face = face_count_;
    for (std::size_t lane = 0; lane < count; ++lane) {
      const detail::Slice& slice = slices[cuts.pattern[lane]];
      const auto middle = hn::LoadU(record, centres + 4 * lane);
      const auto facing = hn::LoadU(record, normals + 4 * lane);
      HWY_UNROLL(6)
      for (int k = 0; k < max_slice_corners; ++k) {
        const int edge = slice.edges[k];
        const auto along = hn::Set(record, cuts.along[edge][lane]);
        const auto corner = hn::LoadU(record, edge_lines[edge].start) +
                            hn::LoadU(record, edge_lines[edge].direction) * along;
        hn::StoreU(middle + corner, record, &out_positions[vertex + k].x);
        hn::StoreU(facing, record, &out_normals[vertex + k].x);
      }
      int corners = slice.corners;
      if ((cuts.touching >> lane & 1) != 0) [[unlikely]] {
        corners = merge_corners(out_positions + vertex, corners);
      }
      if (corners < 3) continue;
      const std::uint32_t first_index = index_count(vertex, face);
      write_fan(static_cast<std::uint32_t>(vertex), indices + first_index);
      detail::store_face(first_index, place[lane] + first_owner, corners, Role::surface, Side::none,
                         faces[face++]);
      vertex += corners;
    }
    vertices_.count = vertex;
    face_count_ = face;
  }

 private:
  /// Each polygon has two fewer triangles than corners.
  static std::uint32_t index_count(std::size_t vertices, std::size_t faces) {
    return static_cast<std::uint32_t>(3 * (vertices - 2 * faces));
  }

  static HWY_INLINE void write_fan(std::uint32_t first_vertex, std::uint32_t* to) {
    static constexpr std::uint32_t fan[max_slice_indices]{0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5};
    const hn::RebindToUnsigned<RecordTag> four;
    HWY_UNROLL(3)
    for (int i = 0; i < max_slice_indices; i += 4) {
      hn::StoreU(hn::LoadU(four, fan + i) + hn::Set(four, first_vertex), four, to + i);
    }
  }

  VertexWriter vertices_;
  ivec3 first_sample_;
  std::size_t face_count_ = 0;
  Surface& out_;
};

/// Calls `visit(i, normals, cuts)` for each vector of cubes. `index` is each one's place in the
/// block, and `words` its `all_crossings`.
template <class Visit>
HWY_INLINE void slice_cubes(const Block& block, std::size_t count, const std::int32_t* index,
                            const std::int32_t* words, const Visit& visit) {
  CubeSamples samples[vectors_in_batch];
  Floats3 means[vectors_in_batch];
  Floats3 normals[vectors_in_batch];
  Floats offsets[vectors_in_batch];
  Cuts cuts[vectors_in_batch];
  in_batches(
      count,
      [&](std::size_t i, std::size_t k) HWY_ATTR { samples[k] = load_cubes(block, index + i); },
      [&](std::size_t i, std::size_t k)
          HWY_ATTR { means[k] = mean_crossing(samples[k], load(words + i)); },
      [&](std::size_t i, std::size_t k)
          HWY_ATTR { normals[k] = normal_at(samples[k], means[k], words + i); },
      [&](std::size_t /*i*/, std::size_t k)
          HWY_ATTR { offsets[k] = plane_offset(samples[k], means[k], normals[k]); },
      [&](std::size_t /*i*/, std::size_t k)
          HWY_ATTR { cut_cubes(normals[k], off_faces(normals[k], offsets[k]), cuts[k]); },
      [&](std::size_t i, std::size_t k) HWY_ATTR { visit(i, normals[k], cuts[k]); });
}

void mesh_planes(const Block& block, Surface& out, Scratch& scratch) {
  Scratch::Frame frame(scratch);
  // The cubes that touch the corners within the block's cells are those cells.
  const Region inner_corners{block.cells().min + 1, block.cells().max};
  const detail::CrossedCubes cubes =
      detail::without_cuts(block, detail::find_crossed_cubes(block, inner_corners, frame), frame);
  const std::int32_t* const all_crossings = detail::slice_table().all_crossings.data();
  std::int32_t* const words = frame.take<std::int32_t>(cubes.count).data();
  for (std::size_t i = 0; i < cubes.count + lanes; ++i) words[i] = all_crossings[cubes.pattern[i]];

  SliceWriter writer(block, cubes.count, out);
  slice_cubes(block, cubes.count, cubes.index, words,
              [&](std::size_t i, const Floats3& normals, const Cuts& cuts) HWY_ATTR {
                writer.write(cubes.place + i, normals, cuts, std::min(lanes, cubes.count - i));
              });
}

/// Of a voxel whose samples have `pattern`, and so differ in sign.
detail::Shard crossed_shard(const Block& block, Cell cell, int pattern) {
  std::int32_t index[lanes];
  std::int32_t words[lanes];
  std::fill_n(index, lanes, static_cast<std::int32_t>(block.index_of(cell)));
  std::fill_n(words, lanes, detail::slice_table().all_crossings[pattern]);
  detail::Shard shard{};
  slice_cubes(block, 1, index, words,
              [&](std::size_t /*i*/, const Floats3& /*normals*/, const Cuts& cuts) HWY_ATTR {
                shard.pattern = cuts.pattern[0];
                for (int edge = 0; edge < detail::edge_count; ++edge) {
                  vec3& point = shard.crossings[edge];
                  point = vec3(detail::corner_position(detail::edge_start(edge))) - 0.5F;
                  point[detail::edge_axis(edge)] += cuts.along[edge][0];
                }
              });
  // A plane that only touches its cube makes no polygon.
  const detail::Slice& slice = detail::slice_table().slices[shard.pattern];
  vec3 corners[max_slice_corners];
  for (int k = 0; k < slice.corners; ++k) corners[k] = shard.crossings[slice.edges[k]];
  if (shard.pattern != 0) {
    shard.fill = merge_corners(corners, slice.corners) < 3 ? Fill::whole : Fill::part;
  }
  return shard;
}

}  // namespace
}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescape {
namespace {

HWY_EXPORT(mesh_planes);
HWY_EXPORT(crossed_shard);

class Planes final : public Mesher {
 public:
  [[nodiscard]] MesherTraits traits() const override {
    return {.name = "planes",
            .sampling = {.halo = {1, 1}, .shift = -0.5},
            .seals = false,
            .solid_owners = false};
  }
  void mesh(const Block& block, Surface& out, Scratch& scratch) const override {
    HWY_DYNAMIC_DISPATCH(mesh_planes)(block, out, scratch);
    detail::add_plane_cuts(block, out, scratch);
  }
  void fill(const Block& block, std::span<Fill> out, Scratch& /*scratch*/) const override {
    auto next = out.begin();
    for_each_cell(block.cells(), [&](Cell cell) { *next++ = detail::shard_at(block, cell).fill; });
  }
};

}  // namespace

int detail::sampled_pattern(const Block& block, Cell cell) {
  const float* const first = &block.density()[block.index_of(cell)];
  int pattern = 0;
  for (int corner = 0; corner < 8; ++corner) {
    pattern |= (first[index_step(block, corner_position(corner))] > 0.0F ? 1 : 0) << corner;
  }
  return pattern;
}

detail::Shard detail::shard_at(const Block& block, Cell cell) {
  const int pattern = sampled_pattern(block, cell);
  if (pattern == 0) return {Fill::none, pattern};
  if (pattern == pattern_count - 1) return {Fill::whole, pattern};
  return HWY_DYNAMIC_DISPATCH(crossed_shard)(block, cell, pattern);
}

MesherPtr planes_mesher(const MesherOptions& /*options*/) {
  return std::make_shared<Planes>();
}

}  // namespace tilescape
#endif
