#include "tilescape/grid/grid.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "tilescape/core/nearest_name.hpp"

namespace tilescape::test {
namespace {

TEST(Grid, NegativeCoordinatesRoundDown) {
  struct Case {
    int cell, chunk, local;
  };
  for (const double voxel : {1.0, 0.1}) {
    const Grid grid = Grid::square(voxel).value();
    for (const Case c : {Case{-33, -2, 31}, Case{-32, -1, 0}, Case{-1, -1, 31}, Case{0, 0, 0}}) {
      for (const double offset : {-0.49, 0.0, 0.49}) {
        const Cell cell = grid.cell_at(dvec3((c.cell + offset) * voxel));
        EXPECT_EQ(cell, Cell(c.cell));
        EXPECT_EQ(chunk_of(cell), ivec3(c.chunk));
        EXPECT_EQ(within_chunk(cell), ivec3(c.local));
      }
    }
  }
}

TEST(Grid, APointIsTheSameFromEitherChunk) {
  const Grid grid = Grid::square(0.1).value();
  const vec3 offset(0.3125F + 0x1p-16F);
  EXPECT_EQ(grid.to_metres(Cell(cell_limit - 64), offset + 32.0F),
            grid.to_metres(Cell(cell_limit - 32), offset));
}

TEST(Grid, NorthIsMinusZ) {
  EXPECT_EQ(Grid{}.neighbour({1, 2, 3}, Side::north), Cell(1, 2, 2));
  EXPECT_EQ(Grid{}.neighbour({1, 2, 3}, Side::east), Cell(2, 2, 3));
  EXPECT_EQ(Grid{}.neighbour({1, 2, 3}, Side::down), Cell(1, 1, 3));
  EXPECT_EQ(Grid{}.neighbour({1, 2, 3}, Side::none), Cell(1, 2, 3));
}

TEST(Grid, RefusesAVoxelWithNoSize) {
  for (const double voxel : {0.0, -1.0, std::nan(""), 1e300}) EXPECT_FALSE(Grid::square(voxel));
}

TEST(Region, CoversTheChunksOfItsCells) {
  EXPECT_EQ(chunks_of({{-33, 0, 31}, {-32, 32, 33}}), (Region{{-2, 0, 0}, {-1, 1, 2}}));
  EXPECT_EQ((Region{Cell(-cell_limit), Cell(cell_limit)}).size().x, 2147483648);
}

TEST(NearestName, FindsWhatWasMeant) {
  const std::array<std::string_view, 5> names{"seed", "wavelength", "octaves", "gain", "amplitude"};
  EXPECT_EQ(nearest_name("wavelenght", names), "wavelength");
  EXPECT_EQ(nearest_name("OCTAVE", names), "octaves");
  EXPECT_EQ(nearest_name("amp", names), "amplitude");
}

}  // namespace
}  // namespace tilescape::test
