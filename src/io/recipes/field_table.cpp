#include "field_table.hpp"

#include <array>
#include <utility>

#include "field_types.hpp"
#include "tilescape/field/operators.hpp"

namespace tilescape {
namespace {

/// The last modifiers, as one step: `above` or `below`, then `scale`, then `offset`.
Linear read_linear(RecipeTable& table) {
  const RecipeValue above = table["above"];
  const RecipeValue below = table["below"];
  if (above && below) {
    below.complain(R"(a field takes "above" or "below", not both; for a band, use a "curve")");
  }
  const double threshold = (below ? below : above).number().value_or(0.0);
  const double size = table.either("scale", "amplitude").number().value_or(1.0);
  const double scale = below ? -size : size;
  const double offset = table["offset"].number().value_or(0.0);
  return {static_cast<float>(scale), static_cast<float>(offset - threshold * scale)};
}

std::vector<vec2> read_curve(const RecipeValue& list) {
  std::vector<vec2> points;
  for (const RecipeValue& item : list.items()) {
    if (!item.is_list()) list.expected("a list of [in, out] points, such as [[0, 0], [1, 20]]");
    points.emplace_back(item.pair().value_or(dvec2(0.0)));
  }
  return points;
}

/// A warp gives a field for each axis that it moves, or else the noise for them all.
FieldPtr read_warp(FieldPtr input, RecipeTable table, const std::string& place,
                   FieldReader& reader) {
  constexpr std::array<std::string_view, 3> axes{"x", "y", "z"};
  std::array<FieldPtr, 3> moves;
  const auto place_of = [&](int axis) { return fmt::format("{}.warp.{}", place, axes[axis]); };
  for (int axis = 0; axis < 3; ++axis) {
    if (const auto move = table[axes[axis]]) moves[axis] = reader.read(move, place_of(axis));
  }
  if (!moves[0] && !moves[1] && !moves[2]) {
    NoiseOptions noise = read_noise_options(table, input->is_planar() ? 2 : 3);
    noise.amplitude = static_cast<float>(table.required("amplitude").number().value_or(0.0));
    const std::string name = read_seed_name(table, place);
    for (int axis = 0; axis < 3; ++axis) {
      if (axis == 1 && (noise.dimensions == 2 || input->is_planar())) continue;
      noise.seed = noise_seed(reader.seed(), fmt::format("{}.warp.{}", name, axes[axis]));
      moves[axis] = field_or_complain(fields::noise(noise), table.value());
      reader.count(1, table.value());
    }
  }
  table.finish();
  return fields::warp(std::move(input), moves[0], moves[1], moves[2]);
}

}  // namespace

FieldPtr read_field_table(RecipeTable table, const std::string& place, FieldReader& reader) {
  const RecipeValue type = table["type"];
  const RecipeValue warp = table["warp"];
  const RecipeValue curve = table["curve"];
  const bool smooth = table["smooth"].boolean().value_or(true);
  Linear linear = read_linear(table);

  FieldPtr field = make_field(type, {table, place, reader, curve ? nullptr : &linear});
  if (!table.finish()) return field;
  if (warp) field = read_warp(field, warp.table(), place, reader);
  if (curve) field = field_or_complain(fields::curve(field, read_curve(curve), smooth), curve);
  return linear == Linear{} ? field : fields::remap(field, linear.scale, linear.offset);
}

}  // namespace tilescape
