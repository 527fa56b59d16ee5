#include "destination.hpp"
#include "json.hpp"

namespace tilescape::cli {

Result<Status> run_adopt(const Arguments& arguments, Console& console) {
  if (!is_world_path(arguments.input)) {
    return fail("{}: is not a saved world; give the .tscape first, and then the new recipe",
                arguments.input);
  }
  Destination destination(arguments);
  auto old = destination.load({.input = arguments.input, .output = arguments.output}, console);
  if (!old) return fail(old.error());
  for (const auto& [name, new_name] : arguments.renames) {
    if (const auto known = find_material(*old->world.recipe, name); !known) {
      return fail("{}: --rename: {}", arguments.input, known.error().message);
    }
  }

  Arguments terrain = arguments;
  terrain.input = arguments.second_input;
  const auto newer = load_input(terrain, console);
  if (!newer) return fail(newer.error());
  const auto world = adopt(old->world, *newer->world.recipe, arguments.renames);
  if (!world) return fail("{}: {}", terrain.input, world.error().message);

  old->attachments.erase(std::string(recipe_text));
  if (const auto text = newer->attachments.find(recipe_text); text != newer->attachments.end()) {
    old->attachments.insert(*text);
  }
  const auto saved = destination.save(*world, old->attachments, console);
  if (!saved) return fail(saved.error());
  console.print(arguments.json ? json_line({{"output", destination.name()},
                                            {"edits", world->edit_count},
                                            {"hash", hash_text(hash(*world))}})
                               : fmt::format("Saved {}: its edits now lie on {}\n",
                                             destination.name(), terrain.input));
  return Status::success;
}

}  // namespace tilescape::cli
