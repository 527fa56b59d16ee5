#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "field_reader.hpp"

namespace tilescape {

/// Makes each of a recipe's textures once.
class TextureReader {
 public:
  explicit TextureReader(const FieldReader& reader) : reader_(reader) {}

  /// From a built-in's name, a file's, or a table of a `file` and its `normals`. Null if there is
  /// no value, or a complaint.
  [[nodiscard]] TexturePtr read(const RecipeValue& value);

 private:
  const FieldReader& reader_;
  std::map<std::pair<std::filesystem::path, std::filesystem::path>, TexturePtr> made_;
};

/// A picture from the host; null, with a complaint at `file`, if it cannot be had.
[[nodiscard]] TexturePtr load_picture(const RecipeValue& file, const RecipeValue& normals,
                                      const FieldReader& reader);

/// From the table's `span` and `hide_repeat`.
[[nodiscard]] Mapping read_mapping(RecipeTable& table);

/// `voxel` is the recipe's own, in metres.
[[nodiscard]] std::vector<Overlay> read_overlays(const RecipeValue& list, double voxel,
                                                 const std::vector<Material>& materials,
                                                 FieldReader& reader, TextureReader& textures);

/// From a level, or a table of that and the water's look.
[[nodiscard]] std::optional<Sea> read_sea(const RecipeValue& value, WaterLook& look);

}  // namespace tilescape
