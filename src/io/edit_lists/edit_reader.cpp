#include "edit_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "ops.hpp"
#include "tilescape/core/nearest_name.hpp"

namespace tilescape::edit_lists {
namespace {

constexpr std::array<std::string_view, 8> brush_keys{"cell",   "min",  "max", "centre",
                                                     "center", "from", "to",  "radius"};

}  // namespace

Result<std::size_t> EditReader::op() {
  const auto* name = get<std::string>("op", R"(text, such as "dig")");
  if (name == nullptr) return fail(*error_);
  const auto found = std::ranges::find(op_names, *name);
  if (found != op_names.end()) return static_cast<std::size_t>(found - op_names.begin());
  return fail(R"(there is no op {}; did you mean "{}"? The choices are {})", in_quotes(*name),
              nearest_name(*name, op_names), fmt::join(op_names, ", "));
}

void EditReader::brush(Brush& any) {
  if (has("cell")) return brush(any.emplace<Cell>());
  if (has("min") || has("max")) return brush(any.emplace<Region>());
  if (has("centre") || has("center")) return brush(any.emplace<Sphere>());
  if (has("from") || has("to")) return brush(any.emplace<Line>());
  asked_.insert(asked_.end(), brush_keys.begin(), brush_keys.end());
  complain(
      R"(it needs a brush: "cell"; "min" and "max"; "centre" and "radius"; or "from", "to" and )"
      R"("radius")");
}

void EditReader::brush(Cell& cell) {
  this->cell("cell", cell);
}

void EditReader::brush(Region& box) {
  cell("min", box.min);
  cell("max", box.max);
  if (box.empty()) {
    complain(R"("max" must be above "min" on each axis; the box stops just before it)");
  }
}

void EditReader::brush(Sphere& sphere) {
  point(has("center") ? "center" : "centre", sphere.centre);
  radius(sphere.radius);
}

void EditReader::brush(Line& line) {
  point("from", line.from);
  point("to", line.to);
  radius(line.radius);
}

void EditReader::number(std::string_view key, double& value) {
  if (!has(key)) return asked_.push_back(key);
  if (const auto* number = get<double>(key, "a number")) value = *number;
}

void EditReader::material(std::string_view key, MaterialId& id) {
  if (const auto* name = get<std::string>(key, R"(a name, such as "stone")")) {
    id = material_called(*name);
  }
}

void EditReader::voxels(VoxelBox& box) {
  brush(box.region);
  std::vector<MaterialId> ids{keep_voxel, no_material};
  const auto listed = std::ranges::find(members_, "materials", &Member::key);
  const auto* none =
      listed == members_.end() ? nullptr : std::get_if<std::vector<double>>(&listed->value);
  if (none != nullptr && none->empty()) {
    asked_.emplace_back("materials");
  } else if (const auto* names = get<std::vector<std::string>>("materials", "a list of names")) {
    for (const std::string& name : *names) ids.push_back(material_called(name));
  }
  const auto* numbers =
      whole_numbers("voxels", keep_number, static_cast<double>(ids.size()) - 2.0,
                    R"(a list of 0 for air, -1 to keep, or a place in "materials", from 1)");
  if (numbers == nullptr) return;
  box.materials.reserve(numbers->size());
  for (const double number : *numbers) {
    box.materials.push_back(ids[static_cast<std::size_t>(number - keep_number)]);
  }
}

void EditReader::bytes(std::string& data) {
  if (!has("bytes")) {
    asked_.emplace_back("bytes");
    if (const auto* text = get<std::string>("text", "text")) data = *text;
  } else if (const auto* numbers = whole_numbers("bytes", 0, 255, "a list of numbers, 0 to 255")) {
    for (const double number : *numbers) data += static_cast<char>(static_cast<int>(number));
  }
}

Result<> EditReader::finish(std::string_view op) const {
  for (const auto& [key, value] : members_) {
    if (std::ranges::count(asked_, key) > 0) continue;
    std::vector<std::string_view> unused = asked_;
    std::erase_if(unused, [this](std::string_view asked) { return has(asked); });
    if (unused.empty() || std::ranges::count(brush_keys, key) > 0) {
      return fail("{} has no place in this {}, which takes {}", in_quotes(key), op,
                  fmt::join(asked_, ", "));
    }
    return fail(R"({} takes no {}; did you mean "{}"?)", op, in_quotes(key),
                nearest_name(key, unused));
  }
  if (error_) return fail(*error_);
  return {};
}

bool EditReader::has(std::string_view key) const {
  return std::ranges::count(members_, key, &Member::key) > 0;
}

template <class T>
const T* EditReader::get(std::string_view key, std::string_view shape) {
  asked_.push_back(key);
  const auto member = std::ranges::find(members_, key, &Member::key);
  if (member == members_.end()) {
    complain(fmt::format(R"("{}" is missing; it must be {})", key, shape));
    return nullptr;
  }
  const T* value = std::get_if<T>(&member->value);
  if (value == nullptr) expected(key, shape);
  return value;
}

const std::vector<double>* EditReader::whole_numbers(std::string_view key, double least,
                                                     double most, std::string_view shape) {
  const auto* numbers = get<std::vector<double>>(key, shape);
  if (numbers == nullptr) return nullptr;
  const auto bad = std::ranges::find_if(*numbers, [=](double number) {
    return number < least || number > most || number != std::floor(number);
  });
  if (bad == numbers->end()) return numbers;
  expected(key, fmt::format("{}, and it holds {}", shape, *bad));
  return nullptr;
}

void EditReader::cell(std::string_view key, Cell& cell) {
  constexpr std::string_view shape = "[x, y, z], in whole cells within 2^30 of the origin";
  const auto* numbers = whole_numbers(key, -cell_limit, cell_limit, shape);
  if (numbers == nullptr) return;
  if (numbers->size() != 3) return expected(key, shape);
  cell = dvec3((*numbers)[0], (*numbers)[1], (*numbers)[2]);
}

void EditReader::point(std::string_view key, dvec3& point) {
  constexpr std::string_view shape = "[x, y, z], in metres";
  const auto* numbers = get<std::vector<double>>(key, shape);
  if (numbers == nullptr) return;
  if (numbers->size() != 3) return expected(key, shape);
  point = {(*numbers)[0], (*numbers)[1], (*numbers)[2]};
}

void EditReader::radius(double& radius) {
  if (const auto* number = get<double>("radius", "a number of metres")) radius = *number;
}

MaterialId EditReader::material_called(const std::string& name) {
  if (error_) return 0;
  const auto id = find_material(recipe_, name);
  if (!id) complain(id.error().message);
  return id.value_or(0);
}

void EditReader::expected(std::string_view key, std::string_view shape) {
  complain(fmt::format(R"("{}" must be {})", key, shape));
}

void EditReader::complain(std::string message) {
  if (!error_) error_ = Error{std::move(message)};
}

}  // namespace tilescape::edit_lists
