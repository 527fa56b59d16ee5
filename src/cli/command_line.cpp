#include "command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <sstream>
#include <utility>

#include "picture_table.hpp"
#include "tilescape/core/nearest_name.hpp"
#include "tilescape/io/mesh_writer.hpp"
#include "values.hpp"

namespace tilescape::cli {
namespace {

constexpr int max_threads = 1024;

/// Adds flags to one command, under one heading of its help.
struct Flags {
  CLI::App& command;
  std::string heading;

  /// A flag whose value goes through `parse` to `store`.
  template <class Parse, class Store>
  void call(const std::string& name, const std::string& shape, const std::string& help, Parse parse,
            Store store) const {
    const auto take = [name, parse, store](const std::string& text) {
      const auto value = parse(text);
      if (!value) throw CLI::ValidationError(name, value.error().message);
      store(*value);
    };
    command.add_option_function<std::string>(name, take, help)
        ->type_name(shape)
        ->group(heading)
        ->take_last();
  }

  template <class Parse, class Target>
  void add(const std::string& name, const std::string& shape, const std::string& help, Parse parse,
           Target& target) const {
    call(name, shape, help, parse, [&target](const auto& value) { target = value; });
  }
};

Result<std::string> parse_text(const std::string& text) {
  return text;
}

Result<std::string> parse_mesher(const std::string& name) {
  return make_mesher(name).map([&name](const MesherPtr& /*mesher*/) { return name; });
}

Result<float> parse_roundness(std::string_view text) {
  return parse_number(text).and_then([](double value) -> Result<float> {
    if (value < 0.0 || value > 1.0) return fail("{} is not from 0 to 1", value);
    return static_cast<float>(value);
  });
}

Result<int> parse_threads(std::string_view text) {
  return parse_count(text).and_then([](int count) -> Result<int> {
    if (count > max_threads) return fail("{} is more than the limit of {}", count, max_threads);
    return count;
  });
}

Result<double> parse_length(std::string_view text) {
  return parse_number(text).and_then([](double value) -> Result<double> {
    if (value < 0.0) return fail("{} is below 0", value);
    return value;
  });
}

Result<int> parse_texture_size(std::string_view text) {
  return parse_number(text).and_then([](double value) -> Result<int> {
    const bool fits = value >= min_texture_size && value <= max_texture_size;
    if (value == 0.0 || (fits && value == std::floor(value))) return static_cast<int>(value);
    return fail("{} is neither 0 nor a whole number from {} to {}", value, min_texture_size,
                max_texture_size);
  });
}

Result<double> parse_print_size(std::string_view text) {
  return parse_number(text).and_then([](double value) -> Result<double> {
    if (value < 0.001 || value > 1e6) return fail("{} is not from 0.001 to 1000000 mm", value);
    return value;
  });
}

/// `Names` are in the order of `Choice`.
template <class Choice, const auto& Names>
Result<Choice> parse_choice(std::string_view name) {
  const auto found = std::ranges::find(Names, name);
  if (found != Names.end()) return static_cast<Choice>(found - Names.begin());
  return fail(R"("{}" is not one of {})", name, fmt::join(Names, ", "));
}

void add_operand(CLI::App& command, const char* name, std::string& target,
                 const std::string& help) {
  command.add_option(name, target, help)->type_name("")->required();
}

void add_input(
    CLI::App& command, Arguments& arguments, const char* operand = "INPUT",
    const char* about = "A recipe (.toml), a saved world (.tscape), a heightmap or a raw volume") {
  add_operand(command, operand, arguments.input, about);
  command.add_flag("--json", arguments.json, "Print one JSON object, and nothing else");
  Flags{command, "Options"}.add("--threads", "N", "Default: one for each core", parse_threads,
                                arguments.threads);

  RecipeOverrides& overrides = arguments.overrides;
  const Flags terrain{command, "Terrain (each replaces the recipe's choice)"};
  terrain.add("--mesher", "NAME", fmt::format("{}", fmt::join(mesher_names(), ", ")), parse_mesher,
              overrides.mesher);
  terrain.add("--region", "X0,Y0,Z0:X1,Y1,Z1",
              "The cells to mesh, up to but not including X1,Y1,Z1", parse_region,
              overrides.region);
  terrain.add("--voxel", "M", "Voxel size in metres. Default: a heightmap's finer spacing, else 1",
              parse_number, overrides.voxel);
  terrain.add("--seed", "N", "Changes every noise", parse_seed, overrides.seed);
  terrain.add("--roundness", "R", "For tiles: 0 gives cubes, 1 follows the field", parse_roundness,
              overrides.roundness);
  terrain.add("--fit", "FIT", fmt::format("For columns: {}", fmt::join(fit_names, ", ")),
              parse_choice<Fit, fit_names>, overrides.fit);
  terrain.add("--step", "M", "For columns: level tiles, at multiples of this height", parse_length,
              overrides.step);
  const auto wall_flag = [&](const char* name, bool wall, const char* help) {
    command.add_flag_callback(
               name, [&overrides, wall] { overrides.wall = wall; }, help)
        ->trigger_on_parse()
        ->group(terrain.heading);
  };
  wall_flag("--wall", true, "Close the map into a solid block");
  wall_flag("--no-wall", false, "Leave it open where the region ends");
  terrain.add("--base", "M",
              "The wall's depth below a heightmap's lowest ground. Default: 8 voxels", parse_length,
              overrides.base);
  terrain.add("--sea-level", "M", "Fill it with water to this height", parse_number, overrides.sea);
  command.add_flag("--no-outline", arguments.no_outline, "Leave out the line round each tile")
      ->group(terrain.heading);

  HeightmapSource& map = arguments.heightmap;
  const Flags file{command, "Heightmaps and volumes (where the file does not say)"};
  file.add("--size", "WxH|XxYxZ", "A raw file's shape; three numbers mean a float32 volume",
           parse_size, arguments.size);
  file.add("--spacing", "X,Z", "Metres between samples", parse_spacing, map.spacing);
  file.add("--height-range", "MIN:MAX", "Metres at the lowest and the highest sample", parse_range,
           map.height_range);
  file.add("--encoding", "NAME", "Heights packed in colours: terrarium or terrain-rgb", parse_text,
           map.encoding);
  file.add("--byte-order", "ORDER", "Of a raw heightmap: little or big", parse_text,
           map.byte_order);
}

void add_picture(CLI::App& command, Arguments& arguments) {
  const Flags flags{command, "Picture (each replaces the recipe's choice; angles are degrees)"};
  const auto add = [&](const char* name, const char* shape, const char* help, auto parse,
                       auto member) {
    flags.call(name, shape, help, parse, [&arguments, member](auto value) {
      arguments.picture.emplace_back([=](PictureOptions& options) { options.*member = value; });
    });
  };
  using Options = PictureOptions;
  add("--width", "PIXELS", "Default: 1600", parse_count, &Options::width);
  add("--height", "PIXELS", "Default: 900", parse_count, &Options::height);
  add("--view", "VIEW", "perspective, or top for a flat map", parse_choice<View, view_names>,
      &Options::view);
  add("--tile-pixels", "N", "For the top view: pixels along a tile's side", parse_count,
      &Options::tile_pixels);
  add("--azimuth", "ANGLE", "Where the camera stands: 0 is north (-Z), 90 is east (+X)",
      parse_number, &Options::azimuth);
  add("--elevation", "ANGLE", "The camera's angle above the horizon", parse_number,
      &Options::elevation);
  add("--field-of-view", "ANGLE", "From top to bottom", parse_number, &Options::field_of_view);
  add("--zoom", "FACTOR", "1 just fits the terrain", parse_number, &Options::zoom);
  add("--target", "X,Y,Z", "The point to look at, in metres", parse_point, &Options::target);
  add("--sun-azimuth", "ANGLE", "Where the sun stands", parse_number, &Options::sun_azimuth);
  add("--sun-elevation", "ANGLE", "From 0 to 90", parse_number, &Options::sun_elevation);
}

CLI::Option* add_output(CLI::App& command, Arguments& arguments, const std::string& help) {
  return command.add_option("-o,--output", arguments.output, help)->type_name("FILE")->take_last();
}

void add_saving(CLI::App& command, Arguments& arguments) {
  add_output(command, arguments, "A .tscape file. Default: a saved world is changed in place");
  command.add_flag("--force", arguments.force, "Replace another world at -o");
}

void add_renames(CLI::App& command, Renames& renames) {
  const auto take = [&renames](const std::vector<std::string>& pairs) {
    for (const std::string& pair : pairs) {
      const std::size_t sign = pair.find('=');
      if (sign == std::string::npos) throw CLI::ValidationError("--rename", "give it as OLD=NEW");
      renames[pair.substr(0, sign)] = pair.substr(sign + 1);
    }
  };
  command
      .add_option_function<std::vector<std::string>>("--rename", take,
                                                     "A material's new name. It may be repeated")
      ->type_name("OLD=NEW")
      ->allow_extra_args(false);
}

void add_commands(CLI::App& app, Invocation& invocation) {
  Arguments& arguments = invocation.arguments;
  const auto add = [&](const char* name, Command* run, const char* help) -> CLI::App& {
    return *app.add_subcommand(name, help)->callback([&invocation, run] {
      invocation.command = run;
    });
  };

  CLI::App& create = add("new", run_new, "Write a built-in recipe to start from");
  add_operand(create, "NAME", arguments.input,
              fmt::format("{}", fmt::join(built_in_recipe_names(), ", ")));
  add_output(create, arguments, "A .toml file. Default: standard output");
  create.add_flag("--force", arguments.force, "Replace the file if it exists");

  add_input(add("info", run_info, "Say what a file holds and how it will be read"), arguments);

  CLI::App& bake = add("bake", run_bake, "Write the terrain as a mesh");
  add_output(bake, arguments, "A .glb, .obj or .stl file")->required();
  Flags{bake, "Options"}.add("--print-size", "MM",
                             "For .stl: Z up, and this long on its longer horizontal side",
                             parse_print_size, arguments.print_size);
  Flags{bake, "Options"}.add("--texture-size", "PIXELS",
                             "For .glb: bake textures into a square of this side. Default: 4096",
                             parse_texture_size, arguments.texture_size);
  add_input(bake, arguments);

  CLI::App& render = add("render", run_render, "Draw a picture, with no display or GPU");
  add_output(render, arguments, "A .png file")->required();
  add_input(render, arguments);
  add_picture(render, arguments);

  add_input(add("check", run_check, "Audit the mesh; the exit status is 1 if it has a fault"),
            arguments);

  CLI::App& apply = add("apply", run_apply, "Apply all of a list of edits or none, and save");
  add_saving(apply, arguments);
  apply.add_flag("--break-unbreakable", arguments.break_unbreakable,
                 "Change unbreakable voxels too");
  add_input(apply, arguments);
  add_operand(apply, "EDITS", arguments.second_input,
              R"(One edit a line, such as {"op": "dig", "cell": [3, 40, -7]})");

  CLI::App& adopt =
      add("adopt", run_adopt, "Give a saved world a newer recipe, and keep its edits");
  add_saving(adopt, arguments);
  add_renames(adopt, arguments.renames);
  add_input(adopt, arguments, "WORLD", "A saved world (.tscape)");
  add_operand(adopt, "RECIPE", arguments.second_input,
              "The new terrain: any kind of INPUT. The flags below are for this");
}

/// Explains the first word that `app` left over, with the nearest one that it knows.
std::string explain_extra(CLI::App& app) {
  const std::string word = app.remaining().front();
  const bool is_flag = word.starts_with('-');
  if (is_flag && app.get_parent() == nullptr) {
    return fmt::format(R"("{}" must come after a command)", word);
  }
  std::vector<std::string> known;
  if (is_flag) {
    for (const CLI::Option* option : app.get_options()) {
      if (option->nonpositional()) known.push_back(option->get_name());
    }
  } else {
    for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
  }
  if (known.empty()) return fmt::format(R"("{}" is one argument too many)", word);
  const std::vector<std::string_view> names(known.begin(), known.end());
  return fmt::format(R"(unknown {} "{}"; did you mean "{}"?)", is_flag ? "flag" : "command", word,
                     nearest_name(word.substr(0, word.find('=')), names));
}

}  // namespace

Result<Invocation> parse_command_line(int argc, const char* const* argv) {
  CLI::App app("Game terrain that reads as separate, minable tiles.", "tilescape");
  app.set_version_flag("--version", "tilescape " TILESCAPE_VERSION, "Print the version and exit");
  app.require_subcommand(0, 1);
  app.allow_windows_style_options(false);
  Invocation invocation;
  add_commands(app, invocation);
  app.footer(
      "Examples:\n"
      "  tilescape new island -o island.toml\n"
      "  tilescape render island.toml -o island.png\n"
      "  tilescape bake N42E001.hgt -o pyrenees.glb\n"
      "  tilescape apply island.toml edits.jsonl -o island.tscape\n\n"
      "For a command's flags: tilescape COMMAND --help");

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream reply;
    app.exit(request, reply);
    return Invocation{.reply = reply.str()};
  } catch (const CLI::ArgumentMismatch&) {
    return fail("{} needs a value", argv[argc - 1]);
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    CLI::App& at = chosen.empty() || !app.remaining().empty() ? app : *chosen.front();
    return fail("{}\nSee: tilescape {}--help",
                at.remaining().empty() ? error.what() : explain_extra(at),
                chosen.empty() ? "" : chosen.front()->get_name() + " ");
  }
  if (invocation.command == nullptr) return fail("give a command\n\n{}", app.help());
  return invocation;
}

}  // namespace tilescape::cli
