#include "input.hpp"

#include <algorithm>
#include <utility>

#include "picture_table.hpp"
#include "platform.hpp"
#include "tilescape/io/files.hpp"
#include "tilescape/io/rasters.hpp"
#include "tilescape/io/textures.hpp"

namespace tilescape::cli {
namespace {

namespace fs = std::filesystem;

Result<> refuse_if_output(const fs::path& file, const Arguments& arguments) {
  if (std::error_code absent; !fs::equivalent(file, from_utf8(arguments.output), absent)) return {};
  return fail("{}: is an input, and would be overwritten; choose another -o", arguments.output);
}

/// The reader's messages speak of flags, which a recipe cannot take.
std::string for_a_recipe(const std::string& message) {
  if (message.find(" --") == std::string::npos) return message;
  return message +
         " (in a recipe, each flag is a key of the field, such as height_range = [0, 50])";
}

Result<HeightmapFile> load_heightmap(const HeightmapSource& source) {
  HeightmapOptions options{
      .size = source.size, .spacing = source.spacing, .height_range = source.height_range};
  if (source.encoding) {
    const auto encoding = parse_height_encoding(*source.encoding);
    if (!encoding) return fail(encoding.error());
    options.encoding = *encoding;
  }
  if (source.byte_order) {
    const auto order = parse_byte_order(*source.byte_order);
    if (!order) return fail(order.error());
    options.byte_order = *order;
  }
  return read_heightmap(source.path, options);
}

/// A flag that was given, and that only a bare heightmap takes; else nothing.
std::string_view heightmap_flag(const HeightmapSource& flags) {
  if (flags.spacing) return "--spacing";
  if (flags.height_range) return "--height-range";
  if (flags.encoding) return "--encoding";
  return flags.byte_order ? "--byte-order" : "";
}

Result<Input> from_recipe(const fs::path& path, const Arguments& arguments, Console& console) {
  const std::string_view flag = arguments.size ? "--size" : heightmap_flag(arguments.heightmap);
  if (!flag.empty()) {
    return fail("{}: {} is for a bare heightmap; in a recipe, set it in the file's own field",
                arguments.input, flag);
  }
  PictureOptions picture;
  RecipeHost host;
  host.load_heightmap = [&](const HeightmapSource& source) -> Result<Heightmap> {
    auto file =
        refuse_if_output(source.path, arguments).and_then([&] { return load_heightmap(source); });
    if (!file) return fail("{}", for_a_recipe(file.error().message));
    for (const std::string& note : file->notes) {
      console.note(fmt::format("{}: {}", to_utf8(source.path), for_a_recipe(note)));
    }
    return std::move(file->map);
  };
  host.load_volume = [&](const fs::path& file, ivec3 size) {
    return refuse_if_output(file, arguments).and_then([&] { return read_volume(file, size); });
  };
  host.load_texture = [&](const fs::path& colour, const fs::path& normals) {
    return refuse_if_output(colour, arguments)
        .and_then([&] { return refuse_if_output(normals, arguments); })
        .and_then([&] { return read_texture(colour, normals); });
  };
  host.read_picture = [&](RecipeTable& table) { picture = read_picture(table); };

  const auto text = read_file(path, max_recipe_bytes);
  if (!text) return fail(text.error());
  auto loaded = parse_recipe(*text, path, host, arguments.overrides);
  if (!loaded) return fail(loaded.error());
  for (const std::string& note : loaded->notes) console.note(note);
  return Input{.world = std::move(loaded->recipe),
               .picture = picture,
               .facts = RecipeFacts{loaded->seed},
               .attachments = {{std::string(recipe_text), *text}}};
}

Result<Input> from_heightmap(const fs::path& path, const Arguments& arguments, Console& console) {
  HeightmapSource source = arguments.heightmap;
  source.path = path;
  if (arguments.size) source.size = std::get<ivec2>(*arguments.size);
  auto file = load_heightmap(source);
  if (!file) return fail(file.error());
  for (const std::string& note : file->notes) {
    console.note(fmt::format("{}: {}", arguments.input, note));
  }
  const HeightmapFacts facts{.format = file->format,
                             .size = file->map.size,
                             .range = file->range,
                             .heights = file->map.range(),
                             .voids = file->voids,
                             .spacing = file->map.spacing};
  auto recipe = recipe_of(std::move(file->map), arguments.overrides);
  if (!recipe) return fail("{}: {}", arguments.input, recipe.error().message);
  return Input{.world = std::move(*recipe), .facts = facts};
}

Result<Input> from_volume(const fs::path& path, const Arguments& arguments) {
  if (const std::string_view flag = heightmap_flag(arguments.heightmap); !flag.empty()) {
    return fail("{}: {} is for a heightmap, and a --size of three numbers makes this a volume",
                arguments.input, flag);
  }
  auto volume = read_volume(path, std::get<ivec3>(*arguments.size));
  if (!volume) return fail(volume.error());
  const auto [least, most] = std::ranges::minmax(volume->densities);
  const VolumeFacts facts{.size = volume->size, .range = {least, most}};
  auto recipe = recipe_of(std::move(*volume), arguments.overrides);
  if (!recipe) return fail("{}: {}", arguments.input, recipe.error().message);
  return Input{.world = std::move(*recipe), .facts = facts};
}

/// A flag that was given, and whose work was done before the world was saved; else nothing.
std::string_view settled_flag(const Arguments& arguments) {
  if (arguments.overrides.seed) return "--seed";
  if (arguments.overrides.voxel) return "--voxel";
  if (arguments.overrides.base) return "--base";
  return arguments.size ? "--size" : heightmap_flag(arguments.heightmap);
}

/// A picture's settings are no reason to refuse a world.
PictureOptions saved_picture(const Attachments& attachments, const Arguments& arguments,
                             Console& console) {
  const auto text = attachments.find(recipe_text);
  if (text == attachments.end()) return {};
  PictureOptions picture;
  const auto read =
      parse_picture(text->second, fmt::format("{}: {}", arguments.input, recipe_text),
                    [&picture](RecipeTable& table) { picture = read_picture(table); });
  if (read) return picture;
  console.note(fmt::format("{}; its [picture] is left out", read.error().message));
  return {};
}

Result<Input> from_world(SaveFile& file, const Arguments& arguments, Console& console) {
  if (const std::string_view flag = settled_flag(arguments); !flag.empty()) {
    return fail(
        "{0}: {1} cannot change a saved world, whose terrain is already made; to keep its edits on "
        "other terrain, run: tilescape adopt {0} RECIPE {1} ...",
        arguments.input, flag);
  }
  const auto saved = file.read();
  if (!saved) return fail(saved.error());
  auto world = with_overrides(*saved->recipe, arguments.overrides).and_then([&](Recipe recipe) {
    return adopt(*saved, std::move(recipe));
  });
  if (!world) return fail("{}: {}", arguments.input, world.error().message);
  return Input{.world = std::move(*world),
               .picture = saved_picture(file.attachments(), arguments, console),
               .facts = WorldFacts{*saved},
               .attachments = file.attachments()};
}

Result<Input> from_any_file(const Arguments& arguments, Console& console) {
  const fs::path path = from_utf8(arguments.input);
  if (const auto size = readable_size(path); !size) {
    if (!built_in_recipe(arguments.input)) return fail(size.error());
    return fail("{0}; for the built-in recipe, first run: tilescape new {1} -o {1}.toml",
                size.error().message, arguments.input);
  }
  if (const auto safe = refuse_if_output(path, arguments); !safe) return fail(safe.error());
  if (extension_of(path) == ".toml") return from_recipe(path, arguments, console);
  if (is_world_path(arguments.input)) {
    return SaveFile::open_to_read(path, save_options()).and_then([&](SaveFile file) {
      return from_world(file, arguments, console);
    });
  }
  if (arguments.size && std::holds_alternative<ivec3>(*arguments.size)) {
    return from_volume(path, arguments);
  }
  if (is_heightmap_path(path)) return from_heightmap(path, arguments, console);
  return fail(
      "{}: unknown format; give a recipe (.toml), a saved world (.tscape), a heightmap ({}), "
      "or a raw density volume with --size XxYxZ",
      arguments.input, heightmap_extensions());
}

}  // namespace

bool is_world_path(std::string_view path) {
  return extension_of(from_utf8(path)) == ".tscape";
}

SaveOptions save_options() {
  return {.memory_limit = usable_memory()};
}

Result<Input> load_input(const Arguments& arguments, Console& console, SaveFile* opened) {
  console.show("Reading");
  auto input = opened != nullptr ? from_world(*opened, arguments, console)
                                 : from_any_file(arguments, console);
  if (!input) return input;
  Recipe recipe = *input->world.recipe;
  if (const auto valid = validate(recipe); !valid) {
    return fail("{}: {}", arguments.input, valid.error().message);
  }
  if (!std::holds_alternative<RecipeFacts>(input->facts)) {
    RecipeOverrides settings = arguments.overrides;
    // A volume has no ground to measure a base from: it sets its own region.
    if (std::holds_alternative<VolumeFacts>(input->facts)) settings.region = recipe.region;
    if (const auto* world = std::get_if<WorldFacts>(&input->facts);
        world != nullptr && !settings.wall) {
      settings.wall = world->saved.recipe->wall;
    }
    for (const std::string& note : idle_settings(settings, recipe)) {
      console.note(fmt::format("{}: {}", arguments.input, note));
    }
  }
  if (arguments.no_outline) {
    recipe.look.outline = false;
    input->world.recipe = std::make_shared<const Recipe>(std::move(recipe));
  }
  for (const auto& change : arguments.picture) change(input->picture);
  return input;
}

}  // namespace tilescape::cli
