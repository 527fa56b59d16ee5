#include "values.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "tilescape/io/files.hpp"

namespace tilescape {
namespace {

Interval ordered(dvec2 ends, const RecipeValue& value) {
  if (ends.x > ends.y) {
    value.complain(fmt::format("{} runs from {} down to {}; put the lower end first",
                               in_quotes(value.key()), ends.x, ends.y));
  }
  return {static_cast<float>(ends.x), static_cast<float>(ends.y)};
}

/// From the table's `min` and `max`, either of which may be left out.
Interval read_ends(RecipeTable& table, Limits limits) {
  const dvec2 ends{table["min"].number(limits).value_or(any_number.min),
                   table["max"].number(limits).value_or(any_number.max)};
  table.finish();
  return ordered(ends, table.value());
}

FieldCondition read_condition(const RecipeValue& value, const std::string& place,
                              FieldReader& reader) {
  if (value.is_table()) {
    RecipeTable table = value.table();
    if (table["field"] || table["min"] || table["max"]) {
      FieldPtr field = reader.read(table.required("field"), place);
      return {std::move(field), read_ends(table, any_number)};
    }
  }
  return {reader.read(value, place), {.min = std::numeric_limits<float>::min()}};
}

}  // namespace

std::optional<vec3> read_colour(const RecipeValue& value) {
  const std::string text = value.is_text() ? *value.text() : "";
  unsigned rgb = 0;
  if (text.size() == 7 && text.front() == '#') {
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data() + 1, end, rgb, 16).ptr == end) return colour_of(rgb);
  }
  value.expected(R"(a colour such as "#6aa84f")");
  return std::nullopt;
}

std::optional<Interval> read_range(const RecipeValue& value, Limits limits) {
  if (value.is_list()) return ordered(value.pair(limits).value_or(dvec2(0.0)), value);
  if (value.is_table()) {
    RecipeTable table = value.table();
    return read_ends(table, limits);
  }
  value.expected("a range: [low, high], { min = low } or { max = high }");
  return std::nullopt;
}

void read_where(const RecipeValue& list, const std::string& place, FieldReader& reader,
                std::vector<FieldCondition>& out) {
  int number = 0;
  for (const RecipeValue& item : list.items()) {
    out.push_back(read_condition(item, fmt::format("{}.where.{}", place, ++number), reader));
  }
}

std::vector<RecipeValue> read_tables(const RecipeValue& list, std::size_t most) {
  if (list && !list.is_list()) {
    const std::string_view key = list.key();
    list.expected(fmt::format("a list: start each {} with [[{}]], and give it a name",
                              key.substr(0, key.size() - 1), key));
    return {};
  }
  std::vector<RecipeValue> entries = list.items();
  if (entries.size() <= most) return entries;
  list.expected(fmt::format("a list of at most {}", most));
  return {};
}

std::string read_name(RecipeTable& table) {
  const RecipeValue value = table.required("name");
  std::string name = value.text().value_or("");
  if (name.empty()) value.expected("a name");
  return name;
}

std::vector<std::uint16_t> read_references(const RecipeValue& list,
                                           std::span<const std::string> names,
                                           std::string_view what) {
  std::vector<std::uint16_t> places;
  if (list.is_list() && list.items().empty()) list.expected("a list of at least one name");
  for (const RecipeValue& item : list.items()) {
    const std::string name = item.text().value_or("");
    if (const auto found = std::ranges::find(names, name); found != names.end()) {
      places.push_back(static_cast<std::uint16_t>(found - names.begin()));
      continue;
    }
    const std::vector<std::string_view> known(names.begin(), names.end());
    item.complain(fmt::format(
        "no {} is called {}; {}", what, in_quotes(name),
        known.empty() ? fmt::format("the recipe has no [[{}s]]", what) : suggestion(name, known)));
  }
  return places;
}

std::filesystem::path read_path(const RecipeValue& value, const FieldReader& reader) {
  std::string text = value.text().value_or("");
  std::ranges::replace(text, '\\', '/');
  return reader.folder() / from_utf8(text);
}

}  // namespace tilescape
