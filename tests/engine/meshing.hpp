#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "support/scenes.hpp"
#include "tilescape/surface/audit.hpp"
#include "tilescape/world/bake.hpp"

namespace tilescape::test {

inline std::vector<Surface> surfaces_of(const Recipe& recipe) {
  InlineExecutor executor;
  return bake(recipe, executor).value();
}

inline Result<> discard(std::span<Surface> /*batch*/) {
  return {};
}

inline BakeReport report_of(const Recipe& recipe) {
  InlineExecutor executor;
  return bake(recipe, executor, discard).value();
}

/// Empty if there are none.
inline std::string describe(const std::vector<Fault>& faults) {
  std::string text;
  for (const auto& [name, finding] : faults) {
    text += fmt::format("{} {}, first at {} {} {}; ", finding.count, name, finding.first.x,
                        finding.first.y, finding.first.z);
  }
  return text;
}

/// Expects the right owners, and no fault but those that the mesher declares. Only with no wall may
/// edges be open, on the region's rim.
inline TopologyAudit expect_sound(const Recipe& recipe) {
  InlineExecutor executor;
  const MesherTraits traits = recipe.mesher->traits();
  const std::vector<Surface> surfaces = surfaces_of(recipe);
  const auto rim = recipe.wall ? std::nullopt : std::optional(recipe.region);
  const TopologyAudit audit = audit_topology(surfaces, rim, executor, traits.reach);
  EXPECT_TRUE(recipe.wall || audit.faces > 0);
  EXPECT_EQ(describe(audit.faults({.touching = traits.pieces_touch, .gaps = !traits.seals})), "");
  const OwnerAudit owners =
      audit_owners(surfaces, recipe.density, recipe.grid, executor, traits.solid_owners);
  EXPECT_EQ(describe(owners.faults()), "");
  return audit;
}

inline bool seals(const MesherTraits& traits) {
  return traits.seals;
}
inline bool takes_caves(const MesherTraits& traits) {
  return traits.sampling.height_probes.empty();
}

/// Runs a test once for each mesher that it is instantiated with.
class MesherTest : public testing::TestWithParam<std::string_view> {
 public:
  static auto all_where(bool (*wanted)(const MesherTraits&)) {
    std::vector<std::string_view> names;
    for (const std::string_view name : mesher_names()) {
      if (wanted(make_mesher(name).value()->traits())) names.push_back(name);
    }
    return testing::ValuesIn(names);
  }
  static std::string label(const testing::TestParamInfo<std::string_view>& mesher) {
    std::string name(mesher.param);
    std::ranges::replace(name, '-', '_');
    return name;
  }

 protected:
  Recipe with_mesher(Recipe recipe) const {
    recipe.mesher = mesher_;
    return recipe;
  }
  Recipe recipe_of(FieldPtr density, Region region) const {
    return with_mesher({.density = std::move(density), .region = region});
  }

  /// The hardest terrain that the mesher takes.
  FieldPtr hills(std::uint64_t seed) const {
    return takes_caves(mesher_->traits()) ? scenes::hills(seed).density
                                          : fields::ground(scenes::hills_height(seed));
  }
  FieldPtr jumble(std::uint64_t seed, int levels) const {
    return takes_caves(mesher_->traits()) ? scenes::white_noise(seed, levels)
                                          : scenes::jagged_ground(seed, levels);
  }

  MesherPtr mesher_ = make_mesher(GetParam()).value();
};

/// Solid at `cells` and nowhere else.
inline FieldPtr only(std::vector<Cell> cells) {
  return fields::from_function([cells = std::move(cells)](dvec3 point) {
    return std::ranges::find(cells, Cell(point)) != cells.end() ? 1.0F : -1.0F;
  });
}

}  // namespace tilescape::test
