#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilescape/core/math.hpp"
#include "tilescape/surface/material.hpp"

/// Checked reading of a recipe's TOML. A wrong value reads as nothing, and the recipe then fails
/// with its first complaint, so code that reads a table needs no error handling of its own.
namespace tilescape {

struct RecipeNode;
class RecipeDocument;
class RecipeTable;

/// The numbers that a key accepts, both ends included.
struct Limits {
  double min = -1e18;
  double max = 1e18;
};

/// A value in a recipe, or the absence of one, which reads as nothing with no complaint.
/// It is valid only while the recipe is being read.
class RecipeValue {
 public:
  RecipeValue(RecipeDocument& document, const RecipeNode* node)
      : document_(&document), node_(node) {}

  explicit operator bool() const { return node_ != nullptr; }
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] bool is_text() const;
  [[nodiscard]] bool is_list() const;
  [[nodiscard]] bool is_table() const;

  /// No value, in the same recipe.
  [[nodiscard]] RecipeValue absence() const { return {*document_, nullptr}; }

  /// The key that holds it, or that holds its list.
  [[nodiscard]] std::string_view key() const;

  [[nodiscard]] std::optional<bool> boolean() const;
  [[nodiscard]] std::optional<std::int64_t> integer() const;
  [[nodiscard]] std::optional<int> integer(int min, int max) const;
  [[nodiscard]] std::optional<double> number(Limits limits = {}) const;
  [[nodiscard]] std::optional<std::string> text() const;
  /// The index of the text, in either case, in `names`, which are in lower case.
  [[nodiscard]] std::optional<std::size_t> choice(std::span<const std::string_view> names) const;
  /// A boolean, a number or text.
  [[nodiscard]] std::optional<Property> property() const;

  [[nodiscard]] std::optional<dvec2> pair(Limits limits = {}) const;
  [[nodiscard]] std::optional<dvec3> triple(Limits limits = {}) const;
  [[nodiscard]] std::optional<ivec2> integer_pair(int min, int max) const;
  [[nodiscard]] std::optional<ivec3> integer_triple(int min, int max) const;

  /// The items of a list. Any other value is a list of one.
  [[nodiscard]] std::vector<RecipeValue> items() const;
  /// The values of a table whose keys the user chooses, in the file's order.
  [[nodiscard]] std::vector<RecipeValue> entries() const;
  /// Empty if the value is absent.
  [[nodiscard]] RecipeTable table() const;

  /// Makes the recipe fail at this value's line, unless it has failed already.
  void complain(std::string_view message) const;
  /// Complains that the value must be `what`, and says what it is.
  void expected(std::string_view what) const;
  /// Tells the user something about this value's line.
  void note(std::string_view message) const;

 private:
  friend class RecipeTable;

  [[nodiscard]] bool is_list_of(std::size_t count) const;

  RecipeDocument* document_;
  const RecipeNode* node_;
};

/// A table with fixed keys. It remembers the keys that were asked for, to catch the others.
class RecipeTable {
 public:
  /// `key` must outlive the table, as a literal does.
  [[nodiscard]] RecipeValue operator[](std::string_view key);
  /// For a key that has two spellings.
  [[nodiscard]] RecipeValue either(std::string_view key, std::string_view other);
  /// For a key that `finish` must find.
  [[nodiscard]] RecipeValue required(std::string_view key);

  /// Complains of a key that was not asked for, naming the nearest that was, or else of a required
  /// key that is missing. False if the recipe has failed, here or before.
  bool finish();

  [[nodiscard]] const RecipeValue& value() const { return value_; }

 private:
  friend class RecipeValue;
  explicit RecipeTable(RecipeValue value) : value_(value) {}

  RecipeValue value_;
  std::vector<std::string_view> asked_;
  std::string_view missing_;
};

}  // namespace tilescape
