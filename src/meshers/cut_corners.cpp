#include "cut_corners.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "crossed_cubes.hpp"
#include "tile_shape.hpp"
#include "tilescape/surface/surface.hpp"

namespace tilescape::detail {
namespace {

/// How far a vertex may slide to meet ground that is not level. More would fold tiles.
constexpr float sloping_reach = 0.25F;
/// How far the face of a cut gives way to meet the ground at its lip. A roof does not, and a side
/// hardly does, so that the mouth of a tunnel stays open.
constexpr float floor_give = 0.12F;
constexpr float side_give = 0.06F;
/// How much of the ground's distance from its voxel's face the far side of a cut in it follows.
/// So a hole in the ground is never very shallow or very deep.
constexpr float floor_follow = 0.55F;

/// The cube's trilinear density, but for its cuts.
class UncutCube {
 public:
  UncutCube(const Block& block, std::int32_t index) {
    for (int corner = 0; corner < 8; ++corner) {
      const std::size_t at = index + index_step(block, corner_position(corner));
      density_[corner] = block.uncut_density(at);
      pattern |= static_cast<int>(density_[corner] > 0.0F) << corner;
      cuts |= static_cast<int>(block.cuts()[at] != Cut::none) << corner;
    }
  }

  struct Slope {
    float value;
    vec3 gradient;
  };

  /// `offset` is from the cube's centre.
  [[nodiscard]] Slope at(vec3 offset) const {
    const vec3 t = offset + 0.5F;
    const auto lerp = [](float a, float b, float part) { return a + (b - a) * part; };
    const auto& d = density_;
    const std::array row{lerp(d[0], d[1], t.x), lerp(d[2], d[3], t.x), lerp(d[4], d[5], t.x),
                         lerp(d[6], d[7], t.x)};
    const float north = lerp(row[0], row[1], t.y);
    const float south = lerp(row[2], row[3], t.y);
    return {lerp(north, south, t.z),
            {lerp(lerp(d[1] - d[0], d[3] - d[2], t.y), lerp(d[5] - d[4], d[7] - d[6], t.y), t.z),
             lerp(row[1] - row[0], row[3] - row[2], t.z), south - north}};
  }

  /// A bit for each corner.
  int pattern = 0;
  int cuts = 0;

 private:
  std::array<float, 8> density_{};
};

/// The corners on the low side of each axis.
constexpr std::array low_corners{0x55, 0x33, 0x0F};

/// The low ends of the edges along `axis` that `pattern` crosses.
int crossings_along(int axis, int pattern) {
  return (pattern ^ pattern >> (1 << axis)) & low_corners[axis];
}

/// Moves along the axes where `free` is 1, to where the density is 0.
vec3 slide_to_ground(const UncutCube& cube, vec3 offset, vec3 free, float reach) {
  for (int round = 0; round < 2; ++round) {
    const auto [value, gradient] = cube.at(offset);
    const vec3 along = gradient * free;
    const vec3 step = along * (value / glm::dot(along, along));
    if (!std::isfinite(step.x + step.y + step.z)) break;
    offset = glm::clamp(offset - step, -reach, reach);
  }
  return offset;
}

/// For a cube that the uncut ground does not cross: its shift, if that ground passes through the
/// next cube, beyond the cut voxels.
vec3 follow_ground(const UncutCube& cube) {
  const auto [value, gradient] = cube.at(vec3(0.0F));
  const vec3 size = glm::abs(gradient);
  const int axis = size.y >= std::max(size.x, size.z) ? 1 : (size.x >= size.z ? 0 : 2);
  const float to_ground = -value / gradient[axis];
  const int near_side = to_ground > 0.0F ? ~low_corners[axis] : low_corners[axis];
  const float distance = std::abs(to_ground);
  vec3 shift(0.0F);
  if ((cube.cuts & ~near_side) == 0 && distance < 1.75F) {
    const float excess = std::clamp(distance - 1.0F, -0.5F, 2.0F * (1.75F - distance));
    shift[axis] = floor_follow * (to_ground > 0.0F ? excess : -excess);
  }
  return shift;
}

}  // namespace

vec3 cut_corner(const Block& block, std::int32_t index, const NetLoop& loop) {
  const UncutCube cube(block, index);
  const auto snapped = [](vec3 offset) {
    return glm::round(offset / position_step) * position_step;
  };
  // The loops of one cube differ only by this, which keeps their sheets apart.
  const vec3 apart = snapped(loop.middle * crowded_start.spread);
  if (cube.pattern == 0 || cube.pattern == pattern_count - 1) {
    return apart + snapped(follow_ground(cube));
  }
  vec3 free(0.0F);
  int sloping_axes = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const int cut_edges = cube.cuts | cube.cuts >> (1 << axis);
    free[axis] = (crossings_along(axis, loop.pattern) & cut_edges) == 0 ? 1.0F : 0.0F;
    sloping_axes += crossings_along(axis, cube.pattern) != 0 ? 1 : 0;
  }
  const float reach = sloping_axes == 1 ? greatest_offset : sloping_reach;
  if (loop.crowded) {
    const float room = greatest_offset - 0.5F * crowded_start.spread;
    return apart + snapped(slide_to_ground(cube, vec3(0.0F), free, std::min(reach, room)));
  }
  const vec3 offset = slide_to_ground(cube, apart * (1.0F - free), free, reach);
  const bool is_roof = (crossings_along(1, loop.pattern) & ~loop.pattern) != 0;
  const vec3 give = vec3(side_give, is_roof ? 0.0F : floor_give, side_give) * (1.0F - free);
  const vec3 rest = slide_to_ground(cube, offset, 1.0F - free, greatest_offset) - offset;
  return snapped(offset + glm::clamp(rest, -give, give));
}

}  // namespace tilescape::detail
