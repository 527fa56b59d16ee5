#include "net.hpp"

#include <algorithm>
#include <cstring>
#include <span>

#include "net_table.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "net.cpp"
#include <hwy/foreach_target.h>

#include "vertices-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {
namespace {

namespace loop_word = detail::loop_word;

/// In the map from cubes to vertices, this marks a place in the list of crowded cubes.
constexpr std::int32_t crowded_mark = std::int32_t{1} << 30;

/// A cube that may have several vertices. These are rare, and take a slow path.
struct CrowdedCube {
  std::int32_t place;
  std::int32_t index;
  std::int32_t own_corners;
  std::span<const detail::NetLoop> loops;
  std::array<std::int32_t, 4> vertices;

  [[nodiscard]] std::int32_t vertex_on(int edge) const {
    std::size_t k = 0;
    while ((loops[k].word >> (loop_word::edges_shift + edge) & 1) == 0) ++k;
    return vertices[k];
  }
};

/// Whether the cube across `face` is risky too. That face is ambiguous, so it is its risky one.
bool meets_risky_cube(const Block& block, std::int32_t place, Side face) {
  const Cell cube = Grid{}.neighbour(block.sampled().min + detail::unpack(place), face);
  if (!block.sampled().contains(cube) || !block.sampled().contains(cube + 1)) return false;
  int pattern = 0;
  for (int corner = 0; corner < 8; ++corner) {
    if (block.density()[block.index_of(cube + detail::corner_position(corner))] > 0.0F) {
      pattern |= 1 << corner;
    }
  }
  return detail::net_table().patterns[pattern].risky_face != Side::none;
}

class NetBuilder {
 public:
  NetBuilder(const Block& block, int margin, Scratch::Frame& frame)
      : block_(block),
        frame_(frame),
        all_cells_(Halo{margin, margin}.around(block.cells())),
        cubes_(detail::find_crossed_cubes(block, all_cells_, frame)) {}

  detail::Net build() {
    classify_cubes();
    add_vertices(true);
    const std::size_t own_vertices = vertex_count_;
    const bool has_margin = all_cells_ != block_.cells();
    if (has_margin) add_vertices(false);
    for (std::int32_t* array : {place_, index_, loop_})
      std::fill_n(array + vertex_count_, lanes, 0);

    for (int axis = 0; axis < 3; ++axis) add_quads(axis, own_edges_);
    const std::size_t own_quads = quad_count_;
    for (int axis = 0; has_margin && axis < 3; ++axis) add_quads(axis, margin_edges_);
    // Padding names the vertex past the last, so that what is computed for it goes nowhere.
    const auto spare = static_cast<std::int32_t>(vertex_count_);
    std::fill_n(quads_ + quad_count_, lanes, detail::Quad{spare, spare, spare, spare});
    return {vertex_count_, own_vertices, place_, index_, loop_, {crowded_vertices_, crowded_count_},
            quad_count_,   own_quads,    quads_, owner_};
  }

 private:
  std::int32_t* take(std::size_t count) { return frame_.take<std::int32_t>(count).data(); }

  void classify_cubes() {
    const detail::CrossedCubes cubes = cubes_;
    const CornerTest own(block_, block_.cells());
    const CornerTest all(block_, all_cells_);
    const detail::NetTable& table = detail::net_table();
    for (std::size_t i = 0; i < hwy::RoundUpTo(cubes.count, lanes); ++i) {
      plain_loop_[i] = table.plain_loop[cubes.pattern[i]];
    }
    std::int32_t* listed_end = list_;
    for (std::size_t i = 0; i < cubes.count; i += lanes) {
      const Ints place = load(cubes.place + i);
      const Ints pattern = load(cubes.pattern + i);
      const Ints own_corners = own.within(place) & pattern;
      const Ints crossed = unlike_first_corner(pattern);
      const Ints own_edges = crossed & (own_corners | hn::Neg(own_corners & splat(1)));
      store(own_corners, own_corners_ + i);
      store(own_edges, own_edges_ + i);
      store(hn::AndNot(own_edges, crossed & if_first_corner(all.within(place))), margin_edges_ + i);
      listed_end = append_where(load(plain_loop_ + i) < splat(0),
                                hn::Iota(IntTag{}, 0) + splat(static_cast<int>(i)), listed_end);
    }

    crowded_ = frame_.take<CrowdedCube>(listed_end - list_);
    for (std::int32_t k = 0; k < std::ssize(crowded_); ++k) {
      const std::int32_t i = list_[k];
      const detail::NetPattern& pattern = table.patterns[cubes.pattern[i]];
      const bool flipped = pattern.risky_face != Side::none &&
                           meets_risky_cube(block_, cubes.place[i], pattern.risky_face);
      const detail::NetLoop& first =
          table.loops[flipped ? pattern.first_flipped_loop : pattern.first_loop];
      crowded_[k] = {cubes.place[i], cubes.index[i], own_corners_[i],
                     std::span(&first, first.siblings)};
      vertex_of_cube_[cubes.index[i]] = crowded_mark | k;
    }
  }

  /// Adds the vertices that the block's own quads use, or else the rest.
  void add_vertices(bool own) {
    const detail::CrossedCubes cubes = cubes_;
    std::size_t count = vertex_count_;
    for (std::size_t i = 0; i < cubes.count; i += lanes) {
      const Ints loop = load(plain_loop_ + i);
      const IntMask spare =
          (shift_right<loop_word::owners_shift>(loop) & load(own_corners_ + i)) == splat(0);
      const IntMask keep = hn::And(loop > splat(0), own ? hn::Not(spare) : spare);
      const Ints index = load(cubes.index + i);
      append_where(keep, load(cubes.place + i), place_ + count);
      append_where(keep, index, index_ + count);
      count = append_where(keep, loop, loop_ + count) - loop_;
    }
    for (std::size_t vertex = vertex_count_; vertex < count; ++vertex) {
      vertex_of_cube_[index_[vertex]] = static_cast<std::int32_t>(vertex);
    }
    for (CrowdedCube& cube : crowded_) {
      for (std::size_t k = 0; k < cube.loops.size(); ++k) {
        const std::int32_t word = cube.loops[k].word;
        if (((word >> loop_word::owners_shift & cube.own_corners) != 0) != own) continue;
        cube.vertices[k] = static_cast<std::int32_t>(count);
        crowded_vertices_[crowded_count_++] = cube.vertices[k];
        place_[count] = cube.place;
        index_[count] = cube.index;
        loop_[count++] = word;
      }
    }
    vertex_count_ = count;
  }

  /// Adds a quad round each of `edges` that leaves a cube's first corner along `axis`.
  void add_quads(int axis, const std::int32_t* edges) {
    const detail::CrossedCubes cubes = cubes_;
    // The lowest bit of an entry says that the quad faces backward, and the rest is its cube.
    std::int32_t* listed_end = list_;
    std::int32_t* owner_end = owner_ + quad_count_;
    const Ints forward = splat(2 * axis << 24);
    const Ints turn = splat(1 << 24 | 1 << 8 * axis);
    for (std::size_t i = 0; i < cubes.count; i += lanes) {
      const IntMask keep = has_corner_along(axis, load(edges + i));
      const Ints backward = hn::AndNot(load(cubes.pattern + i), splat(1));
      const Ints owner = load(cubes.place + i) + forward + (turn & hn::Neg(backward));
      listed_end =
          append_where(keep, hn::ShiftLeft<1>(load(cubes.index + i)) + backward, listed_end);
      owner_end = append_where(keep, owner, owner_end);
    }

    const std::ptrdiff_t u = block_.stride()[(axis + 1) % 3];
    const std::ptrdiff_t v = block_.stride()[(axis + 2) % 3];
    const std::int32_t* const vertex_of_cube = vertex_of_cube_;
    detail::Quad* quad = quads_ + quad_count_;
    for (const std::uint32_t entry : std::span(list_, listed_end)) {
      const std::int32_t* const around = vertex_of_cube + (entry >> 1);
      // In the cube at -u, -v or both, the quad's edge is this one's, plus 1, 2 or both.
      const auto vertex = [&](std::int32_t mapped, int edge) {
        if (mapped < crowded_mark) [[likely]] {
          return mapped;
        }
        return crowded_[mapped - crowded_mark].vertex_on(4 * axis + edge);
      };
      const std::uint32_t swap = 2 * (entry & 1);
      (*quad)[0] = vertex(around[-u - v], 3);
      (*quad)[1 + swap] = vertex(around[-v], 2);
      (*quad)[2] = vertex(around[0], 0);
      (*quad++)[3 - swap] = vertex(around[-u], 1);
    }
    quad_count_ = quad - quads_;
  }

  const Block& block_;
  Scratch::Frame& frame_;
  Region all_cells_;
  detail::CrossedCubes cubes_;

  // For each cube. Edges are marked by the corner that they lead to from the first.
  std::int32_t* plain_loop_ = take(cubes_.count);
  std::int32_t* own_corners_ = take(cubes_.count);
  std::int32_t* own_edges_ = take(cubes_.count);
  std::int32_t* margin_edges_ = take(cubes_.count);
  std::int32_t* list_ = take(cubes_.count);
  std::int32_t* vertex_of_cube_ = take(block_.density().size());
  std::span<CrowdedCube> crowded_;

  std::size_t vertex_count_ = 0;
  std::int32_t* place_ = take(4 * cubes_.count);
  std::int32_t* index_ = take(4 * cubes_.count);
  std::int32_t* loop_ = take(4 * cubes_.count);
  std::size_t crowded_count_ = 0;
  std::int32_t* crowded_vertices_ = take(4 * cubes_.count);

  std::size_t quad_count_ = 0;
  std::int32_t* owner_ = take(3 * cubes_.count);
  detail::Quad* quads_ = frame_.take<detail::Quad>(3 * cubes_.count).data();
};

detail::Net net_of(const Block& block, int margin, Scratch::Frame& frame) {
  return NetBuilder(block, margin, frame).build();
}

}  // namespace
}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescape {

HWY_EXPORT(net_of);

namespace {

/// Moves the vertices of the cubes that a wall's planes cut onto those planes.
void pin_rim(const Region& walls, Surface& surface) {
  const vec3 first = dvec3(walls.min) - dvec3(surface.origin);
  const vec3 last = dvec3(walls.max - 1) - dvec3(surface.origin);
  if (glm::all(glm::lessThan(first, vec3(0.0F))) &&
      glm::all(glm::greaterThanEqual(last, vec3(chunk_size))))
    return;
  for (vec3& position : surface.positions) {
    position = glm::mix(position, first - 0.5F, glm::lessThan(position, first));
    position = glm::mix(position, last + 0.5F, glm::greaterThan(position, last));
  }
}

}  // namespace

detail::Net detail::build_net(const Block& block, int margin, Scratch::Frame& frame) {
  return HWY_DYNAMIC_DISPATCH(net_of)(block, margin, frame);
}

void detail::write_quads(const Block& block, const Net& net, Surface& out) {
  if (block.walls()) pin_rim(*block.walls(), out);
  const std::span<const Quad> quads(net.quads, net.own_quad_count);
  out.indices.resize(6 * quads.size());
  out.faces.resize(quads.size());
  std::uint32_t* const indices = out.indices.data();
  Face* const faces = out.faces.data();
  const std::int32_t* const owners = net.owner;
  const std::int32_t rebase = pack(block.sampled().min - out.origin);
  for (std::size_t i = 0; i < quads.size(); ++i) {
    // Corners 0 1 2 3 are written twice, overlapping, and then one is mended: 0 1 2, 0 2 3.
    const std::int32_t owner = owners[i];
    std::memcpy(indices + 6 * i + 2, &quads[i], sizeof(Quad));
    std::memcpy(indices + 6 * i, &quads[i], sizeof(Quad));
    indices[6 * i + 3] = quads[i][0];
    store_face(6 * i, (owner & 0xFFFFFF) + rebase, 4, Role::surface, static_cast<Side>(owner >> 24),
               faces[i]);
  }
}

}  // namespace tilescape
#endif
