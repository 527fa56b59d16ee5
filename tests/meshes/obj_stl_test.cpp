#include <gtest/gtest.h>
#include <tiny_obj_loader.h>

#include <charconv>
#include <cstring>

#include "meshes/scenes.hpp"

namespace tilescape::test {
namespace {

namespace fs = std::filesystem;

tinyobj::ObjReader load_obj(const fs::path& path) {
  tinyobj::ObjReaderConfig config;
  config.triangulate = false;
  tinyobj::ObjReader reader;
  EXPECT_TRUE(reader.ParseFromFile(path.string(), config));
  EXPECT_EQ(reader.Error() + reader.Warning(), "");
  return reader;
}

vec3 element(const std::vector<tinyobj::real_t>& values, int index) {
  return {values.at(3 * index), values.at(3 * index + 1), values.at(3 * index + 2)};
}

TEST(Obj, TilesStayQuadsWithTheirNormalsAndMaterials) {
  const TempFolder folder;
  for (const Shading shading : {Shading::smooth, Shading::tiled}) {
    const auto obj = load_obj(written(folder / "out.obj", block(shading), 0.5));
    ASSERT_EQ(obj.GetShapes().size(), 1);
    EXPECT_EQ(obj.GetShapes()[0].name, "surface");
    const tinyobj::mesh_t& mesh = obj.GetShapes()[0].mesh;
    ASSERT_EQ(mesh.num_face_vertices.size(), 96);
    ASSERT_EQ(mesh.indices.size(), 96 * 4);
    for (std::size_t face = 0; face < 96; ++face) {
      const auto corner = [&](int k) {
        return element(obj.GetAttrib().vertices, mesh.indices[4 * face + k].vertex_index);
      };
      const vec3 outwards = glm::cross(corner(1) - corner(0), corner(3) - corner(0)) * 4.0F;
      const vec3 centre = (corner(0) + corner(2)) / 2.0F;
      // The block is 2 m wide, and its middle is at -0.25.
      EXPECT_EQ(glm::dot(centre + 0.25F, outwards), 1.0F);
      EXPECT_EQ(mesh.material_ids[face], material_at(Cell(centre * 2.0F - outwards / 2.0F)));
      EXPECT_EQ(element(obj.GetAttrib().normals, mesh.indices[4 * face + 3].normal_index),
                shading == Shading::tiled ? outwards : vec3(0, 1, 0));
    }
  }
}

TEST(Obj, FacesAreGroupedByRole) {
  const TempFolder folder;
  auto surfaces = polygons();
  surfaces[0].faces[0].role = Role::water;
  surfaces[0].faces[2].role = Role::wall;
  surfaces[0].faces[4].role = Role::skirt;
  const auto obj = load_obj(written(folder / "out.obj", surfaces));
  std::map<std::string, std::vector<int>> corners;
  for (const tinyobj::shape_t& shape : obj.GetShapes()) {
    for (const auto count : shape.mesh.num_face_vertices) corners[shape.name].push_back(int(count));
  }
  EXPECT_EQ(corners, (decltype(corners){
                         {"surface", {4, 6, 8}}, {"skirt", {7}}, {"wall", {5}}, {"water", {3}}}));
  const tinyobj::material_t& water = obj.GetMaterials().back();
  EXPECT_EQ(water.name, "water");
  EXPECT_LT(water.dissolve, 1.0F);
  EXPECT_EQ(obj.GetShapes().back().mesh.material_ids.at(0), obj.GetMaterials().size() - 1);
}

TEST(Obj, VerticesWeldExactlyFarFromTheOrigin) {
  const TempFolder folder;
  const Cell corner(1 << 29, 0, -(1 << 24));
  std::istringstream text(
      contents(written(folder / "out.obj", block(Shading::tiled, corner), 0.1)));
  std::set<std::array<double, 3>> points;
  for (std::string line; std::getline(text, line);) {
    if (!line.starts_with("v ")) continue;
    std::array<double, 3> point{};
    const char* place = line.data() + 1;
    for (double& value : point)
      place = std::from_chars(place + 1, line.data() + line.size(), value).ptr;
    points.insert(point);
  }
  EXPECT_EQ(points.size(), 5 * 5 * 5 - 3 * 3 * 3);
  EXPECT_EQ(*points.begin(),
            (std::array{(corner.x - 2.5) * 0.1, -2.5 * 0.1, (corner.z - 2.5) * 0.1}));
}

TEST(Obj, MaterialNamesStayOneWordAndDistinct) {
  const TempFolder folder;
  Look look = three_materials();
  look.materials.push_back({.name = "gold_ore"});
  look.materials.push_back({.name = ""});
  const auto obj = load_obj(written(folder / "out.obj", block(Shading::tiled), 1.0, look));
  std::vector<std::string> names;
  for (const tinyobj::material_t& material : obj.GetMaterials()) names.push_back(material.name);
  EXPECT_EQ(names, (std::vector<std::string>{"stone", "gold_ore", "a_\"b\"_<i>___é_\xEF\xBF\xBD",
                                             "gold_ore_3", "_4"}));
  EXPECT_FLOAT_EQ(obj.GetMaterials().at(1).diffuse[1], 0.5F);
}

/// Each triangle's normal and corners.
std::vector<std::array<vec3, 4>> load_stl(const std::string& bytes) {
  std::uint32_t count = 0;
  std::memcpy(&count, &bytes.at(80), sizeof count);
  EXPECT_EQ(bytes.size(), 84 + 50 * count);
  EXPECT_FALSE(bytes.starts_with("solid"));
  std::vector<std::array<vec3, 4>> triangles(count);
  for (std::size_t i = 0; i < count; ++i) std::memcpy(&triangles[i], &bytes.at(84 + 50 * i), 48);
  return triangles;
}

TEST(Stl, HoldsTheSolidInMetresWithoutWater) {
  const TempFolder folder;
  for (const int x : {0, 1 << 29}) {
    auto surfaces = block(Shading::tiled, {x, 0, 0});
    add_face(surfaces[0], cube_face(vec3(9), Side::up), {.role = Role::water});
    const std::string bytes = contents(written(folder / "out.stl", surfaces, 0.5));
    EXPECT_STREQ(bytes.c_str(), x == 0 ? "Tilescape: metres, Y up, from cell 0 0 0"
                                       : "Tilescape: metres, Y up, from cell 536870880 0 0");
    const auto triangles = load_stl(bytes);
    EXPECT_EQ(triangles.size(), 192);
    float six_volumes = 0.0F;
    for (const auto& [normal, a, b, c] : triangles) {
      EXPECT_EQ(normal, glm::cross(b - a, c - a) * 4.0F);
      six_volumes += glm::dot(a, glm::cross(b, c));
    }
    EXPECT_EQ(six_volumes, 6 * 8.0F);
  }
  EXPECT_TRUE(load_stl(contents(written(folder / "empty.stl", {}))).empty());
}

TEST(Stl, APrintIsInMillimetresWithZUpAndItsCornerAtTheOrigin) {
  const TempFolder folder;
  // Two cells along x, four along z and one high, with one more cube on the north-west corner.
  const Cell far(1 << 29, -70, 30);
  std::vector<Cell> solid = cells_in({far, far + Cell(2, 1, 4)});
  solid.push_back(far + Cell(0, 1, 0));
  const auto surfaces = cubes(solid);
  InlineExecutor executor;
  const auto writer =
      open_mesh_writer(folder / "out.stl", *Grid::square(0.3), {},
                       {.print = Print{80.0, solid_bounds(surfaces).value_or(Box{})}});
  ASSERT_TRUE(writer && (*writer)->add(surfaces, executor) && (*writer)->finish());
  vec3 least(1000.0F);
  vec3 most(0.0F);
  float six_volumes = 0.0F;
  for (const auto& [normal, a, b, c] : load_stl(contents(folder / "out.stl"))) {
    least = glm::min(least, a);
    most = glm::max(most, a);
    six_volumes += glm::dot(a, glm::cross(b, c));
    EXPECT_TRUE(a.z <= 20.0F || (a.x <= 20.0F && a.y >= 60.0F));
  }
  EXPECT_EQ(least, vec3(0.0F));
  EXPECT_EQ(most, vec3(40, 80, 40));
  EXPECT_EQ(six_volumes, 6 * 9 * 8000.0F);
}

}  // namespace
}  // namespace tilescape::test
