#pragma once

#include <optional>
#include <string>

#include "glb_chunk.hpp"
#include "materials.hpp"

namespace tilescape::meshes {

/// The JSON of a .glb, which describes its binary chunk from front to back. It is kept as text,
/// since a tree of thousands of chunks would take many times the memory. Only numbers and fixed
/// words are formatted here; users' text goes through `gltf_material`.
class GltfDocument {
 public:
  GltfDocument(const Grid& grid, std::vector<Material> materials, bool double_sided);

  /// Describes the next bytes of the binary chunk.
  void add_chunk(Cell origin, Part part, std::span<const GlbPrimitive> primitives);

  /// Describes the next bytes as an image, padded to a multiple of four, and returns its texture's
  /// index. Only a `repeating` one wraps round.
  std::size_t add_texture(std::string_view name, std::string_view type, std::size_t bytes,
                          bool repeating);

  /// Whether any primitive so far has this paint, with an outline if `outlined`.
  [[nodiscard]] bool uses(Paint paint, bool outlined = false) const;
  [[nodiscard]] std::size_t material_count() const { return materials_.size(); }
  [[nodiscard]] std::uint64_t binary_bytes() const { return binary_bytes_; }
  /// No more than the length of the text.
  [[nodiscard]] std::uint64_t least_text_bytes() const;

  struct Layout {
    std::string text;
    /// So many bytes from the front of the binary chunk are described as being at its back. They
    /// are the whole of it, or else leave room for `text` and `spare` bytes more.
    std::uint64_t moved;
  };
  [[nodiscard]] Layout lay_out(std::uint64_t spare, const TextureIndices& textures) const;

 private:
  /// The elements of a JSON array.
  struct List {
    std::string text;
    std::size_t size = 0;

    /// Returns the element's index.
    std::size_t add(std::string_view element);
  };

  struct View {
    std::uint64_t offset;
    std::size_t bytes;
    std::string_view members;
  };

  [[nodiscard]] std::string all_but_views(const TextureIndices& textures) const;
  std::size_t add_view(std::size_t bytes, std::string_view members);
  std::size_t add_accessor(std::size_t view, std::size_t offset, int component,
                           std::string_view type, std::size_t count, std::string_view members = {});
  [[nodiscard]] std::string describe(const GlbPrimitive& primitive);
  [[nodiscard]] std::string root_node() const;
  [[nodiscard]] List material_list(const TextureIndices& textures) const;
  [[nodiscard]] std::size_t material_of(const GlbPrimitive& primitive);

  Grid grid_;
  std::vector<Material> materials_;
  bool double_sided_;
  std::optional<Cell> anchor_;
  /// The file lists the materials once for each of these, or for water a single one.
  std::vector<Dress> dresses_;
  std::uint64_t binary_bytes_ = 0;
  List nodes_;
  List meshes_;
  List accessors_;
  std::vector<View> views_;
  List images_;
  List textures_;
  std::vector<std::string_view> samplers_;
};

}  // namespace tilescape::meshes
