#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "tilescape/core/error.hpp"
#include "tilescape/io/recipe_table.hpp"

namespace tilescape {

/// A TOML value and where it was written.
struct RecipeNode {
  struct List {};
  struct Table {};
  struct Date {};

  std::variant<Table, List, Date, bool, std::int64_t, double, std::string> content;
  std::string key;
  std::uint32_t line = 0;
  /// Of a list or a table, in the file's order.
  std::vector<RecipeNode> children;
};

/// A parsed recipe, and what its readers have had to say about it.
class RecipeDocument {
 public:
  /// Text that is not TOML gives an empty document that has failed.
  RecipeDocument(std::string_view text, std::string name);

  [[nodiscard]] RecipeValue root() { return {*this, &root_}; }

  /// Line 0 is the whole file. Only the first complaint is kept.
  void complain(std::uint32_t line, std::string_view message);
  void note(std::uint32_t line, std::string_view message);

  [[nodiscard]] const std::optional<Error>& error() const { return error_; }
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

  /// The keys that the top of the file takes, once that has been read.
  std::vector<std::string> settings;

 private:
  [[nodiscard]] std::string located(std::uint32_t line, std::string_view message) const;

  std::string name_;
  RecipeNode root_;
  std::optional<Error> error_;
  std::vector<std::string> notes_;
};

/// The user's text for a message: in quotes, on one line, and cut short if it is long.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// `did you mean "b"? The choices are a, b, c`
[[nodiscard]] std::string suggestion(std::string_view typed,
                                     std::span<const std::string_view> names);

}  // namespace tilescape
