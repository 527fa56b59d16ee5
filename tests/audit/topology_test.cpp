#include <gtest/gtest.h>

#include <limits>
#include <random>

#include "audit/shapes.hpp"
#include "tilescape/surface/audit.hpp"
#include "tilescape/surface/pieces.hpp"

namespace tilescape::test {
namespace {

using Counts = std::map<std::string_view, std::uint64_t>;

TopologyAudit audit(const std::vector<Surface>& surfaces, std::optional<Region> region = {}) {
  InlineExecutor executor;
  return audit_topology(surfaces, region, executor);
}

Counts counts(const TopologyAudit& audit, Allowed allowed = {}) {
  Counts found;
  for (const Fault& fault : audit.faults(allowed)) found[fault.name] = fault.finding.count;
  return found;
}

/// Each test runs inside a chunk, and again on the corner of eight, at the origin and far from it.
class Topology : public testing::TestWithParam<int> {
 protected:
  const Cell at{GetParam()};
};
INSTANTIATE_TEST_SUITE_P(Places, Topology, testing::Values(10, -1, 31, cell_limit - 33));

TEST_P(Topology, ABlockIsClosed) {
  const TopologyAudit found = audit(cubes(cells_in({at, at + 2})));
  EXPECT_EQ(counts(found), Counts{});
  EXPECT_EQ(found.faces, 24);
  EXPECT_EQ(found.triangles, 48);
  EXPECT_EQ(found.vertices, 26);
  EXPECT_EQ(found.edges, 72);
  EXPECT_EQ(found.rim_edges, 0);
  EXPECT_NEAR(found.volume, 8.0, 1e-9);
}

TEST_P(Topology, CubesThatShareAnEdgeTouch) {
  const TopologyAudit found = audit(cubes({at, at + Cell(1, 1, 0)}));
  EXPECT_EQ(counts(found), (Counts{{"touching_edges", 1}}));
  EXPECT_EQ(counts(found, {.touching = true}), Counts{});
  EXPECT_EQ(found.touching_edges.first, dvec3(at) + dvec3(0.5, 0.5, 0.0));
}

TEST_P(Topology, CubesThatShareACornerTouchEvenOnTheRim) {
  const TopologyAudit found = audit(cubes({at, at + 1}), Region{at + 1, at + 9});
  EXPECT_EQ(counts(found), (Counts{{"touching_vertices", 1}}));
  EXPECT_EQ(counts(found, {.touching = true}), Counts{});
  EXPECT_EQ(counts(found, {.gaps = true}), Counts{});
  EXPECT_EQ(found.touching_vertices.first, dvec3(at) + 0.5);
}

TEST_P(Topology, OpenEdgesAreTheRimOnlyWhereTheRegionEnds) {
  // Ground whose top is cut to 6 x 6 tiles.
  const Region region{at - 3, at + 3};
  const auto ground = cubes(cells_in({at - 5, at + Cell(5, 1, 5)}), region);
  EXPECT_EQ(counts(audit(ground, region)), Counts{});
  EXPECT_EQ(audit(ground, region).rim_edges, 24);
  EXPECT_EQ(counts(audit(ground)), (Counts{{"hole_edges", 24}}));

  const TopologyAudit wider = audit(ground, Region{region.min, region.max + Cell(1, 0, 0)});
  EXPECT_EQ(wider.rim_edges, 18);
  EXPECT_EQ(counts(wider), (Counts{{"hole_edges", 6}}));
  EXPECT_EQ(wider.hole_edges.first, dvec3(at) + dvec3(2.5, 0.5, -3.0));
}

TEST_P(Topology, OpenFansMayMeetOnTheRimAlone) {
  std::vector<Surface> surfaces(1, {.origin = at});
  add_face(surfaces[0], cube_face({0, 0, 0}, Side::up));
  add_face(surfaces[0], cube_face({1, 0, 1}, Side::up));
  EXPECT_EQ(audit(surfaces, Region{at - 9, at + 9}).pinched_vertices.count, 1);
  EXPECT_EQ(audit(surfaces, Region{at - 9, at + Cell(1, 9, 9)}).pinched_vertices.count, 0);
}

TEST_P(Topology, OneStepIsACrack) {
  auto surfaces = cubes({at});
  surfaces[0].faces.pop_back();
  surfaces[0].indices.resize(30);
  std::vector<vec3> lid = cube_face(within_chunk(at), Side::north);
  lid[0].z -= position_step;
  add_face(surfaces[0], lid);
  EXPECT_EQ(counts(audit(surfaces)), (Counts{{"hole_edges", 4}}));
  EXPECT_EQ(counts(audit(surfaces), {.touching = true}), (Counts{{"hole_edges", 4}}));
  EXPECT_EQ(counts(audit(surfaces), {.gaps = true}), Counts{});
}

TEST(TopologyFaults, AFlippedFaceMisusesItsEdges) {
  auto surfaces = cubes({Cell(5)});
  surfaces[0].faces.pop_back();
  surfaces[0].indices.resize(30);
  std::vector<vec3> lid = cube_face(vec3(5), Side::north);
  std::ranges::reverse(lid);
  add_face(surfaces[0], lid);
  EXPECT_EQ(counts(audit(surfaces), {.touching = true}), (Counts{{"misused_edges", 4}}));
}

TEST(TopologyFaults, FacesBackToBackAreDoubledThoughEveryEdgeIsPaired) {
  // The two quads split along different diagonals, and belong to different chunks.
  std::vector<Surface> surfaces{{}, {.origin = {32, 0, 0}}};
  add_face(surfaces[0], {{32, 0, 0}, {32, 1, 0}, {32, 1, 1}, {32, 0, 1}});
  add_face(surfaces[1], {{0, 0, 1}, {0, 1, 1}, {0, 1, 0}, {0, 0, 0}});
  const TopologyAudit found = audit(surfaces);
  EXPECT_EQ(counts(found), (Counts{{"doubled_faces", 1}}));
  EXPECT_EQ(found.doubled_faces.first, dvec3(32, 0, 0));
}

TEST(TopologyFaults, AChunkGivenTwiceIsDoubled) {
  auto surfaces = cubes({Cell(10)});
  surfaces.push_back(cubes({Cell(10)})[0]);
  EXPECT_EQ(counts(audit(surfaces)), (Counts{{"doubled_faces", 6}, {"touching_edges", 18}}));
}

TEST(TopologyFaults, ZeroAreaIsExact) {
  const auto flat_faces = [](const std::vector<vec3>& corners) {
    std::vector<Surface> surfaces(1);
    add_face(surfaces[0], corners);
    return audit(surfaces).zero_area_faces.count;
  };
  EXPECT_EQ(flat_faces({{0, 0, 0}, {15, 15, 15}, {30, 30, 30}}), 1);
  EXPECT_EQ(flat_faces({{0, 0, 0}, {15, 15, 15}, {30, 30, 30 + position_step}}), 0);
  EXPECT_EQ(flat_faces({{0, 0, 0}, {0, 0, 0}, {1, 0, 0}}), 1);
  // A quad with one flat triangle, and a bow tie whose halves cancel.
  EXPECT_EQ(flat_faces({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {1, 1, 0}}), 1);
  EXPECT_EQ(flat_faces({{0, 0, 0}, {1, 1, 0}, {1, 0, 0}, {0, 1, 0}}), 1);
}

TEST(TopologyFaults, VerticesAreCheckedOneByOne) {
  auto surfaces = cubes({Cell(40)});
  Surface& cube = surfaces[0];
  cube.normals[0] = {0.0F, 0.99F, 0.0F};
  cube.normals[1].x = std::numeric_limits<float>::quiet_NaN();
  cube.positions[2].x += position_step / 4;
  cube.positions.emplace_back(1, 2, 3);
  cube.normals.emplace_back(1, 0, 0);
  const TopologyAudit found = audit(surfaces);
  EXPECT_EQ(counts(found),
            (Counts{{"bad_normals", 2}, {"off_step_positions", 1}, {"unused_vertices", 1}}));
  EXPECT_EQ(found.unused_vertices.first, dvec3(33, 34, 35));
}

TEST(TopologyFaults, ChunksMustAgreeOnNormals) {
  auto surfaces = cubes({{31, 5, 5}, {32, 5, 5}});
  for (vec3& normal : surfaces[1].normals) normal.x = 1e-7F;
  const TopologyAudit found = audit(surfaces);
  EXPECT_EQ(counts(found), (Counts{{"mismatched_normals", 4}}));
  EXPECT_EQ(found.mismatched_normals.first, dvec3(31.5, 4.5, 4.5));
  surfaces[1].part = Part::wall;
  EXPECT_EQ(counts(audit(surfaces)), Counts{});
}

TEST(TopologyFaults, MalformedSurfacesAreNamedAndNotWalked) {
  const std::vector<void (*)(Surface&)> breakages{
      [](Surface& s) { s.indices.back() = 8; },
      [](Surface& s) { s.indices.pop_back(); },
      [](Surface& s) { s.faces.pop_back(); },
      [](Surface& s) { s.faces[1].first_index = 1000; },
      [](Surface& s) { s.faces[0].corners = 1; },
      [](Surface& s) { std::swap(s.indices[3], s.indices[4]); },
      [](Surface& s) { s.normals.pop_back(); },
      [](Surface& s) { s.positions[0].y = std::numeric_limits<float>::quiet_NaN(); },
  };
  for (const auto breakage : breakages) {
    auto surfaces = cubes({Cell(5), Cell(70)});
    breakage(surfaces[1]);
    const TopologyAudit found = audit(surfaces);
    EXPECT_EQ(counts(found), (Counts{{"malformed_surfaces", 1}}));
    EXPECT_EQ(found.malformed_surfaces.first, dvec3(64));
    EXPECT_EQ(found.faces, 6);
  }
}

TEST(TopologyWelding, ReachesAsFarAsAnyChunkDoes) {
  // One face of a cube belongs to a chunk that is two away.
  std::vector<Surface> surfaces{{}, {.origin = {64, 0, 0}}};
  for (const Side side : {Side::west, Side::up, Side::down, Side::south, Side::north}) {
    add_face(surfaces[0], cube_face(vec3(16), side));
  }
  add_face(surfaces[1], cube_face({-48, 16, 16}, Side::east));
  EXPECT_EQ(counts(audit(surfaces)), Counts{});
  EXPECT_NEAR(audit(surfaces).volume, 1.0, 1e-9);
}

TEST(TopologyWelding, LeavesOutWaterAndTakesAnEmptyWorld) {
  auto surfaces = cubes({Cell(5)});
  const TopologyAudit dry = audit(surfaces);
  add_face(surfaces[0], cube_face({6, 5, 5}, Side::up), {.role = Role::water});
  EXPECT_EQ(audit(surfaces), dry);
  EXPECT_EQ(audit({}), TopologyAudit{});
}

TEST(TopologyWelding, ChunksAndThreadsDoNotShow) {
  for (unsigned seed = 0; seed < 4; ++seed) {
    std::mt19937 random(seed);
    std::vector<Cell> solid = cells_in({Cell(-6), Cell(6)});
    std::erase_if(solid, [&](Cell /*cell*/) { return random() % 3 != 0; });
    BackwardsExecutor threads;
    const TopologyAudit split = audit_topology(cubes(solid), {}, threads);
    EXPECT_EQ(split, audit(cubes(solid)));
    EXPECT_NEAR(split.volume, static_cast<double>(solid.size()), 1e-6);
    EXPECT_GT(split.touching_vertices.count, 0);

    for (Cell& cell : solid) cell += 16;
    const TopologyAudit whole = audit(cubes(solid));
    EXPECT_EQ(counts(split), counts(whole));
    EXPECT_EQ(split.vertices, whole.vertices);
    EXPECT_EQ(split.edges, whole.edges);
    EXPECT_EQ(split.touching_edges.first + 16.0, whole.touching_edges.first);
  }
}

TEST(TopologyFaults, AHoleInTheLastLayerOfAMesherWithReachIsNoRim) {
  // Squares between the samples 0 to 3, but for one in the middle of the last column.
  std::vector<Surface> surfaces(1);
  for (const Cell cell : cells_in({{0, 4, 0}, {3, 5, 3}})) {
    if (cell != Cell(2, 4, 1)) add_face(surfaces[0], cube_face(vec3(cell) + 0.5F, Side::up));
  }
  InlineExecutor executor;
  const TopologyAudit found = audit_topology(surfaces, Region{Cell(0), {3, 9, 3}}, executor, 1);
  EXPECT_EQ(counts(found), (Counts{{"hole_edges", 3}}));
  EXPECT_EQ(found.rim_edges, 11);
}

TEST(TopologyWelding, JoinsALongWallToGroundInAnyChunk) {
  // A pyramid, one of whose sides is ground that shares the wall's origin.
  const vec3 a(-32768, 0, -32768);
  const vec3 b(-32768, 0, 32768);
  const vec3 c(32768, 0, -32768);
  const vec3 top(10, 3, 10);
  std::vector<Surface> surfaces{{}, {.part = Part::wall}};
  add_face(surfaces[0], {a, b, top});
  for (const auto& corners : {std::vector{b, c, top}, {c, a, top}, {a, c, b}}) {
    add_face(surfaces[1], corners);
  }
  EXPECT_EQ(counts(audit(surfaces)), Counts{});
  EXPECT_NEAR(audit(surfaces).volume, 0x1p31, 1.0);

  // A cube in the middle of a chunk, whose lid is wall from far away.
  surfaces = {{}, {.origin = {640, 0, 0}, .part = Part::wall}};
  for (const Side side : {Side::west, Side::up, Side::down, Side::south, Side::north}) {
    add_face(surfaces[0], cube_face(vec3(16), side));
  }
  add_face(surfaces[1], cube_face({-624, 16, 16}, Side::east));
  EXPECT_EQ(counts(audit(surfaces)), Counts{});
}

std::uint64_t pieces_in(const std::vector<Surface>& surfaces, const Region& region) {
  BackwardsExecutor threads;
  PieceCounter counter(region);
  for (const Surface& surface : surfaces) counter.add({&surface, 1}, threads);
  return counter.count();
}

TEST_P(Topology, PiecesAreRockAndNotCavities) {
  const Region region{at - 9, at + 9};
  std::vector<Cell> solid = cells_in({at - 3, at + 4});
  EXPECT_EQ(pieces_in({}, region), 0);
  EXPECT_EQ(pieces_in(cubes(solid), region), 1);
  std::erase_if(solid, [&](Cell cell) { return Region{at - 2, at + 3}.contains(cell); });
  EXPECT_EQ(pieces_in(cubes(solid), region), 1);
  // One in the cavity, one outside, and one that touches a corner.
  solid.insert(solid.end(), {at, at + 7, at - 4});
  EXPECT_EQ(pieces_in(cubes(solid), region), 3);
}

TEST(Pieces, JoinFacesWithTheirOwnVerticesAndTheWall) {
  // Two cubes that the region's east side cuts, in the middle of a chunk.
  std::vector<Surface> surfaces{{}, {.part = Part::wall}};
  for (const vec3 cube : {vec3(9, 5, 5), vec3(9, 5, 8)}) {
    for (const Side side : {Side::west, Side::up, Side::down, Side::south, Side::north}) {
      // Moved aside and back, so that no vertex is shared.
      const std::size_t first = surfaces[0].positions.size();
      add_face(surfaces[0], cube_face(cube + 100.0F, side));
      for (vec3& position : std::span(surfaces[0].positions).subspan(first)) position -= 100.0F;
    }
    add_face(surfaces[1], cube_face(cube, Side::east));
  }
  EXPECT_EQ(pieces_in(surfaces, {Cell(0), {10, 20, 20}}), 2);
  EXPECT_EQ(pieces_in(surfaces, {{-900, 0, 0}, {10, 20, 20}}), 2);
}

}  // namespace
}  // namespace tilescape::test
