#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "tilescape/field/field.hpp"
#include "tilescape/field/parameters.hpp"

namespace tilescape {

/// One field as data. docs/saves.md lists the kinds.
struct FieldDescription {
  /// Empty for a field that cannot describe itself.
  std::string kind;
  Parameters parameters;
  /// The fields that it reads, by their roles. None is null.
  std::map<std::string, FieldPtr, std::less<>> inputs;
  /// Valid while the field lives.
  std::span<const float> samples;
};

/// The field that gave this description, bit for bit. `samples` takes the place of the
/// description's own, so that they need not be copied. One from `fields::named` is looked up in
/// `supplied`. Fails, with the cause, for anything that no field could have given.
[[nodiscard]] Result<FieldPtr> rebuild_field(const FieldDescription& description,
                                             std::vector<float> samples = {},
                                             std::span<const FieldPtr> supplied = {});

/// Whether `rebuild_field` knows the kind.
[[nodiscard]] bool is_field_kind(std::string_view kind);

}  // namespace tilescape
