#include "picture_table.hpp"

#include "tilescape/render/picture.hpp"

namespace tilescape::cli {

PictureOptions read_picture(RecipeTable& table) {
  PictureOptions options;
  // Validating after each key puts the renderer's objection on the line that caused it.
  const auto set = [&options](const RecipeValue& value, auto& option, const auto& read) {
    if (!read) return;
    const auto given = *read;
    option = given;
    if (const auto valid = validate(options); !valid) value.complain(valid.error().message);
  };
  const auto pixels = [&](std::string_view key, auto& option) {
    set(table[key], option, table[key].integer(1, max_picture_side));
  };
  const auto number = [&](std::string_view key, auto& option) {
    set(table[key], option, table[key].number());
  };

  options.view = static_cast<View>(table["view"].choice(view_names).value_or(0));
  pixels("width", options.width);
  pixels("height", options.height);
  pixels("tile_pixels", options.tile_pixels);
  number("azimuth", options.azimuth);
  number("elevation", options.elevation);
  number("field_of_view", options.field_of_view);
  number("zoom", options.zoom);
  set(table["target"], options.target, table["target"].triple());
  number("sun_azimuth", options.sun_azimuth);
  number("sun_elevation", options.sun_elevation);
  return options;
}

}  // namespace tilescape::cli
