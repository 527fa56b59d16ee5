#pragma once

#include <string>
#include <vector>

#include "audit/shapes.hpp"
#include "support/files.hpp"
#include "tilescape/io/mesh_writer.hpp"

namespace tilescape::test {

inline const std::string awkward_name = "a \"b\"\n<i>#\\ é \xFF";

inline Look three_materials() {
  Material ore{.name = "gold ore", .colour = {1.0F, 0.5F, 0.02F}, .roughness = 0.25F};
  ore.properties = {{"hardness", 2.5},
                    {"drops", std::int64_t{3}},
                    {"unbreakable", false},
                    {awkward_name, awkward_name}};
  return {.materials = {stone(), ore, {.name = awkward_name}}};
}

inline MaterialId material_at(Cell cell) {
  return static_cast<MaterialId>((cell.x & 1) + (cell.z & 1));
}

/// A closed block of 4 x 4 x 4 cubes in eight chunks, which meet at `corner`, in three materials.
inline std::vector<Surface> block(Shading shading, Cell corner = Cell(0)) {
  std::vector<Surface> surfaces = cubes(cells_in({corner - 2, corner + 2}));
  for (Surface& surface : surfaces) {
    surface.shading = shading;
    for (Face& face : surface.faces) face.material = material_at(surface.owner(face));
  }
  return surfaces;
}

/// Level polygons of 3 to 8 corners. Polygon n is owned by cell (0, n, 0) and lies at y = n.
inline std::vector<Surface> polygons() {
  const std::vector<vec2> octagon{{0, 1}, {0, 2}, {1, 3}, {2, 3}, {3, 2}, {3, 1}, {2, 0}, {1, 0}};
  Surface surface{.shading = Shading::tiled};
  for (int count = 3; count <= 8; ++count) {
    std::vector<vec3> corners;
    corners.reserve(count);
    for (int i = 0; i < count; ++i) corners.emplace_back(octagon[i].x, count, octagon[i].y);
    add_face(surface, corners, {.owner = {0, count, 0}, .side = Side::up});
  }
  return {surface};
}

/// One smooth strip of triangles.
inline std::vector<Surface> strip(std::uint32_t vertices) {
  Surface surface;
  for (std::uint32_t i = 0; i < vertices; ++i) {
    surface.positions.emplace_back(static_cast<float>(i) / 2048, 0, i % 2);
    surface.normals.emplace_back(0, 1, 0);
    if (i < 2) continue;
    surface.faces.push_back({.first_index = 3 * (i - 2), .corners = 3, .side = Side::none});
    surface.indices.insert(surface.indices.end(), {i - 2 + i % 2, i - 1 - i % 2, i});
  }
  return {surface};
}

inline std::filesystem::path written(const std::filesystem::path& path,
                                     const std::vector<Surface>& surfaces, double voxel = 1.0,
                                     const Look& look = three_materials()) {
  InlineExecutor executor;
  const Result<> result = write_mesh(path, surfaces, *Grid::square(voxel), look, executor);
  EXPECT_TRUE(result) << result.error().message;
  return path;
}

}  // namespace tilescape::test
