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

/// Expects a manifold whose only open edges are on the region's rim, with the right owners.
inline TopologyAudit expect_sound(const Recipe& recipe) {
  InlineExecutor executor;
  const std::vector<Surface> surfaces = surfaces_of(recipe);
  const TopologyAudit audit = audit_topology(surfaces, recipe.region, executor);
  EXPECT_GT(audit.faces, 0U);
  EXPECT_EQ(describe(audit.faults()), "");
  EXPECT_EQ(describe(audit_owners(surfaces, recipe.density, recipe.grid, executor).faults()), "");
  return audit;
}

/// Solid at `cells` and nowhere else.
inline FieldPtr only(std::vector<Cell> cells) {
  return fields::from_function([cells = std::move(cells)](dvec3 point) {
    return std::ranges::find(cells, Cell(point)) != cells.end() ? 1.0F : -1.0F;
  });
}

}  // namespace tilescape::test
