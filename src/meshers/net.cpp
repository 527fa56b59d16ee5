#include "net.hpp"

#include <cstring>

#include "net_table.hpp"

namespace tilescape::detail {
namespace {

/// Marks a cube with several vertices, in the map from cubes to their first vertex.
constexpr std::int32_t several = std::int32_t{1} << 30;

/// A quad as seen from the cube whose first corner starts its edge.
struct QuadLayout {
  /// For each of its corners: the step to that corner's cube, and the edge's bit in that cube.
  std::array<std::int32_t, 4> step;
  std::array<std::int32_t, 4> edge;
  std::int32_t owner;
};

std::array<QuadLayout, 6> quad_layouts(const Block& block) {
  std::array<QuadLayout, 6> layouts{};
  for (int side = 0; side < 6; ++side) {
    const int axis = side / 2;
    const bool backward = side % 2 == 1;
    const std::array<int, 4> round = backward ? std::array{3, 1, 0, 2} : std::array{3, 2, 0, 1};
    for (int corner = 0; corner < 4; ++corner) {
      const int edge = 4 * axis + round[corner];
      layouts[side].step[corner] = -index_step(block, corner_position(edge_start(edge)));
      layouts[side].edge[corner] = 1 << (16 + edge);
    }
    layouts[side].owner = side << 24 | pack(corner_position(backward ? 1 << axis : 0));
  }
  return layouts;
}

/// Whether the cube across `face` is risky on that face too.
bool meets_risky_cube(const Block& block, std::int32_t place, Side face) {
  const Cell cube = Grid{}.neighbour(block.sampled().min + unpack(place), face);
  if (!block.sampled().contains(cube) || !block.sampled().contains(cube + 1)) return false;
  int pattern = 0;
  for (int corner = 0; corner < 8; ++corner) {
    if (block.density()[block.index_of(cube + corner_position(corner))] > 0.0F) {
      pattern |= 1 << corner;
    }
  }
  // The shared face is ambiguous, and a risky cube has no other that is.
  return net_table().patterns[pattern].risky_face != Side::none;
}

struct Vertices {
  std::int32_t* place;
  std::int32_t* index;
  std::int32_t* loop;
  /// For each crossed cube, by its index.
  std::int32_t* first_of_cube;
  std::int32_t count = 0;
};

void add_vertices(const Block& block, const CrossedCubes& cubes, Vertices& vertices) {
  const NetTable& table = net_table();
  const NetLoop* const loops = table.loops.data();
  Vertices out = vertices;
  for (std::size_t i = 0; i < cubes.count; ++i) {
    const std::int32_t place = cubes.place[i];
    const std::int32_t index = cubes.index[i];
    const std::int32_t within = cubes.within[i];
    const auto add = [&](int loop) {
      out.place[out.count] = place;
      out.index[out.count] = index;
      out.loop[out.count] = loops[loop].edges << 16 | loop;
      out.count += (loops[loop].owners & within) != 0 ? 1 : 0;
    };
    const NetPattern& pattern = table.patterns[cubes.pattern[i]];
    if (pattern.plain) [[likely]] {
      out.first_of_cube[index] = out.count;
      add(pattern.first_loop);
      continue;
    }
    out.first_of_cube[index] = out.count | several;
    const bool flipped =
        pattern.risky_face != Side::none && meets_risky_cube(block, place, pattern.risky_face);
    const int first = flipped ? pattern.first_flipped_loop : pattern.first_loop;
    for (int k = 0; k < loops[first].siblings; ++k) add(first + k);
  }
  vertices.count = out.count;
}

/// Lists, as 8 x cube + side, the first edges that are crossed and whose solid end is wanted.
std::size_t list_edges(const CrossedCubes& cubes, std::int32_t* edges) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < cubes.count; ++i) {
    const int pattern = cubes.pattern[i];
    const int owners = pattern & cubes.within[i];
    // A bit for each corner: it is air beside a wanted first corner, or wanted beside an air one.
    const int faces = (~pattern & -(owners & 1)) | (owners & ((pattern & 1) - 1));
    const int first_side = static_cast<int>(i) * 8 + (~pattern & 1);
    for (int axis = 0; axis < 3; ++axis) {
      edges[count] = first_side + 2 * axis;
      count += faces >> (1 << axis) & 1;
    }
  }
  return count;
}

}  // namespace

Net build_net(const Block& block, const Region& cells, Scratch::Frame& frame) {
  const CrossedCubes cubes = find_crossed_cubes(block, cells, frame);
  const auto take = [&](std::size_t count) { return frame.take<std::int32_t>(count).data(); };
  Vertices vertices{take(4 * cubes.count), take(4 * cubes.count), take(4 * cubes.count),
                    take(block.density().size())};
  add_vertices(block, cubes, vertices);
  for (std::int32_t* array : {vertices.place, vertices.index, vertices.loop}) {
    std::fill_n(array + vertices.count, Scratch::slack, 0);
  }

  std::int32_t* const owner = take(3 * cubes.count);
  const std::size_t quad_count = list_edges(cubes, owner);
  Quad* const quads = frame.take<Quad>(quad_count).data();
  const std::array<QuadLayout, 6> layouts = quad_layouts(block);
  for (std::size_t i = 0; i < quad_count; ++i) {
    const std::int32_t cube = owner[i] >> 3;
    const QuadLayout& layout = layouts[owner[i] & 7];
    const std::int32_t* const around = vertices.first_of_cube + cubes.index[cube];
    const std::int32_t a = around[layout.step[0]];
    const std::int32_t b = around[layout.step[1]];
    const std::int32_t c = around[layout.step[2]];
    const std::int32_t d = around[layout.step[3]];
    quads[i] = {a, b, c, d};
    owner[i] = cubes.place[cube] + layout.owner;
    if ((a | b | c | d) < several) [[likely]] {
      continue;
    }
    for (int corner = 0; corner < 4; ++corner) {
      std::int32_t& vertex = quads[i][corner];
      for (vertex &= ~several; (vertices.loop[vertex] & layout.edge[corner]) == 0;) ++vertex;
    }
  }
  // Padding names the vertex past the last, so that what is computed for it goes nowhere.
  const std::int32_t spare = vertices.count;
  std::fill_n(quads + quad_count, Scratch::slack, Quad{spare, spare, spare, spare});
  return {static_cast<std::size_t>(vertices.count), vertices.place, vertices.index, vertices.loop,
          quad_count, quads, owner};
}

void write_quads(const Block& block, std::span<const Quad> quads, const std::int32_t* owner,
                 Surface& out) {
  out.indices.resize(6 * quads.size());
  out.faces.resize(quads.size());
  std::uint32_t* const indices = out.indices.data();
  Face* const faces = out.faces.data();
  const std::int32_t rebase = pack(block.sampled().min - out.origin) + (4 << 24);
  for (std::uint32_t i = 0; i < quads.size(); ++i) {
    const Quad quad = quads[i];
    const Quad fan{quad[0], quad[1], quad[2], quad[0]};
    std::memcpy(indices + 6 * i, &fan, sizeof(fan));
    std::memcpy(indices + 6 * i + 4, &quad[2], 2 * sizeof(quad[2]));
    store_face({6 * i, (owner[i] & 0xFFFFFF) + rebase, owner[i] & ~0xFFFFFF}, faces[i]);
  }
}

}  // namespace tilescape::detail
