#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "coverage.hpp"
#include "document.hpp"
#include "tilescape/io/recipes.hpp"

namespace tilescape {

/// Makes a recipe's fields. Whatever is wrong becomes a complaint and a stand-in, never null.
///
/// A `place` says where a field is written, such as "land.of.2". Noise takes its seed from it.
class FieldReader {
 public:
  /// `named` is the [fields] table. `folder` is where the recipe's files are found.
  FieldReader(const RecipeDocument& document, const RecipeValue& named, std::int64_t seed,
              const RecipeHost& host, std::filesystem::path folder);

  /// From a number, a name or a table.
  [[nodiscard]] FieldPtr read(const RecipeValue& value, const std::string& place);
  /// From a list of those.
  [[nodiscard]] std::vector<FieldPtr> read_all(const RecipeValue& list, const std::string& place);
  /// The field that [fields] has by this name; `use` is blamed if there is none.
  [[nodiscard]] FieldPtr read_named(const std::string& name, const RecipeValue& use);
  /// Reads the named fields that nothing uses, so that their mistakes show too.
  void check_unused();

  /// Counts fields that are made without `read`.
  void count(int fields, const RecipeValue& use);
  /// Records that the field being read has data there.
  void cover(const Coverage& data) { cost_.data = merge(cost_.data, data); }
  /// The data of the fields read so far.
  [[nodiscard]] const std::optional<Coverage>& coverage() const { return cost_.data; }

  [[nodiscard]] bool has_failed() const { return document_.error().has_value(); }
  [[nodiscard]] std::int64_t seed() const { return seed_; }
  [[nodiscard]] const RecipeHost& host() const { return host_; }
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

 private:
  /// What a field brings with it each time that it is used.
  struct Cost {
    int count = 0;
    int depth = 0;
    std::optional<Coverage> data;
  };
  struct Named {
    RecipeValue definition;
    FieldPtr field;
    Cost cost;
  };

  [[nodiscard]] FieldPtr read_definition(const RecipeValue& value, const std::string& place);
  [[nodiscard]] FieldPtr read_unknown(const std::string& name, const RecipeValue& use);
  void charge(const Cost& cost, const RecipeValue& use);

  const RecipeDocument& document_;
  std::int64_t seed_;
  const RecipeHost& host_;
  std::filesystem::path folder_;
  std::map<std::string, Named> named_;
  /// The names being read, outermost first.
  std::vector<std::string> open_names_;
  int nesting_ = 0;
  /// Of the inputs read so far, for the innermost field being read.
  Cost cost_;
};

/// The result's field, or else a complaint at `value` and a stand-in.
[[nodiscard]] FieldPtr field_or_complain(const Result<FieldPtr>& result, const RecipeValue& value);

/// One noise's seed: a hash of the recipe's seed and a name, the same on every machine.
[[nodiscard]] std::uint64_t noise_seed(std::int64_t recipe_seed, std::string_view name);

}  // namespace tilescape
