#pragma once

#include <optional>
#include <span>

#include "json_line.hpp"
#include "tilescape/world/edit.hpp"

namespace tilescape::edit_lists {

/// Fills an edit's values from a line's members. A wrong one is left as it was, and `finish` then
/// fails. Keys must outlive it, as literals do.
class EditReader {
 public:
  EditReader(std::span<const Member> members, const Recipe& recipe)
      : members_(members), recipe_(recipe) {}

  /// The place of "op" in `op_names`.
  [[nodiscard]] Result<std::size_t> op();

  void brush(Brush& any);
  void brush(Cell& cell);
  void brush(Region& box);
  void brush(Sphere& sphere);
  void brush(Line& line);
  /// It may be left out.
  void number(std::string_view key, double& value);
  void material(std::string_view key, MaterialId& id);
  void voxels(VoxelBox& box);
  void bytes(std::string& data);

  /// A key that was not asked for comes first, since a slip there explains a missing one.
  [[nodiscard]] Result<> finish(std::string_view op) const;

 private:
  [[nodiscard]] bool has(std::string_view key) const;
  /// Null, with a complaint, unless the key is there and holds a `T`.
  template <class T>
  const T* get(std::string_view key, std::string_view shape);
  const std::vector<double>* whole_numbers(std::string_view key, double least, double most,
                                           std::string_view shape);
  void cell(std::string_view key, Cell& cell);
  void point(std::string_view key, dvec3& point);
  void radius(double& radius);
  MaterialId material_called(const std::string& name);
  void expected(std::string_view key, std::string_view shape);
  void complain(std::string message);

  std::span<const Member> members_;
  const Recipe& recipe_;
  std::vector<std::string_view> asked_;
  std::optional<Error> error_;
};

}  // namespace tilescape::edit_lists
