#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "tilescape/core/error.hpp"

/// The part of JSON that an edit needs: one object of numbers, texts and flat lists of either.
namespace tilescape::edit_lists {

struct Member {
  /// Stands for any other value, so that the complaint can come from what knows the key.
  struct Other {};
  /// An empty list is one of numbers.
  using Value =
      std::variant<Other, double, std::string, std::vector<double>, std::vector<std::string>>;

  std::string key;
  Value value;
};

[[nodiscard]] Result<std::vector<Member>> parse_members(std::string_view line);

/// Fails if a text is not UTF-8.
[[nodiscard]] Result<std::string> format_members(const std::vector<Member>& members);

[[nodiscard]] bool is_utf8(const std::string& text);

/// The user's text for a message: in quotes, on one line, and cut short if it is long.
[[nodiscard]] std::string in_quotes(std::string_view text);

}  // namespace tilescape::edit_lists
