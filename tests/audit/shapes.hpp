#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <thread>
#include <vector>

#include "tilescape/core/executor.hpp"
#include "tilescape/surface/surface.hpp"

/// Meshes built by hand, with no mesher.
namespace tilescape::test {

/// Adds a face with `like`'s owner, material, role and side. A corner reuses any vertex that is
/// already there, and a new one's normal is up.
inline void add_face(Surface& surface, const std::vector<vec3>& corners,
                     Face like = {.side = Side::none}) {
  std::vector<std::uint32_t> vertices;
  for (const vec3 corner : corners) {
    const auto found = std::ranges::find(surface.positions, corner);
    vertices.push_back(static_cast<std::uint32_t>(found - surface.positions.begin()));
    if (found != surface.positions.end()) continue;
    surface.positions.push_back(corner);
    surface.normals.emplace_back(0.0F, 1.0F, 0.0F);
  }
  like.first_index = static_cast<std::uint32_t>(surface.indices.size());
  like.corners = static_cast<std::uint8_t>(corners.size());
  surface.faces.push_back(like);
  for (std::size_t i = 2; i < vertices.size(); ++i) {
    surface.indices.insert(surface.indices.end(), {vertices[0], vertices[i - 1], vertices[i]});
  }
}

/// The square on one side of the cube round `centre`.
inline std::vector<vec3> cube_face(vec3 centre, Side side) {
  const int axis = static_cast<int>(side) / 2;
  const float sign = static_cast<int>(side) % 2 == 0 ? 1.0F : -1.0F;
  vec3 u(0.0F);
  vec3 v(0.0F);
  u[(axis + 1) % 3] = 0.5F;
  v[(axis + 2) % 3] = 0.5F * sign;
  centre[axis] += 0.5F * sign;
  return {centre - u - v, centre + u - v, centre + u + v, centre - u + v};
}

/// The faces between `solid` cubes and the air, one surface for each chunk. With a region, only
/// its cells get faces.
inline std::vector<Surface> cubes(const std::vector<Cell>& solid,
                                  const Region& region = {Cell(-cell_limit), Cell(cell_limit)}) {
  const auto key = [](Cell cell) { return std::array{cell.x, cell.y, cell.z}; };
  std::set<std::array<int, 3>> filled;
  for (const Cell cell : solid) filled.insert(key(cell));
  std::map<std::array<int, 3>, Surface> chunks;
  for (const Cell cell : solid) {
    for (const Side side :
         {Side::east, Side::west, Side::up, Side::down, Side::south, Side::north}) {
      if (!region.contains(cell) || filled.contains(key(Grid().neighbour(cell, side)))) continue;
      Surface& surface = chunks[key(chunk_of(cell))];
      surface.origin = chunk_of(cell) * chunk_size;
      add_face(surface, cube_face(within_chunk(cell), side),
               {.owner = within_chunk(cell), .side = side});
    }
  }
  std::vector<Surface> surfaces;
  surfaces.reserve(chunks.size());
  for (auto& chunk : chunks) surfaces.push_back(std::move(chunk.second));
  return surfaces;
}

inline std::vector<Cell> cells_in(const Region& region) {
  std::vector<Cell> cells;
  for (int z = region.min.z; z < region.max.z; ++z) {
    for (int y = region.min.y; y < region.max.y; ++y) {
      for (int x = region.min.x; x < region.max.x; ++x) cells.emplace_back(x, y, z);
    }
  }
  return cells;
}

/// Three real threads, each of which takes its jobs last to first.
class BackwardsExecutor final : public Executor {
 public:
  [[nodiscard]] std::size_t workers() const override { return 3; }

  void for_each(std::size_t count, const Job& job) override {
    std::vector<std::thread> threads;
    threads.reserve(workers());
    for (std::size_t worker = 0; worker < workers(); ++worker) {
      threads.emplace_back([&, worker] {
        for (std::size_t i = worker; i < count; i += workers()) job(count - 1 - i, worker);
      });
    }
    for (std::thread& thread : threads) thread.join();
  }
};

}  // namespace tilescape::test
