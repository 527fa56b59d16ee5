#include "field_reader.hpp"

#include <fmt/format.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "field_table.hpp"
#include "tilescape/field/operators.hpp"
#include "tilescape/field/shapes.hpp"

namespace tilescape {
namespace {

/// Names that need no definition. A recipe's own field of such a name comes first.
constexpr std::array<std::string_view, 3> axis_names{"x", "y", "z"};

FieldPtr stand_in() {
  return fields::constant(0.0F);
}

void complain_of_depth(const RecipeValue& value) {
  value.complain(fmt::format("fields may be nested at most {} deep", max_field_depth));
}

}  // namespace

FieldReader::FieldReader(const RecipeDocument& document, const RecipeValue& named,
                         std::int64_t seed, const RecipeHost& host, std::filesystem::path folder)
    : document_(document), seed_(seed), host_(host), folder_(std::move(folder)) {
  for (const RecipeValue& entry : named.entries()) {
    named_.emplace(entry.key(), Named{.definition = entry});
  }
}

FieldPtr FieldReader::read(const RecipeValue& value, const std::string& place) {
  if (!value || document_.error()) return stand_in();
  if (value.is_text()) return read_named(*value.text(), value);
  const Cost outer = std::exchange(cost_, {});
  FieldPtr field = read_definition(value, place);
  charge(std::exchange(cost_, outer), value);
  return field;
}

std::vector<FieldPtr> FieldReader::read_all(const RecipeValue& list, const std::string& place) {
  std::vector<FieldPtr> all;
  for (const RecipeValue& item : list.items()) {
    all.push_back(read(item, fmt::format("{}.{}", place, all.size() + 1)));
    if (document_.error()) break;
  }
  return all;
}

FieldPtr FieldReader::read_named(const std::string& name, const RecipeValue& use) {
  if (document_.error()) return stand_in();
  const auto found = named_.find(name);
  if (found == named_.end()) return read_unknown(name, use);
  if (const auto open = std::ranges::find(open_names_, name); open != open_names_.end()) {
    use.complain(fmt::format("the field {} is made of itself: {} -> {}", in_quotes(name),
                             fmt::join(open, open_names_.end(), " -> "), name));
    return stand_in();
  }
  Named& named = found->second;
  if (!named.field) {
    const Cost outer = std::exchange(cost_, {});
    open_names_.push_back(name);
    named.field = read_definition(named.definition, name);
    open_names_.pop_back();
    named.cost = std::exchange(cost_, outer);
  }
  charge(named.cost, use);
  return named.field;
}

FieldPtr FieldReader::read_unknown(const std::string& name, const RecipeValue& use) {
  if (const auto axis = std::ranges::find(axis_names, name); axis != axis_names.end()) {
    count(1, use);
    return fields::coordinate(static_cast<int>(axis - axis_names.begin()));
  }
  std::vector<std::string_view> names;
  names.reserve(named_.size() + axis_names.size());
  for (const auto& entry : named_) names.emplace_back(entry.first);
  names.insert(names.end(), axis_names.begin(), axis_names.end());
  use.complain(fmt::format("no field is called {}; {}", in_quotes(name), suggestion(name, names)));
  return stand_in();
}

FieldPtr FieldReader::read_definition(const RecipeValue& value, const std::string& place) {
  if (nesting_ == max_field_depth) {
    complain_of_depth(value);
    return stand_in();
  }
  ++nesting_;
  FieldPtr field = stand_in();
  if (value.is_table()) {
    field = read_field_table(value.table(), place, *this);
  } else if (value.is_text()) {
    field = read(value, place);
  } else if (value.is_number()) {
    field = fields::constant(static_cast<float>(value.number().value_or(0.0)));
  } else {
    value.expected("a field: a number, a name in quotes or a { } table");
  }
  --nesting_;
  charge({.count = 1, .depth = cost_.depth + 1}, value);
  return field;
}

void FieldReader::check_unused() {
  for (const auto& [name, named] : named_) {
    if (named.field) continue;
    const Cost outer = std::exchange(cost_, {});
    std::ignore = read_named(name, named.definition);
    cost_ = outer;
  }
}

void FieldReader::count(int fields, const RecipeValue& use) {
  charge({.count = fields}, use);
}

void FieldReader::charge(const Cost& cost, const RecipeValue& use) {
  if (document_.error()) return;
  cost_.count += cost.count;
  cost_.depth = std::max(cost_.depth, cost.depth);
  cost_.data = merge(cost_.data, cost.data);
  if (cost_.depth > max_field_depth) complain_of_depth(use);
  if (cost_.count > max_field_count) {
    use.complain(fmt::format(
        "this makes more than {} fields, counting a named field each time it is used; use fewer",
        max_field_count));
  }
}

FieldPtr field_or_complain(const Result<FieldPtr>& result, const RecipeValue& value) {
  if (result) return *result;
  value.complain(result.error().message);
  return stand_in();
}

std::uint64_t noise_seed(std::int64_t recipe_seed, std::string_view name) {
  return XXH64(name.data(), name.size(), static_cast<std::uint64_t>(recipe_seed));
}

}  // namespace tilescape
