#include "gltf_document.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats.hpp"
#include "materials.hpp"

namespace tilescape::meshes {
namespace {

// glTF's component types.
constexpr int signed_byte = 5120;
constexpr int unsigned_short = 5123;
constexpr int unsigned_int = 5125;
constexpr int single_float = 5126;

constexpr std::string_view vertex_target = R"(,"target":34962)";
constexpr std::string_view packed_vec3_target = R"(,"byteStride":12,"target":34962)";
constexpr std::string_view index_target = R"(,"target":34963)";

/// Linear filtering between and within mipmaps, so that lines fade with distance, and repetition.
constexpr std::string_view outline_sampler =
    R"({"magFilter":9729,"minFilter":9987,"wrapS":10497,"wrapT":10497})";

/// As doubles, a float's digits are exact for any reader.
std::string triple(dvec3 value) {
  return fmt::format("[{},{},{}]", value.x, value.y, value.z);
}

}  // namespace

std::size_t GltfDocument::List::add(std::string_view element) {
  if (size != 0) text += ',';
  text += element;
  return size++;
}

GltfDocument::GltfDocument(const Grid& grid, std::vector<Material> materials, bool double_sided)
    : grid_(grid), materials_(std::move(materials)), double_sided_(double_sided) {}

std::size_t GltfDocument::add_view(std::size_t bytes, std::string_view members) {
  views_.push_back({binary_bytes_, bytes, members});
  binary_bytes_ += bytes;
  return views_.size() - 1;
}

std::size_t GltfDocument::add_accessor(std::size_t view, std::size_t offset, int component,
                                       std::string_view type, std::size_t count,
                                       std::string_view members) {
  const std::string place = offset == 0 ? "" : fmt::format(R"(,"byteOffset":{})", offset);
  return accessors_.add(
      fmt::format(R"({{"bufferView":{}{},"componentType":{},"type":"{}","count":{}{}}})", view,
                  place, component, type, count, members));
}

std::string GltfDocument::describe(const GlbPrimitive& primitive) {
  const std::size_t count = primitive.vertices;
  const std::size_t vectors = add_view(2 * primitive.vector_bytes(), packed_vec3_target);
  const std::string bounds =
      fmt::format(R"(,"min":{},"max":{})", triple(primitive.min), triple(primitive.max));
  const std::size_t positions = add_accessor(vectors, 0, single_float, "VEC3", count, bounds);
  const std::size_t normals =
      add_accessor(vectors, primitive.vector_bytes(), single_float, "VEC3", count);
  std::string uvs;
  if (primitive.outlined) {
    const std::size_t view = add_view(primitive.uv_bytes(), vertex_target);
    uvs = fmt::format(R"(,"TEXCOORD_0":{})", add_accessor(view, 0, unsigned_short, "VEC2", count,
                                                          R"(,"normalized":true)"));
  }
  const std::size_t indices = add_accessor(
      add_view(primitive.index_bytes(), index_target), 0,
      primitive.short_indices() ? unsigned_short : unsigned_int, "SCALAR", 3 * primitive.triangles);
  const std::size_t owners = add_accessor(add_view(primitive.owner_bytes(), ""), 0, signed_byte,
                                          "VEC4", primitive.triangles);

  if (!first_outlined_) first_outlined_ = primitive.outlined;
  const bool second_copy = primitive.outlined != first_outlined_;
  mixed_ = mixed_ || second_copy;
  any_outlined_ = any_outlined_ || primitive.outlined;
  return fmt::format(R"({{"attributes":{{"POSITION":{},"NORMAL":{}{}}},"indices":{},"material":{},)"
                     R"("extras":{{"role":"{}","owners":{}}}}})",
                     positions, normals, uvs, indices,
                     primitive.kind.material + (second_copy ? materials_.size() : 0),
                     role_name(primitive.kind.role), owners);
}

void GltfDocument::add_chunk(Cell origin, Part part, std::span<const GlbPrimitive> primitives) {
  if (!anchor_) anchor_ = anchor_for(origin);
  List list;
  for (const GlbPrimitive& primitive : primitives) list.add(describe(primitive));
  const ivec3 chunk = chunk_of(origin);
  const std::string name =
      fmt::format("{}_{}_{}_{}", part == Part::wall ? "wall" : "chunk", chunk.x, chunk.y, chunk.z);
  const std::size_t mesh =
      meshes_.add(fmt::format(R"({{"name":"{}","primitives":[{}]}})", name, list.text));
  nodes_.add(fmt::format(R"({{"name":"{}","mesh":{},"translation":{},"extras":{{"origin":{}}}}})",
                         name, mesh, triple(grid_.centre(origin) - grid_.centre(*anchor_)),
                         triple(origin)));
}

void GltfDocument::add_outline(std::size_t png_bytes) {
  images_.add(fmt::format(R"({{"name":"tile_outline","mimeType":"image/png","bufferView":{}}})",
                          add_view(png_bytes, "")));
  binary_bytes_ += -binary_bytes_ % 4;
}

std::uint64_t GltfDocument::least_text_bytes() const {
  return nodes_.text.size() + meshes_.text.size() + accessors_.text.size();
}

std::string GltfDocument::root_node() const {
  List children;
  for (std::size_t node = 0; node < nodes_.size; ++node) children.add(fmt::to_string(node));
  return fmt::format(R"({{"name":"terrain","translation":{},"scale":{}{}}})",
                     triple(grid_.to_metres(anchor_.value_or(Cell(0)))), triple(grid_.scale()),
                     children.size == 0 ? "" : fmt::format(R"(,"children":[{}])", children.text));
}

GltfDocument::List GltfDocument::material_list() const {
  List list;
  const bool outlined = first_outlined_.value_or(false);
  for (const Material& material : materials_)
    list.add(gltf_material(material, outlined, double_sided_));
  if (mixed_) {
    for (const Material& material : materials_)
      list.add(gltf_material(material, !outlined, double_sided_));
  }
  return list;
}

std::string GltfDocument::all_but_views() const {
  List nodes = nodes_;
  const std::size_t root = nodes.add(root_node());
  std::string text = fmt::format(
      R"({{"asset":{{"version":"2.0","generator":"Tilescape"}},"scene":0,"scenes":[{{"nodes":[{}]}}])",
      root);
  // glTF forbids empty arrays.
  const auto add_array = [&text](std::string_view key, std::string_view elements) {
    if (!elements.empty()) fmt::format_to(std::back_inserter(text), R"(,"{}":[{}])", key, elements);
  };
  add_array("materials", material_list().text);
  if (any_outlined_) {
    add_array("textures", R"({"sampler":0,"source":0})");
    add_array("samplers", outline_sampler);
    add_array("images", images_.text);
  }
  add_array("nodes", nodes.text);
  add_array("meshes", meshes_.text);
  add_array("accessors", accessors_.text);
  if (binary_bytes_ != 0)
    add_array("buffers", fmt::format(R"({{"byteLength":{}}})", binary_bytes_));
  return text;
}

GltfDocument::Layout GltfDocument::lay_out(std::uint64_t spare) const {
  // A small file moves whole, so that it needs no padding.
  constexpr std::uint64_t small_file = 1 << 22;
  constexpr std::uint64_t longest_view = 96;
  Layout layout{all_but_views(), binary_bytes_};
  const std::uint64_t room = layout.text.size() + longest_view * (views_.size() + 1) + spare;
  const auto first_kept = std::ranges::lower_bound(views_, room, {}, &View::offset);
  if (binary_bytes_ > small_file && first_kept != views_.end()) layout.moved = first_kept->offset;

  List views;
  for (const auto& [offset, bytes, members] : views_) {
    views.add(fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{}{}}})",
                          offset + (offset < layout.moved ? binary_bytes_ : 0) - layout.moved,
                          bytes, members));
  }
  layout.text += views_.empty() ? "}" : fmt::format(R"(,"bufferViews":[{}]}})", views.text);
  return layout;
}

}  // namespace tilescape::meshes
