#pragma once

#include <gtest/gtest.h>
#include <tiny_gltf.h>

#include <cstdlib>
#include <cstring>
#include <glm/vec4.hpp>

#include "meshes/scenes.hpp"

namespace tilescape::test {

namespace fs = std::filesystem;
using tinygltf::Model;
using tinygltf::Primitive;
using Owner = glm::vec<4, std::int8_t>;
using Uv = glm::vec<2, std::uint16_t>;
using Rgba = glm::vec<4, std::uint16_t>;

inline Model load(const fs::path& path) {
  Model model;
  std::string error;
  std::string warning;
  EXPECT_TRUE(tinygltf::TinyGLTF().LoadBinaryFromFile(&model, &error, &warning, path.string()));
  EXPECT_EQ(error + warning, "");
  return model;
}

template <class T>
std::vector<T> read(const Model& model, int index) {
  const tinygltf::Accessor& accessor = model.accessors.at(index);
  const tinygltf::BufferView& view = model.bufferViews.at(accessor.bufferView);
  EXPECT_EQ(accessor.ByteStride(view), sizeof(T));
  std::vector<T> values(accessor.count);
  std::memcpy(values.data(), &model.buffers.at(0).data.at(view.byteOffset + accessor.byteOffset),
              values.size() * sizeof(T));
  return values;
}

inline dvec3 triple(const std::vector<double>& values) {
  return {values.at(0), values.at(1), values.at(2)};
}

struct Triangle {
  /// In metres.
  std::array<dvec3, 3> corners;
  std::array<vec3, 3> normals;
  /// Each is 0 where the file has none.
  std::array<Uv, 3> uvs;
  std::array<Uv, 3> second_uvs;
  std::array<Rgba, 3> colours;
  std::array<glm::vec4, 3> tangents;
  Cell owner;
  Side side;
  int material;

  [[nodiscard]] dvec3 area() const {
    return glm::cross(corners[1] - corners[0], corners[2] - corners[0]) / 2.0;
  }
};

inline const tinygltf::Node& root_of(const Model& model) {
  return model.nodes.at(model.scenes.at(0).nodes.at(0));
}

inline void add_triangles(const Model& model, const tinygltf::Node& node,
                          const Primitive& primitive, std::vector<Triangle>& out) {
  const auto positions = read<vec3>(model, primitive.attributes.at("POSITION"));
  const auto normals = read<vec3>(model, primitive.attributes.at("NORMAL"));
  const auto optional = [&]<class T>(const char* name, T none) {
    return primitive.attributes.contains(name) ? read<T>(model, primitive.attributes.at(name))
                                               : std::vector(positions.size(), none);
  };
  const auto uvs = optional("TEXCOORD_0", Uv(0));
  const auto second_uvs = optional("TEXCOORD_1", Uv(0));
  const auto colours = optional("COLOR_0", Rgba(0));
  const auto tangents = optional("TANGENT", glm::vec4(0));
  const auto indices = read<std::uint16_t>(model, primitive.indices);
  const auto owners = read<Owner>(model, primitive.extras.Get("owners").GetNumberAsInt());
  ASSERT_EQ(owners.size() * 3, indices.size());
  const auto origin = [&](int axis) {
    return node.extras.Get("origin").Get(axis).GetNumberAsInt();
  };
  for (std::size_t t = 0; t < owners.size(); ++t) {
    Triangle triangle{.owner = Cell(origin(0), origin(1), origin(2)) + Cell(owners[t]),
                      .side = static_cast<Side>(owners[t].w),
                      .material = primitive.material};
    for (std::size_t k = 0; k < 3; ++k) {
      const std::size_t vertex = indices[3 * t + k];
      const dvec3 local = triple(node.translation) + dvec3(positions.at(vertex));
      triangle.corners[k] =
          triple(root_of(model).translation) + triple(root_of(model).scale) * local;
      triangle.normals[k] = normals.at(vertex);
      triangle.uvs[k] = uvs.at(vertex);
      triangle.second_uvs[k] = second_uvs.at(vertex);
      triangle.colours[k] = colours.at(vertex);
      triangle.tangents[k] = tangents.at(vertex);
    }
    out.push_back(triangle);
  }
}

/// Reads a file as docs/formats.md tells a game to.
inline std::vector<Triangle> triangles_of(const Model& model) {
  std::vector<Triangle> triangles;
  for (const int child : root_of(model).children) {
    const tinygltf::Node& node = model.nodes.at(child);
    for (const Primitive& primitive : model.meshes.at(node.mesh).primitives) {
      add_triangles(model, node, primitive, triangles);
    }
  }
  return triangles;
}

class Glb : public testing::Test {
 protected:
  TempFolder folder;
  fs::path path = folder / "out.glb";
};

class Khronos : public Glb {
 protected:
  void SetUp() override {
    if (fs::exists(TILESCAPE_VALIDATOR_DIR "/node_modules/gltf-validator")) return;
    const char* const remedy = "the validator is missing: run `npm ci` in " TILESCAPE_VALIDATOR_DIR;
    if (std::getenv("CI") != nullptr) FAIL() << remedy;
    GTEST_SKIP() << remedy;
  }

  /// Whether no file in the folder has an error or a warning.
  [[nodiscard]] bool accepts_folder() const {
    std::string command = "node \"" TILESCAPE_VALIDATOR_DIR "/validate.js\"";
    for (const auto& entry : fs::directory_iterator(folder.path())) {
      command += " \"" + entry.path().string() + '"';
    }
    return std::system(command.c_str()) == 0;
  }
};

}  // namespace tilescape::test
