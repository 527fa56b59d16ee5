#include "atlas/layout.hpp"
#include "meshes/atlas_scenes.hpp"

namespace tilescape::test {
namespace {

TEST_F(Atlas, ShowsTheLookOnEveryMeshersFacesNearAndFar) {
  for (const std::string_view mesher : mesher_names()) {
    const bool far = mesher == "tiles" || mesher == "marching-cubes";
    auto surfaces =
        terrain(mesher, far ? Cell(1 << 29, 0, -(1 << 24)) : Cell(0), mesher != "planes");
    for (Surface& surface : surfaces) {
      for (Face& face : surface.faces) face.material = material_at(surface.owner(face)) % 2;
    }
    write(surfaces, textured(), 1024);
    const std::vector<float> errors = colour_errors(surfaces, textured(), middle);
    EXPECT_LT(quantile(errors, 0.5), 0.015) << mesher;
    EXPECT_LT(quantile(errors, 0.9), 0.06) << mesher;
  }
}

TEST_F(Atlas, EveryFaceShowsTheSameLookAtACornerOrAnEdgeInTheFirstMipmaps) {
  Look look = textured();
  for (Material& material : look.materials) material.texture = nullptr;
  look.overlays = {{.name = "unused"}};
  for (const std::string_view mesher : mesher_names()) {
    auto surfaces = terrain(mesher);
    blend_biomes(surfaces);
    write(surfaces, look, 1024);
    ASSERT_EQ(baked.images, 1);
    for (const vec3 shares : {vec3(1, 0, 0), vec3(0.0F, 0.5F, 0.5F)}) {
      EXPECT_LT(quantile(colour_errors(surfaces, look, shares), 1.0), 0.05) << mesher;
      EXPECT_LT(quantile(colour_errors(surfaces, look, shares, 2), 1.0), 0.07) << mesher;
    }
  }
}

TEST_F(Atlas, DetailFinerThanATexelIsAveragedAway) {
  const Look look{.materials = {{.texture = waves(512, 120)}}, .outline = false};
  write(level(16), look, 128);
  for (const Triangle& triangle : triangles_of(model)) {
    ASSERT_LT(difference(colour_at(triangle, middle), vec3(0.5F)), 0.03F);
  }
}

TEST_F(Atlas, KeepsToItsBudgetAndUsesMostOfIt) {
  const auto surfaces = level(64);
  for (const int size : {320, 512, 1000}) {
    write(surfaces, textured(), size);
    ASSERT_EQ(model.images.size(), 1);
    EXPECT_LE(std::max(model.images[0].width, model.images[0].height), size);
    EXPECT_EQ(baked.size, ivec2(model.images[0].width, model.images[0].height));
    EXPECT_GT(baked.texels_per_tile * 64, 0.85 * size);
  }
}

TEST(AtlasLayout, ChartsFillEveryPageAndNeverShareABlock) {
  InlineExecutor executor;
  const auto surfaces = terrain("tiles");
  const auto layout =
      meshes::lay_out_atlas(surfaces, {.side = 384, .pages = 2, .density = 64}, -1e9, executor);
  ASSERT_EQ(layout->pages, 2);
  const ivec2 size = layout->size / layout->block;
  std::set<std::array<int, 3>> taken;
  for (const meshes::Sheet& sheet : layout->sheets) {
    for (const meshes::PlacedChart& placed : sheet.charts) {
      for (const auto& [start, length] : placed.shape.runs) {
        const ivec2 at = placed.shape.place + start;
        ASSERT_TRUE(at.x >= 0 && at.y >= 0 && at.x + length <= size.x && at.y < size.y);
        for (int x = at.x; x < at.x + length; ++x)
          ASSERT_TRUE(taken.insert({sheet.page, x, at.y}).second);
      }
    }
  }
  EXPECT_GT(taken.size(), 0.7 * 2 * size.x * size.y);
}

TEST_F(Atlas, ASmallSceneGetsASmallImage) {
  // Its texture has 16 texels a tile.
  write(level(6), textured(), 4096);
  EXPECT_EQ(baked.texels_per_tile, 16);
  EXPECT_EQ(baked.size, ivec2(128));
}

TEST_F(Atlas, ALargerBudgetBuysANormalMap) {
  for (const char* mesher : {"tiles", "surface-nets"}) {
    const auto surfaces = terrain(mesher);
    write(surfaces, textured(), 8192);
    ASSERT_EQ(model.images.size(), 2);
    std::vector<float> bends;
    const auto errors =
        compare(surfaces, textured(), middle, [&](const Triangle& triangle, const Shade& shade) {
          const int map = model.materials.at(triangle.material).normalTexture.index;
          const vec3 lean =
              sample(image(map), mixed(triangle.uvs, middle) / 65535.0F) * 2.0F - 1.0F;
          const vec3 up = glm::normalize(mixed(triangle.normals, middle));
          const vec3 right = glm::normalize(vec3(mixed(triangle.tangents, middle)));
          const vec3 ahead = glm::cross(up, right) * triangle.tangents[0].w;
          bends.push_back(glm::distance(up, shade.normal));
          return glm::distance(glm::normalize(lean.x * right + lean.y * ahead + lean.z * up),
                               shade.normal);
        });
    EXPECT_GT(quantile(bends, 0.5), 0.2);
    EXPECT_LT(quantile(errors, 0.95), 0.07) << mesher;
  }
}

TEST_F(Atlas, OutlinesArePaintedWhereTexelsAreManyAndHaveTheirOwnTextureWhereFew) {
  const Look look{.materials = {{.colour = vec3(0.8F)}}, .overlays = {{.name = "unused"}}};
  for (const Shading shading : {Shading::tiled, Shading::sliced}) {
    auto surfaces = level(12);
    surfaces[0].shading = shading;
    write(surfaces, look, 256);
    EXPECT_EQ(model.materials.at(0).occlusionTexture.index, -1);
    const auto triangles = triangles_of(model);
    for (std::size_t i = 0; i < triangles.size(); i += 2) {
      // As in `render`, a line is 0.7 of the colour in sRGB. The diagonal has none.
      ASSERT_NEAR(colour_at(triangles[i], {0.5F, 0.5F, 0.0F}).g, 0.7 * 0.8, 0.03);
      ASSERT_NEAR(colour_at(triangles[i], {0.5F, 0.0F, 0.5F}).g, 0.8, 0.02);
    }

    write(surfaces, look, 64);
    const tinygltf::OcclusionTextureInfo& lines = model.materials.at(0).occlusionTexture;
    EXPECT_EQ(lines.texCoord, 1);
    EXPECT_GT(lines.strength, 0.9);
    const auto& pbr = model.materials.at(0).pbrMetallicRoughness;
    EXPECT_EQ(pbr.metallicRoughnessTexture.index, lines.index);
    EXPECT_EQ(pbr.metallicRoughnessTexture.texCoord, 1);
    EXPECT_EQ(sample(image(lines.index), vec2(0.5F)), vec3(1, 1, 0));
    const Triangle first = triangles_of(model).front();
    EXPECT_LT(sample(image(lines.index), mixed(first.second_uvs, {0.5F, 0.5F, 0.0F}) / 65535.0F).r,
              0.5);
    EXPECT_FLOAT_EQ(sample(image(lines.index), mixed(first.second_uvs, middle) / 65535.0F).r, 1.0F);
  }
}

TEST_F(Atlas, VerticesAreColouredWhereTheBudgetIsTooSmallOrOnlyColoursBlend) {
  Look plain = textured();
  for (Material& material : plain.materials) material.texture = nullptr;
  for (const Look& look : {textured(), plain}) {
    for (const char* mesher : {"tiles", "marching-cubes"}) {
      auto surfaces = terrain(mesher);
      blend_biomes(surfaces);
      write(surfaces, look, 64);
      EXPECT_EQ(baked.over_budget, look.materials[0].texture != nullptr);
      EXPECT_TRUE(model.images.empty());
      EXPECT_EQ(model.materials.at(0).pbrMetallicRoughness.baseColorFactor, std::vector(4, 1.0));
      const auto errors =
          compare(surfaces, look, {0, 0, 1}, [](const Triangle& triangle, const Shade& shade) {
            return difference(vec3(triangle.colours[2]) / 65535.0F, shade.albedo);
          });
      EXPECT_LT(quantile(errors, 1.0), 1e-3) << mesher;
    }
  }
}

TEST_F(Atlas, ABudgetOfNothingGivesTheFileOfPlainColours) {
  auto surfaces = terrain("tiles");
  Look plain = textured(true);
  for (Material& material : plain.materials) material.texture = nullptr;
  const std::string expected = contents(written(folder / "plain.glb", surfaces, 1.0, plain));
  blend_biomes(surfaces);
  write(surfaces, textured(true), 0);
  EXPECT_TRUE(contents(path) == expected);
  for (const int size : {-1, 63, max_texture_size + 1}) {
    const auto writer = open_mesh_writer(path, {}, plain, {.texture_size = size});
    ASSERT_FALSE(writer);
    EXPECT_NE(writer.error().message.find("from 64 to 16384"), std::string::npos);
  }
}

TEST_F(Atlas, BytesDoNotDependOnThreadsOrBatches) {
  const auto surfaces = terrain("tiles", Cell(0), true);
  InlineExecutor executor;
  for (const int size : {64, 128, 512}) {
    write(surfaces, textured(true), size);
    const auto writer =
        *open_mesh_writer(folder / "again.glb", {}, textured(true), {.texture_size = size});
    for (const Surface& surface : surfaces) ASSERT_TRUE(writer->add({&surface, 1}, executor));
    ASSERT_TRUE(writer->finish());
    EXPECT_TRUE(contents(path) == contents(folder / "again.glb")) << size;
  }
}

/// A square of sea over the first chunk, whose corners have these depths.
Surface sea(float height, const Buffer<float>& depths) {
  Surface water{.part = Part::water, .depths = depths};
  add_face(water, {{0, height, 0}, {0, height, 8}, {8, height, 8}, {8, height, 0}},
           {.role = Role::water, .side = Side::up});
  return water;
}

TEST_F(Atlas, WaterIsBlendedAndTakesItsColourAndOpacityFromItsDepth) {
  const Look look = three_materials();
  auto surfaces = level(4);
  surfaces.insert(surfaces.begin(), sea(3, {0.0F, 2.0F, 500.0F, 0.0F}));
  write(surfaces, look, 4096);
  EXPECT_EQ(model.nodes.at(0).name, "water_0_0_0");
  const auto triangles = triangles_of(model);
  const tinygltf::Material& water = model.materials.at(triangles.front().material);
  EXPECT_EQ(water.alphaMode, "BLEND");
  EXPECT_EQ(model.materials.at(triangles.back().material).name, "stone");
  const tinygltf::Image& ramp = image(water.pbrMetallicRoughness.baseColorTexture.index);
  for (const auto& [shares, depth] :
       {std::pair(vec3(1, 0, 0), 0.0F), {vec3(0.5F, 0.5F, 0.0F), 1.0F}, {vec3(0, 0, 1), 500.0F}}) {
    const glm::vec4 expected = water_colour(look.water, depth);
    EXPECT_LT(difference(colour_at(triangles.front(), shares), to_srgb(expected)), 0.02) << depth;
    const auto texel = static_cast<std::size_t>(mixed(triangles.front().uvs, shares).x / 256);
    EXPECT_NEAR(ramp.image.at(4 * texel + 3) / 255.0, expected.a, 0.03) << depth;
  }
}

TEST_F(Atlas, ABedThatDeepWaterHidesGetsFewerTexels) {
  auto surfaces = level(5);
  surfaces.push_back(sea(1, {1, 1, 1, 1}));
  write(surfaces, textured(), 4096);
  EXPECT_EQ(baked.size.x, 128);
  surfaces.back() = sea(30, {30, 30, 30, 30});
  write(surfaces, textured(), 4096);
  EXPECT_EQ(baked.size.x, 64);
}

TEST_F(Khronos, AcceptsEveryKindOfBakedFile) {
  InlineExecutor executor;
  const auto add = [&](const std::string& name, const std::vector<Surface>& surfaces, int size) {
    EXPECT_TRUE(write_mesh(folder / (name + std::to_string(size) + ".glb"), surfaces, {},
                           textured(true), executor, {.texture_size = size}));
  };
  for (const char* mesher : {"columns", "marching-cubes", "planes"}) {
    auto surfaces = terrain(mesher, Cell(0), mesher != std::string("planes"));
    surfaces.push_back(sea(9, {0, 1, 2, 3}));
    for (const int size : {64, 512}) add(mesher, surfaces, size);
  }
  add("polygons", polygons(), 8192);
  add("empty", {}, 4096);
  add("water", {sea(0, {})}, 4096);
  auto flat = strip(5);
  for (vec3& position : flat[0].positions) position = vec3(1.0F);
  add("point", flat, 8192);
  EXPECT_TRUE(accepts_folder());
}

}  // namespace
}  // namespace tilescape::test
