#include "plane_cuts.hpp"

#include <algorithm>

#include "cut_voxels.hpp"
#include "shard.hpp"

namespace tilescape::detail {
namespace {

void add_bare_side(const Block& block, const BareSide& bare, Surface& out) {
  const std::array round = corners_of_face(static_cast<int>(bare.side));
  if (!bare.faces_dug) {
    const int samples = sampled_pattern(block, bare.owner);
    if (std::ranges::all_of(round, [&](int corner) { return is_solid(samples, corner); })) return;
  }
  const Shard shard =
      bare.placed ? Shard{Fill::whole, pattern_count - 1} : shard_at(block, bare.owner);
  const dvec3 centre = bare.owner - out.origin;
  std::array<dvec3, 8> corners;
  std::size_t count = 0;
  for (std::size_t k = 0; k < round.size(); ++k) {
    if (is_solid(shard.pattern, round[k])) {
      corners[count++] = centre + dvec3(corner_position(round[k])) - 0.5;
    }
    const int edge = edge_between(round[k], round[(k + 1) % 4]);
    if (is_crossed(shard.pattern, edge)) corners[count++] = centre + dvec3(shard.crossings[edge]);
  }
  // A plane through a corner of the cube crosses two edges there.
  count = std::unique(corners.data(), corners.data() + count) - corners.data();
  if (count > 1 && corners[0] == corners[count - 1]) --count;
  add_cut_face(bare, {corners.data(), count}, out);
}

}  // namespace

CrossedCubes without_cuts(const Block& block, const CrossedCubes& cubes, Scratch::Frame& frame) {
  if (block.cuts().empty()) return cubes;
  const auto take = [&] {
    std::int32_t* const array = frame.take<std::int32_t>(cubes.count).data();
    std::fill_n(array, cubes.count + Scratch::slack, 0);
    return array;
  };
  std::int32_t* const place = take();
  std::int32_t* const index = take();
  std::int32_t* const pattern = take();
  std::size_t count = 0;
  for (std::size_t i = 0; i < cubes.count; ++i) {
    if (block.cuts()[cubes.index[i]] != Cut::none) continue;
    place[count] = cubes.place[i];
    index[count] = cubes.index[i];
    pattern[count++] = cubes.pattern[i];
  }
  return {count, place, index, pattern};
}

void add_plane_cuts(const Block& block, Surface& out, Scratch& scratch) {
  Scratch::Frame frame(scratch);
  for_each_bare_side(block, cuts_by_column(block, frame),
                     [&](const BareSide& bare) { add_bare_side(block, bare, out); });
}

}  // namespace tilescape::detail
