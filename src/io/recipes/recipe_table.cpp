#include "tilescape/io/recipe_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "document.hpp"
#include "tilescape/core/lower_case.hpp"

namespace tilescape {
namespace {

template <class T>
const T* content_as(const RecipeNode* node) {
  return node == nullptr ? nullptr : std::get_if<T>(&node->content);
}

std::optional<double> as_number(const RecipeNode* node) {
  if (const auto* integer = content_as<std::int64_t>(node)) return static_cast<double>(*integer);
  if (const auto* number = content_as<double>(node)) return *number;
  return std::nullopt;
}

std::string describe(const RecipeNode* node) {
  if (const auto* text = content_as<std::string>(node)) return "the text " + in_quotes(*text);
  if (const auto* boolean = content_as<bool>(node)) return fmt::format("{}", *boolean);
  if (const auto number = as_number(node)) return fmt::format("{}", *number);
  if (content_as<RecipeNode::List>(node) != nullptr) {
    return fmt::format("a list of {}", node->children.size());
  }
  return content_as<RecipeNode::Table>(node) != nullptr ? "a table" : "a date or time";
}

template <class Vector, class Read>
std::optional<Vector> read_each(const std::vector<RecipeValue>& items, Read read) {
  Vector vector{};
  for (int i = 0; i < Vector::length(); ++i) {
    const auto item = read(items[i]);
    if (!item) return std::nullopt;
    vector[i] = *item;
  }
  return vector;
}

}  // namespace

bool RecipeValue::is_number() const {
  return as_number(node_).has_value();
}

bool RecipeValue::is_text() const {
  return content_as<std::string>(node_) != nullptr;
}

bool RecipeValue::is_list() const {
  return content_as<RecipeNode::List>(node_) != nullptr;
}

bool RecipeValue::is_table() const {
  return content_as<RecipeNode::Table>(node_) != nullptr;
}

std::string_view RecipeValue::key() const {
  return node_ == nullptr ? std::string_view() : node_->key;
}

std::optional<bool> RecipeValue::boolean() const {
  if (const auto* boolean = content_as<bool>(node_)) return *boolean;
  expected("true or false");
  return std::nullopt;
}

std::optional<std::int64_t> RecipeValue::integer() const {
  if (const auto* integer = content_as<std::int64_t>(node_)) return *integer;
  const auto* number = content_as<double>(node_);
  if (number != nullptr && *number == std::floor(*number) && std::abs(*number) <= 0x1p53) {
    return static_cast<std::int64_t>(*number);
  }
  expected("a whole number");
  return std::nullopt;
}

std::optional<int> RecipeValue::integer(int min, int max) const {
  const auto value = integer();
  if (value && *value >= min && *value <= max) return static_cast<int>(*value);
  expected(fmt::format("from {} to {}", min, max));
  return std::nullopt;
}

std::optional<double> RecipeValue::number(Limits limits) const {
  const auto value = as_number(node_);
  if (value && *value >= limits.min && *value <= limits.max) return value;
  const bool out_of_range = value && !std::isnan(*value);
  expected(out_of_range ? fmt::format("from {:g} to {:g}", limits.min, limits.max) : "a number");
  return std::nullopt;
}

std::optional<std::string> RecipeValue::text() const {
  if (const auto* text = content_as<std::string>(node_)) return *text;
  expected("text in quotes");
  return std::nullopt;
}

std::optional<std::size_t> RecipeValue::choice(std::span<const std::string_view> names) const {
  const auto name = text();
  if (!name) return std::nullopt;
  const auto found = std::ranges::find(names, lower_case(*name));
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  complain(fmt::format("unknown {} {}; {}", key(), in_quotes(*name), suggestion(*name, names)));
  return std::nullopt;
}

std::optional<Property> RecipeValue::property() const {
  if (const auto* boolean = content_as<bool>(node_)) return *boolean;
  if (const auto* integer = content_as<std::int64_t>(node_)) return *integer;
  if (const auto* text = content_as<std::string>(node_)) return *text;
  const auto* number = content_as<double>(node_);
  if (number != nullptr && std::isfinite(*number)) return *number;
  expected("true, false, a finite number or text");
  return std::nullopt;
}

bool RecipeValue::is_list_of(std::size_t count) const {
  if (is_list() && node_->children.size() == count) return true;
  expected(fmt::format("a list of {} numbers", count));
  return false;
}

std::optional<dvec2> RecipeValue::pair(Limits limits) const {
  if (!is_list_of(2)) return std::nullopt;
  return read_each<dvec2>(items(), [=](const RecipeValue& item) { return item.number(limits); });
}

std::optional<dvec3> RecipeValue::triple(Limits limits) const {
  if (!is_list_of(3)) return std::nullopt;
  return read_each<dvec3>(items(), [=](const RecipeValue& item) { return item.number(limits); });
}

std::optional<ivec2> RecipeValue::integer_pair(int min, int max) const {
  if (!is_list_of(2)) return std::nullopt;
  return read_each<ivec2>(items(), [=](const RecipeValue& item) { return item.integer(min, max); });
}

std::optional<ivec3> RecipeValue::integer_triple(int min, int max) const {
  if (!is_list_of(3)) return std::nullopt;
  return read_each<ivec3>(items(), [=](const RecipeValue& item) { return item.integer(min, max); });
}

std::vector<RecipeValue> RecipeValue::items() const {
  std::vector<RecipeValue> values;
  if (is_list()) {
    for (const RecipeNode& child : node_->children) values.emplace_back(*document_, &child);
  } else if (node_ != nullptr) {
    values.push_back(*this);
  }
  return values;
}

std::vector<RecipeValue> RecipeValue::entries() const {
  std::vector<RecipeValue> values;
  if (is_table()) {
    for (const RecipeNode& child : node_->children) values.emplace_back(*document_, &child);
  } else {
    expected("a table");
  }
  return values;
}

RecipeTable RecipeValue::table() const {
  if (is_table()) return RecipeTable(*this);
  expected("a table");
  return RecipeTable({*document_, nullptr});
}

void RecipeValue::complain(std::string_view message) const {
  document_->complain(node_ == nullptr ? 0 : node_->line, message);
}

void RecipeValue::expected(std::string_view what) const {
  if (node_ == nullptr) return;
  complain(fmt::format("{} must be {}, not {}", in_quotes(key()), what, describe(node_)));
}

void RecipeValue::note(std::string_view message) const {
  document_->note(node_ == nullptr ? 0 : node_->line, message);
}

RecipeValue RecipeTable::operator[](std::string_view key) {
  if (std::ranges::find(asked_, key) == asked_.end()) asked_.push_back(key);
  if (!value_) return value_;
  const auto& children = value_.node_->children;
  const auto found = std::ranges::find(children, key, &RecipeNode::key);
  return {*value_.document_, found == children.end() ? nullptr : &*found};
}

RecipeValue RecipeTable::either(std::string_view key, std::string_view other) {
  const RecipeValue first = (*this)[key];
  const RecipeValue second = (*this)[other];
  if (first && second) {
    second.complain(fmt::format(R"("{}" and "{}" are one setting; keep one)", key, other));
  }
  return first ? first : second;
}

RecipeValue RecipeTable::required(std::string_view key) {
  const RecipeValue value = (*this)[key];
  if (!value && missing_.empty()) missing_ = key;
  return value;
}

bool RecipeTable::finish() {
  for (const RecipeValue& entry : value_.entries()) {
    if (std::ranges::find(asked_, entry.key()) != asked_.end()) continue;
    // In TOML, whatever follows a [heading] is in that table.
    const bool is_setting = std::ranges::count(value_.document_->settings, entry.key()) > 0;
    entry.complain(fmt::format("unknown key {} in {}; {}", in_quotes(entry.key()),
                               value_.node_->line == 0 ? "the recipe" : in_quotes(value_.key()),
                               is_setting ? "it belongs at the top of the file, above any [table]"
                                          : suggestion(entry.key(), asked_)));
    break;
  }
  if (value_ && value_.node_->line == 0)
    value_.document_->settings.assign(asked_.begin(), asked_.end());
  if (value_ && !missing_.empty()) {
    value_.complain(fmt::format(R"({} needs the key "{}")", in_quotes(value_.key()), missing_));
  }
  return !value_.document_->error();
}

}  // namespace tilescape
