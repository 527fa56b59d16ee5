#pragma once

#include <span>
#include <string>

#include "field_reader.hpp"
#include "tilescape/field/noise.hpp"

namespace tilescape {

/// value x `scale` + `offset`.
struct Linear {
  float scale = 1.0F;
  float offset = 0.0F;

  bool operator==(const Linear&) const = default;
};

/// A field's table, while its type reads it.
struct FieldSite {
  RecipeTable& table;
  const std::string& place;
  FieldReader& reader;
  /// The step that comes next, if it is linear. A type that can do it for free does, and resets it.
  Linear* next;
};

/// The field of that `type`, before its modifiers. With no type, it is the field `of`.
[[nodiscard]] FieldPtr make_field(const RecipeValue& type, const FieldSite& site);

/// The keys that give a noise its shape; `dimensions` is the default for that key.
[[nodiscard]] NoiseOptions read_noise_options(RecipeTable& table, int dimensions);

/// What a noise's seed is hashed from: its `seed` if it has one, else its place.
[[nodiscard]] std::string read_seed_name(RecipeTable& table, const std::string& place);

[[nodiscard]] float read_blend(RecipeTable& table);

/// Solid where any of `parts`, which must not be empty, is.
[[nodiscard]] FieldPtr unite_all(std::span<const FieldPtr> parts, float blend);

/// The metres between a map's columns and its rows: one number for both, or a pair.
[[nodiscard]] std::optional<dvec2> read_spacing(const RecipeValue& value);

}  // namespace tilescape
