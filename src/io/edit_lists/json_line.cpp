#include "json_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

namespace tilescape::edit_lists {
namespace {

using Json = nlohmann::json;

constexpr std::size_t max_members = 32;

/// Takes the parser's events, so that no tree is built and a repeated key is seen.
class Collector {
 public:
  std::vector<Member> members;
  std::string complaint =
      R"(a line must be one { } object, such as {"op": "dig", "cell": [3, 40, -7]})";

  bool null() { return other(); }
  bool boolean(bool /*value*/) { return other(); }
  bool binary(Json::binary_t& /*value*/) { return other(); }
  bool number_integer(std::int64_t value) { return add(static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) { return add(static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*text*/) { return add(value); }
  bool string(std::string& text) { return add(std::move(text)); }

  bool start_object(std::size_t /*size*/) { return depth_++ == 0 || other(); }
  bool end_object() { return --depth_ >= 0; }
  bool start_array(std::size_t /*size*/) {
    if (depth_ == 1) members.back().value = std::vector<double>();
    return depth_++ == 1 || other();
  }
  bool end_array() { return --depth_ >= 0; }

  bool key(std::string& name) {
    if (depth_ > 1) return true;
    if (std::ranges::count(members, name, &Member::key) > 0) {
      return refuse(fmt::format("{} is given twice", in_quotes(name)));
    }
    members.push_back({std::move(name)});
    return members.size() <= max_members || refuse("it has more keys than any edit takes");
  }

  bool parse_error(std::size_t column, const std::string& /*token*/, const Json::exception& error) {
    // The parser's reason comes after its own place, and before the text, which may be long.
    std::string_view reason = error.what();
    const std::size_t dash = reason.find(" - ");
    reason = dash == std::string_view::npos ? "a number is too large" : reason.substr(dash + 3);
    return refuse(fmt::format(
        "this is not JSON at column {} ({}); an edit is one {{ }} on one line, in UTF-8, with keys "
        "and text in straight double quotes",
        column, reason.substr(0, reason.find(';'))));
  }

 private:
  bool refuse(std::string why) {
    complaint = std::move(why);
    return false;
  }

  bool other() {
    if (!members.empty()) members.back().value = Member::Other{};
    return !members.empty();
  }

  template <class T>
  bool add(T item) {
    if (members.empty()) return false;
    Member::Value& value = members.back().value;
    if (depth_ == 1) {
      value = std::move(item);
      return true;
    }
    const auto* numbers = std::get_if<std::vector<double>>(&value);
    if (numbers != nullptr && numbers->empty()) value = std::vector<T>();
    auto* list = std::get_if<std::vector<T>>(&value);
    if (list == nullptr) return other();
    list->push_back(std::move(item));
    return true;
  }

  int depth_ = 0;
};

std::string spell(Member::Other /*value*/) {
  return "null";
}

/// The shortest that reads back the same, but that -0 would read as the integer 0.
std::string spell(double number) {
  return number == 0.0 && std::signbit(number) ? "-0.0" : fmt::format("{}", number);
}

/// Throws if it is not UTF-8.
std::string spell(const std::string& text) {
  return Json(text).dump();
}

template <class T>
std::string spell(const std::vector<T>& list) {
  std::string text = "[";
  for (const T& item : list) text += (text.size() > 1 ? ", " : "") + spell(item);
  return text + ']';
}

}  // namespace

Result<std::vector<Member>> parse_members(std::string_view line) {
  // The parser would take it for the end, and miss what follows.
  if (line.find('\0') != std::string_view::npos) {
    return fail("it holds a zero byte, as UTF-16 does; save the file as UTF-8");
  }
  Collector collector;
  collector.members.reserve(4);
  if (!Json::sax_parse(line, &collector)) return fail("{}", collector.complaint);
  return std::move(collector.members);
}

Result<std::string> format_members(const std::vector<Member>& members) {
  std::string line = "{";
  for (const auto& [key, value] : members) {
    try {
      line += fmt::format(R"({}"{}": {})", line.size() > 1 ? ", " : "", key,
                          std::visit([](const auto& held) { return spell(held); }, value));
    } catch (const Json::type_error&) {
      return fail(R"("{}" is not UTF-8, which JSON needs)", key);
    }
  }
  return line + '}';
}

bool is_utf8(const std::string& text) {
  return format_members({{"text", text}}).has_value();
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 48;
  return fmt::format("{:?}{}", text.substr(0, longest), text.size() > longest ? "..." : "");
}

}  // namespace tilescape::edit_lists
