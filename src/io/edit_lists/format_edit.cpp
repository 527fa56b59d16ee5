#include <map>
#include <utility>

#include "json_line.hpp"
#include "ops.hpp"
#include "tilescape/io/edit_lists.hpp"

namespace tilescape {
namespace {

using edit_lists::Member;

class EditWriter {
 public:
  EditWriter(std::string_view op, const Recipe& recipe) : materials_(recipe.look.materials) {
    add("op", std::string(op));
  }

  void brush(const Brush& any) {
    std::visit([this](const auto& shape) { brush(shape); }, any);
  }
  void brush(const Cell& cell) { point("cell", cell); }
  void brush(const Region& box) {
    point("min", box.min);
    point("max", box.max);
  }
  void brush(const Sphere& sphere) {
    point("centre", sphere.centre);
    number("radius", sphere.radius);
  }
  void brush(const Line& line) {
    point("from", line.from);
    point("to", line.to);
    number("radius", line.radius);
  }

  void number(std::string_view key, double value) { add(key, value); }
  void material(std::string_view key, MaterialId id) { add(key, materials_[id].name); }

  void voxels(const VoxelBox& box) {
    std::map<MaterialId, int> numbering{{no_material, edit_lists::air_number},
                                        {keep_voxel, edit_lists::keep_number}};
    std::vector<std::string> names;
    std::vector<double> numbers;
    numbers.reserve(box.materials.size());
    for (const MaterialId id : box.materials) {
      const auto [entry, is_new] = numbering.try_emplace(id, static_cast<int>(names.size()) + 1);
      if (is_new) names.push_back(materials_[id].name);
      numbers.push_back(entry->second);
    }
    brush(box.region);
    add("materials", std::move(names));
    add("voxels", std::move(numbers));
  }

  void bytes(const std::string& data) {
    if (edit_lists::is_utf8(data)) return add("text", data);
    const std::vector<std::uint8_t> values(data.begin(), data.end());
    add("bytes", std::vector<double>(values.begin(), values.end()));
  }

  [[nodiscard]] const std::vector<Member>& members() const { return members_; }

 private:
  void add(std::string_view key, Member::Value value) {
    members_.push_back({std::string(key), std::move(value)});
  }
  void point(std::string_view key, dvec3 at) { add(key, std::vector{at.x, at.y, at.z}); }

  const std::vector<Material>& materials_;
  std::vector<Member> members_;
};

}  // namespace

Result<std::string> format_edit(const Edit& edit, const Recipe& recipe) {
  if (const auto reach = reach_of(edit, recipe); !reach) return fail(reach.error());
  EditWriter writer(edit_lists::op_names[edit.index()], recipe);
  std::visit([&writer](const auto& op) { edit_lists::list_edit(writer, op); }, edit);
  return edit_lists::format_members(writer.members());
}

}  // namespace tilescape
