#include "gltf_document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats.hpp"

namespace tilescape::meshes {
namespace {

// glTF's component types.
constexpr int signed_byte = 5120;
constexpr int unsigned_short = 5123;
constexpr int unsigned_int = 5125;
constexpr int single_float = 5126;

constexpr std::array<std::string_view, 3> part_names{"chunk", "wall", "water"};

constexpr std::string_view vertex_target = R"(,"target":34962)";
constexpr std::string_view packed_vec3_target = R"(,"byteStride":12,"target":34962)";
constexpr std::string_view index_target = R"(,"target":34963)";

/// Both filter linearly between and within mipmaps, so that lines fade with distance.
constexpr std::string_view repeating_sampler =
    R"({"magFilter":9729,"minFilter":9987,"wrapS":10497,"wrapT":10497})";
constexpr std::string_view clamped_sampler =
    R"({"magFilter":9729,"minFilter":9987,"wrapS":33071,"wrapT":33071})";

/// The place of `value` in a list, at whose end it is put if it is new.
template <class T>
std::size_t place_in(std::vector<T>& list, const T& value) {
  const auto place = static_cast<std::size_t>(std::ranges::find(list, value) - list.begin());
  if (place == list.size()) list.push_back(value);
  return place;
}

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

std::size_t GltfDocument::material_of(const GlbPrimitive& primitive) {
  std::size_t index = primitive.dress.paint == Paint::water ? 0 : primitive.kind.material;
  const std::size_t place = place_in(dresses_, primitive.dress);
  for (const Dress& earlier : std::span(dresses_).first(place)) {
    index += earlier.paint == Paint::water ? 1 : materials_.size();
  }
  return index;
}

bool GltfDocument::uses(Paint paint, bool outlined) const {
  return std::ranges::any_of(dresses_, [&](const Dress& dress) {
    return dress.paint == paint && (dress.outlined || !outlined);
  });
}

std::string GltfDocument::describe(const GlbPrimitive& primitive) {
  const std::size_t count = primitive.vertices;
  const std::size_t vectors = add_view(2 * primitive.vector_bytes(), packed_vec3_target);
  const std::string bounds =
      fmt::format(R"(,"min":{},"max":{})", triple(primitive.min), triple(primitive.max));
  const std::size_t positions = add_accessor(vectors, 0, single_float, "VEC3", count, bounds);
  const std::size_t normals =
      add_accessor(vectors, primitive.vector_bytes(), single_float, "VEC3", count);
  std::string others;
  const auto add_attribute = [&](std::string_view name, std::size_t bytes, int component,
                                 std::string_view type) {
    if (bytes == 0) return;
    const std::string_view members = component == single_float ? "" : R"(,"normalized":true)";
    others += fmt::format(
        R"(,"{}":{})", name,
        add_accessor(add_view(bytes, vertex_target), 0, component, type, count, members));
  };
  add_attribute("TEXCOORD_0", primitive.paint_uv_bytes(), unsigned_short, "VEC2");
  add_attribute(others.empty() ? "TEXCOORD_0" : "TEXCOORD_1", primitive.outline_uv_bytes(),
                unsigned_short, "VEC2");
  add_attribute("COLOR_0", primitive.colour_bytes(), unsigned_short, "VEC4");
  add_attribute("TANGENT", primitive.tangent_bytes(), single_float, "VEC4");
  const std::size_t indices = add_accessor(
      add_view(primitive.index_bytes(), index_target), 0,
      primitive.short_indices() ? unsigned_short : unsigned_int, "SCALAR", 3 * primitive.triangles);
  const std::size_t owners = add_accessor(add_view(primitive.owner_bytes(), ""), 0, signed_byte,
                                          "VEC4", primitive.triangles);
  return fmt::format(R"({{"attributes":{{"POSITION":{},"NORMAL":{}{}}},"indices":{},"material":{},)"
                     R"("extras":{{"role":"{}","owners":{}}}}})",
                     positions, normals, others, indices, material_of(primitive),
                     role_name(primitive.kind.role), owners);
}

void GltfDocument::add_chunk(Cell origin, Part part, std::span<const GlbPrimitive> primitives) {
  if (!anchor_) anchor_ = anchor_for(origin);
  List list;
  for (const GlbPrimitive& primitive : primitives) list.add(describe(primitive));
  const ivec3 chunk = chunk_of(origin);
  const std::string name = fmt::format("{}_{}_{}_{}", part_names[static_cast<std::size_t>(part)],
                                       chunk.x, chunk.y, chunk.z);
  const std::size_t mesh =
      meshes_.add(fmt::format(R"({{"name":"{}","primitives":[{}]}})", name, list.text));
  nodes_.add(fmt::format(R"({{"name":"{}","mesh":{},"translation":{},"extras":{{"origin":{}}}}})",
                         name, mesh, triple(grid_.centre(origin) - grid_.centre(*anchor_)),
                         triple(origin)));
}

std::size_t GltfDocument::add_texture(std::string_view name, std::string_view type,
                                      std::size_t bytes, bool repeating) {
  const std::size_t image = images_.add(fmt::format(
      R"({{"name":"{}","mimeType":"image/{}","bufferView":{}}})", name, type, add_view(bytes, "")));
  binary_bytes_ += -binary_bytes_ % 4;
  const std::size_t sampler = place_in(samplers_, repeating ? repeating_sampler : clamped_sampler);
  return textures_.add(fmt::format(R"({{"sampler":{},"source":{}}})", sampler, image));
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

GltfDocument::List GltfDocument::material_list(const TextureIndices& textures) const {
  List list;
  const std::vector water{water_material()};
  for (const Dress& dress : dresses_.empty() ? std::vector{Dress{}} : dresses_) {
    for (const Material& material : dress.paint == Paint::water ? water : materials_) {
      list.add(gltf_material(material, dress, textures, double_sided_));
    }
  }
  return list;
}

std::string GltfDocument::all_but_views(const TextureIndices& textures) const {
  List nodes = nodes_;
  const std::size_t root = nodes.add(root_node());
  std::string text = fmt::format(
      R"({{"asset":{{"version":"2.0","generator":"Tilescape"}},"scene":0,"scenes":[{{"nodes":[{}]}}])",
      root);
  // glTF forbids empty arrays.
  const auto add_array = [&text](std::string_view key, std::string_view elements) {
    if (!elements.empty()) fmt::format_to(std::back_inserter(text), R"(,"{}":[{}])", key, elements);
  };
  add_array("materials", material_list(textures).text);
  add_array("textures", textures_.text);
  add_array("samplers", fmt::to_string(fmt::join(samplers_, ",")));
  add_array("images", images_.text);
  add_array("nodes", nodes.text);
  add_array("meshes", meshes_.text);
  add_array("accessors", accessors_.text);
  if (binary_bytes_ != 0)
    add_array("buffers", fmt::format(R"({{"byteLength":{}}})", binary_bytes_));
  return text;
}

GltfDocument::Layout GltfDocument::lay_out(std::uint64_t spare,
                                           const TextureIndices& textures) const {
  // A small file moves whole, so that it needs no padding.
  constexpr std::uint64_t small_file = 1 << 22;
  constexpr std::uint64_t longest_view = 96;
  Layout layout{all_but_views(textures), binary_bytes_};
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
