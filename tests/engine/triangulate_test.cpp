#include "tilescape/surface/triangulate.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace tilescape::test {
namespace {

void add_loop(const std::vector<PlanePoint>& loop, std::vector<Segment>& border) {
  for (std::size_t i = 0; i < loop.size(); ++i)
    border.push_back({loop[i], loop[(i + 1) % loop.size()]});
}

/// Triangles that all face forward, and whose edges cancel but for the border, fill it exactly.
/// Returns twice their area.
std::int64_t expect_filled(const std::vector<Segment>& border, const Triangulation& mesh) {
  std::map<std::array<std::int64_t, 4>, int> balance;
  const auto count = [&](PlanePoint a, PlanePoint b, int times) {
    balance[{a.x, a.y, b.x, b.y}] += times;
    balance[{b.x, b.y, a.x, a.y}] -= times;
  };
  for (const Segment& segment : border) count(segment.from, segment.to, -1);
  std::int64_t total = 0;
  for (const auto& corners : mesh.triangles) {
    const auto at = [&](int i) { return mesh.points[corners[i % 3]]; };
    for (int i = 0; i < 3; ++i) count(at(i), at(i + 1), 1);
    const std::int64_t area =
        (at(1) - at(0)).x * (at(2) - at(0)).y - (at(1) - at(0)).y * (at(2) - at(0)).x;
    EXPECT_GT(area, 0);
    total += area;
  }
  for (const auto& [edge, sum] : balance) EXPECT_EQ(sum, 0);
  return total;
}

TEST(Triangulate, APolygonWithAHoleAndAnIslandInIt) {
  std::vector<Segment> border;
  add_loop({{0, 0}, {5, 0}, {10, 0}, {10, 10}, {0, 10}, {0, 7}}, border);
  add_loop({{2, 2}, {2, 8}, {8, 8}, {8, 2}}, border);
  add_loop({{4, 4}, {6, 4}, {5, 6}}, border);
  const Triangulation mesh = triangulate(border, 0);
  EXPECT_EQ(expect_filled(border, mesh), 2 * (100 - 36 + 2));
  EXPECT_EQ(mesh.triangles.size(), 11U);
}

TEST(Triangulate, CompactTrianglesCrossALongBand) {
  std::vector<PlanePoint> loop;
  for (int y = 0; y <= 100; ++y) loop.emplace_back(1, y);
  for (int y = 100; y >= 0; --y) loop.emplace_back(0, y);
  std::vector<Segment> border;
  add_loop(loop, border);
  const Triangulation mesh = triangulate(border, 0);
  EXPECT_EQ(expect_filled(border, mesh), 200);
  for (const auto& [a, b, c] : mesh.triangles) {
    const auto heights = {mesh.points[a].y, mesh.points[b].y, mesh.points[c].y};
    EXPECT_EQ(std::max(heights) - std::min(heights), 1);
  }
}

// Random halves of a grid's squares: holes, pinches and points in line, at the largest scale too.
TEST(Triangulate, RandomAreas) {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    const std::int64_t unit = round % 2 == 0 ? 1 : 100'000'000;
    const unsigned share = 1 + random() % 9;
    std::vector<Segment> border;
    std::int64_t halves = 0;
    for (int square = 0; square < 100; ++square) {
      const PlanePoint at = PlanePoint(square % 10 - 5, square / 10 - 5) * unit;
      const std::array corners{at, at + PlanePoint(unit, 0), at + unit, at + PlanePoint(0, unit)};
      const unsigned diagonal = random() % 2;
      for (const unsigned first : {diagonal, diagonal + 2}) {
        if (random() % 10 >= share) continue;
        add_loop({corners[first], corners[(first + 1) % 4], corners[(first + 2) % 4]}, border);
        ++halves;
      }
    }
    const std::int64_t short_enough = round % 3 * 2 * unit;
    ASSERT_EQ(expect_filled(border, triangulate(border, short_enough)), halves * unit * unit)
        << round;
  }
}

TEST(Triangulate, NothingGivesNothing) {
  EXPECT_TRUE(triangulate({}, 0).triangles.empty());
}

}  // namespace
}  // namespace tilescape::test
