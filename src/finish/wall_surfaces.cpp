#include "wall_surfaces.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "tilescape/surface/face_words.hpp"

namespace tilescape::detail {
namespace {

/// One chunk's share of one cap.
struct Share {
  std::vector<Cap::Run> squares;
  std::vector<std::uint32_t> triangles;
  std::size_t square_count = 0;
};

/// By chunk, as z, x and y, and then by `Side`.
using Shares = std::map<std::tuple<int, int, int>, std::array<Share, 6>>;

Cell cell_of(const WallBox& box, const WallPlane& plane, ivec2 voxel) {
  const int depth = plane.far ? box.voxels(plane.normal_axis) - 1 : 0;
  return box.first_cell + plane.unflatten(voxel, depth);
}

void share_out(const WallBox& box, const WallPlane& plane, const Cap& cap, Shares& shares) {
  ivec3 latest_chunk(0);
  Share* latest = nullptr;
  const auto share_of = [&](ivec2 voxel) -> Share& {
    const ivec3 chunk = chunk_of(cell_of(box, plane, voxel));
    if (latest == nullptr || chunk != latest_chunk) {
      latest = &shares[{chunk.z, chunk.x, chunk.y}][static_cast<int>(plane.side)];
      latest_chunk = chunk;
    }
    return *latest;
  };
  for (const Cap::Run& run : cap.squares) {
    for (int v = run.v, end = 0; v < run.end; v = end) {
      const int room = chunk_size - within_chunk(box.first_cell + v)[plane.v_axis];
      end = std::min(run.end, v + room);
      Share& share = share_of({run.u, v});
      share.squares.push_back({run.u, v, end});
      share.square_count += end - v;
    }
  }
  for (std::uint32_t i = 0; i < cap.owners.size(); ++i)
    share_of(cap.owners[i]).triangles.push_back(i);
}

/// Appends one share to its chunk's surface.
class ShareWriter {
 public:
  ShareWriter(const WallBox& box, Side side, Surface& out)
      : box_(box), plane_(side, box.size), origin_(box.centre(out.origin)), out_(out) {}

  /// Squares share their corners with the run before, where that is beside them.
  void add_squares(const Share& share) {
    Face* face = extend(out_.faces, share.square_count);
    std::size_t first_index = out_.indices.size();
    std::uint32_t* index = extend(out_.indices, 6 * share.square_count);
    const Side side = plane_.side;
    Line right{.u = -1};
    for (const Cap::Run run : share.squares) {
      const bool covered = right.u == run.u && right.v <= run.v && run.end <= right.end;
      const Line left = covered ? right : add_line(run);
      right = add_line({run.u + 1, run.v, run.end});
      std::uint32_t a = left.vertex + (run.v - left.v);
      std::uint32_t b = right.vertex;
      if (plane_.mirrored) std::swap(a, b);
      const std::int32_t owner = owner_of({run.u, run.v});
      for (int k = 0; k < run.end - run.v; ++k, ++a, ++b, first_index += 6, index += 6) {
        index[0] = index[3] = a;
        index[1] = b;
        index[2] = index[4] = b + 1;
        index[5] = a + 1;
        store_face(first_index, owner + pack({0, k, 0}), 4, Role::wall, side, *face++);
      }
    }
  }

  void add_triangles(const Cap& cap, const Share& share) {
    // A small cache is enough to share most points, as triangles come in the order of a sweep.
    std::array<std::array<std::uint32_t, 2>, 256> vertex_of_point;
    vertex_of_point.fill({~0U, 0});
    for (const std::uint32_t i : share.triangles) {
      store_face(out_.indices.size(), owner_of(cap.owners[i]), 3, Role::wall, plane_.side,
                 *extend(out_.faces, 1));
      std::array corners = cap.rest.triangles[i];
      if (plane_.mirrored) std::swap(corners[1], corners[2]);
      for (const std::uint32_t point : corners) {
        auto& cached = vertex_of_point[point % vertex_of_point.size()];
        if (cached[0] != point) {
          cached = {point, static_cast<std::uint32_t>(out_.positions.size())};
          out_.positions.push_back(position_of(cap.rest.points[point]));
        }
        out_.indices.push_back(cached[1]);
      }
    }
  }

  void add_normals() {
    const std::size_t count = out_.positions.size() - out_.normals.size();
    std::fill_n(extend(out_.normals, count), count, vec3(Grid{}.neighbour(Cell(0), plane_.side)));
  }

 private:
  /// Vertices up the border before the voxels at `u`, from `v` to `end` inclusive.
  struct Line {
    int u;
    int v;
    int end;
    std::uint32_t vertex;
  };

  template <class T>
  static T* extend(Buffer<T>& array, std::size_t count) {
    array.resize(array.size() + count);
    return array.data() + array.size() - count;
  }

  Line add_line(Cap::Run run) {
    const Line line{run.u, run.v, run.end, static_cast<std::uint32_t>(out_.positions.size())};
    const auto at = [&](int v) {
      return position_of({box_.border(plane_.u_axis, run.u), box_.border(plane_.v_axis, v)});
    };
    // Only the two ends can be half a voxel from their neighbours.
    const int count = run.end - run.v;
    vec3* const positions = extend(out_.positions, count + 1);
    const vec3 second = at(run.v + 1);
    for (int k = 1; k < count; ++k)
      positions[k] = {second.x, second.y + static_cast<float>(k - 1), second.z};
    positions[0] = at(run.v);
    positions[count] = at(run.end);
    return line;
  }

  [[nodiscard]] vec3 position_of(PlanePoint point) const {
    return vec3(plane_.lift(point) - origin_) * position_step;
  }

  [[nodiscard]] std::int32_t owner_of(ivec2 voxel) const {
    return pack(cell_of(box_, plane_, voxel) - out_.origin);
  }

  const WallBox& box_;
  WallPlane plane_;
  BoxPoint origin_;
  Surface& out_;
};

void write_chunk(const WallBox& box, std::span<const Cap> caps, const Shares::value_type& chunk,
                 Surface& out) {
  const auto [z, x, y] = chunk.first;
  const auto& shares = chunk.second;
  out.reset(ivec3(x, y, z) * chunk_size, Shading::smooth, Part::wall);
  std::size_t squares = 0;
  std::size_t triangles = 0;
  for (const Share& share : shares) {
    squares += share.square_count;
    triangles += share.triangles.size();
  }
  out.faces.reserve(squares + triangles);
  out.indices.reserve(6 * squares + 3 * triangles);
  out.positions.reserve(3 * (squares + triangles) / 2 + chunk_size);
  out.normals.reserve(out.positions.capacity());
  for (std::size_t side = 0; side < shares.size(); ++side) {
    if (shares[side].squares.empty() && shares[side].triangles.empty()) continue;
    ShareWriter writer(box, static_cast<Side>(side), out);
    writer.add_squares(shares[side]);
    writer.add_triangles(caps[side], shares[side]);
    writer.add_normals();
  }
}

}  // namespace

std::vector<Surface> wall_surfaces(const WallBox& box, std::span<const Cap> caps,
                                   Executor& executor) {
  Shares shares;
  for (std::size_t side = 0; side < caps.size(); ++side) {
    share_out(box, WallPlane(static_cast<Side>(side), box.size), caps[side], shares);
  }
  std::vector<const Shares::value_type*> chunks;
  chunks.reserve(shares.size());
  for (const auto& chunk : shares) chunks.push_back(&chunk);
  std::vector<Surface> surfaces(chunks.size());
  executor.for_each(chunks.size(), [&](std::size_t i, std::size_t /*worker*/) {
    write_chunk(box, caps, *chunks[i], surfaces[i]);
  });
  return surfaces;
}

}  // namespace tilescape::detail
