#include "meshes/glb_reader.hpp"

namespace tilescape::test {
namespace {

TEST_F(Glb, EveryTriangleLiesOnItsOwnerAndHasItsMaterial) {
  for (const Shading shading : {Shading::smooth, Shading::tiled}) {
    for (const Cell corner : {Cell(0), Cell(1 << 29, 64, -(1 << 24))}) {
      const auto triangles = triangles_of(load(written(path, block(shading, corner), 0.5)));
      ASSERT_EQ(triangles.size(), 6 * 16 * 2);
      for (const Triangle& triangle : triangles) {
        const dvec3 outwards(Grid().neighbour(Cell(0), triangle.side));
        EXPECT_EQ(triangle.area(), outwards / 8.0);
        EXPECT_EQ(triangle.material, material_at(triangle.owner));
        for (int k = 0; k < 3; ++k) {
          const dvec3 offset = triangle.corners[k] - dvec3(triangle.owner) * 0.5;
          EXPECT_EQ(glm::abs(offset), dvec3(0.25));
          EXPECT_EQ(glm::dot(offset, outwards), 0.25);
          EXPECT_EQ(triangle.normals[k],
                    shading == Shading::tiled ? vec3(outwards) : vec3(0, 1, 0));
        }
      }
    }
  }
}

TEST_F(Glb, OnlyTheRootIsFarFromTheOrigin) {
  const Model model = load(written(path, block(Shading::tiled, {1 << 29, 64, 0}), 2.0));
  EXPECT_EQ(triple(root_of(model).translation), dvec3((1 << 30) - 64, 0, 0));
  EXPECT_EQ(triple(model.nodes.at(root_of(model).children.back()).translation), dvec3(32, 64, 0));
}

TEST_F(Glb, SmoothSurfacesShareVerticesAndNeedNoTexture) {
  auto cube = cubes({Cell(3)});
  cube[0].faces[2].material = 1;
  const Model model = load(written(path, cube));
  const std::vector<Primitive>& primitives = model.meshes.at(0).primitives;
  ASSERT_EQ(primitives.size(), 2);
  EXPECT_EQ(model.accessors.at(primitives[0].attributes.at("POSITION")).count, 8);
  EXPECT_EQ(model.accessors.at(primitives[1].attributes.at("POSITION")).count, 4);
  EXPECT_TRUE(model.images.empty());
}

TEST_F(Glb, TheOutlineRunsAlongAPolygonsEdgesAndNowhereElse) {
  std::map<int, double> areas;
  std::map<int, int> outlined_edges;
  for (const Triangle& triangle : triangles_of(load(written(path, polygons())))) {
    areas[triangle.owner.y] += triangle.area().y;
    for (int k = 0; k < 3; ++k) {
      const Uv from = triangle.uvs[k];
      const Uv to = triangle.uvs[(k + 1) % 3];
      const auto on_border = [](int a, int b) { return a == b && (a == 0 || a == 0xFFFF); };
      if (on_border(from.x, to.x) || on_border(from.y, to.y)) ++outlined_edges[triangle.owner.y];
    }
  }
  // By the shoelace formula.
  const std::map<int, double> expected{{3, 0.5}, {4, 1.5}, {5, 3.5}, {6, 5}, {7, 6.5}, {8, 7}};
  for (const auto& [corners, area] : expected) {
    EXPECT_NEAR(areas[corners], area, 1e-5);
    EXPECT_EQ(outlined_edges[corners], corners);
  }
}

TEST_F(Glb, TheOutlineIsDarkButHardlyDimsDistantGround) {
  const Model model = load(written(path, block(Shading::tiled)));
  const tinygltf::Texture& texture =
      model.textures.at(model.materials.at(0).pbrMetallicRoughness.baseColorTexture.index);
  EXPECT_EQ(model.samplers.at(texture.sampler).minFilter,
            TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR);
  const tinygltf::Image& image = model.images.at(texture.source);
  double light = 0.0;
  for (std::size_t i = 0; i < image.image.size(); i += image.component) {
    light += std::pow(image.image[i] / 255.0, 2.2);
  }
  EXPECT_GT(light / (image.width * image.height), 0.95);
  EXPECT_LT(image.image.at(image.width / 2 * image.component), 192);
}

TEST_F(Glb, TheOutlineCanBeTurnedOff) {
  const Model model = load(written(path, polygons(), 1.0, {.outline = false}));
  EXPECT_TRUE(model.images.empty());
  EXPECT_FALSE(model.meshes.at(0).primitives.at(0).attributes.contains("TEXCOORD_0"));
  EXPECT_EQ(triangles_of(model).size(), 1 + 2 + 3 + 4 + 5 + 6);
}

TEST_F(Glb, MaterialsKeepTheirNamesColoursAndProperties) {
  const Model model = load(written(path, block(Shading::smooth)));
  const std::string as_text = "a \"b\"\n<i>#\\ é \xEF\xBF\xBD";
  ASSERT_EQ(model.materials.size(), 3);
  EXPECT_EQ(model.materials[2].name, as_text);
  const tinygltf::Material& ore = model.materials[1];
  EXPECT_EQ(ore.name, "gold ore");
  EXPECT_EQ(ore.pbrMetallicRoughness.baseColorFactor, (std::vector{1.0, 0.214041, 0.001548, 1.0}));
  EXPECT_EQ(ore.pbrMetallicRoughness.roughnessFactor, 0.25);
  EXPECT_EQ(ore.pbrMetallicRoughness.metallicFactor, 0.0);
  EXPECT_EQ(ore.extras.Get("hardness"), tinygltf::Value(2.5));
  EXPECT_EQ(ore.extras.Get("drops"), tinygltf::Value(3));
  EXPECT_EQ(ore.extras.Get("unbreakable"), tinygltf::Value(false));
  EXPECT_EQ(ore.extras.Get(as_text), tinygltf::Value(as_text));
}

TEST_F(Glb, IndicesWidenAt65536Vertices) {
  const Model narrow = load(written(path, strip(65'535)));
  EXPECT_EQ(read<std::uint16_t>(narrow, narrow.meshes.at(0).primitives.at(0).indices).back(),
            65'534);
  const Model wide = load(written(path, strip(65'536)));
  EXPECT_EQ(read<std::uint32_t>(wide, wide.meshes.at(0).primitives.at(0).indices).back(), 65'535);
}

TEST_F(Khronos, AcceptsEveryKindOfFile) {
  written(folder / "empty.glb", {});
  written(folder / "bare.glb", {Surface{}}, 1.0, {.materials = {}});
  written(folder / "smooth.glb", block(Shading::smooth), Grid::smallest_voxel);
  written(folder / "tiled.glb", block(Shading::tiled), 0.1);
  written(folder / "far.glb", block(Shading::tiled, Cell(32 - cell_limit)), Grid::largest_voxel);
  written(folder / "polygons.glb", polygons());
  written(folder / "65535.glb", strip(65'535));
  written(folder / "65536.glb", strip(65'536));
  written(folder / "colours.glb", polygons(), 1.0,
          {.materials = {{.colour = {-1.0F, 2.0F, std::nanf("")}, .roughness = 3.0F}},
           .outline = false});
  for (const int index : {0, 1}) {
    auto mixed = block(Shading::tiled);
    mixed[index].shading = Shading::smooth;
    written(folder / (std::to_string(index) + "-mixed.glb"), mixed);
  }
  EXPECT_TRUE(accepts_folder());
}

TEST_F(Khronos, ALargeFileKeepsEveryChunkWhenItsFrontMovesToTheBack) {
  std::vector<Surface> surfaces;
  for (int i = 0; i < 60; ++i) {
    surfaces.push_back(strip(3000 + i).front());
    surfaces.back().origin.x = i * chunk_size;
    for (vec3& position : surfaces.back().positions) position.y += static_cast<float>(i);
  }
  const Model model = load(written(path, surfaces));
  EXPECT_GT(model.bufferViews.front().byteOffset, model.bufferViews.back().byteOffset);
  for (std::size_t i = 0; i < surfaces.size(); ++i) {
    const int positions = model.meshes.at(i).primitives.at(0).attributes.at("POSITION");
    EXPECT_TRUE(std::ranges::equal(read<vec3>(model, positions), surfaces[i].positions)) << i;
  }
  EXPECT_TRUE(accepts_folder());
}

TEST_F(Khronos, RejectsAPlantedFault) {
  auto surfaces = strip(3);
  surfaces[0].normals[0] *= 2.0F;
  written(path, surfaces);
  EXPECT_FALSE(accepts_folder());
}

TEST_F(Glb, ASlicedFaceTakesItsPartOfItsOwnersSquareAndTheWallIsApart) {
  std::vector<Surface> surfaces{{.shading = Shading::sliced}, {.part = Part::wall}};
  add_face(surfaces[0], {{1.5, 3, 0.5}, {1.5, 3, 1.5}, {1.75, 3.5, 0.5}},
           {.owner = {2, 3, 1}, .side = Side::up});
  add_face(surfaces[1], cube_face({2, 3, 1}, Side::west), {.role = Role::wall, .side = Side::west});
  const Model model = load(written(path, surfaces));
  EXPECT_EQ(model.nodes.at(0).name, "chunk_0_0_0");
  EXPECT_EQ(model.nodes.at(1).name, "wall_0_0_0");
  const auto triangles = triangles_of(model);
  ASSERT_EQ(triangles.size(), 3);
  EXPECT_EQ(triangles[0].uvs, (std::array{Uv(0, 0), Uv(0xFFFF, 0), Uv(0, 0x4000)}));
  EXPECT_EQ(triangles[0].normals[0], surfaces[0].normals[0]);
}

}  // namespace
}  // namespace tilescape::test
