// The same recipe gives the same bits on every instruction set, and from one release to the next.
// A change to one of these hashes changes every user's terrain.

#include <hwy/targets.h>

#include <map>

#include "meshing.hpp"

namespace tilescape::test {
namespace {

/// Uses every kind of field, every kind of paint rule, and the wall.
Recipe everything(const MesherPtr& mesher) {
  using namespace fields;
  const FieldPtr sway = scenes::noise({.kind = NoiseKind::value, .seed = 1, .amplitude = 9});
  const FieldPtr crests =
      scenes::noise({.seed = 2, .wavelength = 30, .octaves = 4, .ridged = true});
  const FieldPtr height =
      add(curve(warp(crests, sway, nullptr, sway), {{-1, -9}, {0.3F, 0}, {1, 14}}).value(),
          remap(distance_from({3, 4}), -0.1F, 2));
  const FieldPtr lumps =
      scenes::noise({.dimensions = 3, .seed = 3, .wavelength = 5, .octaves = 2, .amplitude = 7});
  const FieldPtr vein = scenes::noise({.kind = NoiseKind::value, .dimensions = 3, .wavelength = 7});
  FieldPtr density = unite(ground(height), box({-9, 9, 2}, {9, 20, 5}, 1), 2);
  density = subtract(density, capsule({-20, 0, 0}, {20, 4, 9}, 4), 1);
  density = unite(density, intersect(sphere({9, 14, -9}, 11), multiply(lumps, vein)));
  return {
      .density = takes_caves(mesher->traits()) ? density : ground(height),
      .region = {{-41, -20, -35}, {39, 40, 30}},
      .grid = Grid::square(0.7).value(),
      .mesher = mesher,
      .wall = mesher->traits().seals,
      .look = {.materials = {{.name = "a"}, {.name = "b"}, {.name = "c"}}},
      .paint = {{.material = 1, .slope = Interval{0, 40}, .conditions = {{ground(height), {0, 2}}}},
                {.material = 2, .conditions = {{vein, {0.2F, 1}}}},
                {.material = 0}}};
}

TEST(Golden, EveryInstructionSetGivesTheseHashes) {
  const std::map<std::string_view, std::uint64_t> golden{
      {"tiles", 0xacffcc206955068e},          {"surface-nets", 0xea1e31804aa52dcd},
      {"marching-cubes", 0x568bf8efb010d3cd}, {"columns", 0x2d3333afbb186b22},
      {"planes", 0x584d1b2af7cfa3c2},
  };
  for (std::int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
    hwy::SetSupportedTargetsForTest(targets);
    hwy::GetChosenTarget().Update(targets);
    for (const std::string_view mesher : mesher_names()) {
      const std::uint64_t found = report_of(everything(make_mesher(mesher).value())).hash;
      EXPECT_EQ(found, golden.at(mesher))
          << fmt::format("{} on {}: {:#x}", mesher, hwy::TargetName(targets & -targets), found);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace tilescape::test
