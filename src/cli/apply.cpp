#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "destination.hpp"
#include "json.hpp"
#include "meshing.hpp"
#include "tilescape/io/edit_lists.hpp"
#include "tilescape/io/files.hpp"
#include "tilescape/world/world.hpp"

namespace tilescape::cli {
namespace {

struct Tally {
  std::uint64_t edits = 0;
  std::map<MaterialId, std::uint64_t> yield;
  std::uint64_t blocked = 0;
  /// Edits that changed a cell outside the region.
  std::uint64_t unseen = 0;
};

Result<Tally> apply_edits(World& world, std::span<const Edit> edits, const Arguments& arguments,
                          Console& console) {
  const auto is_seen = [region = world.recipe().region](Cell cell) {
    return region.contains(cell);
  };
  Tally tally;
  for (const Edit& edit : edits) {
    if (tally.edits++ % 64 == 0) {
      console.show("Editing", static_cast<double>(tally.edits) / static_cast<double>(edits.size()));
    }
    const auto report = InterruptGuard::check().and_then(
        [&] { return world.apply(edit, {.force = arguments.break_unbreakable}); });
    if (!report) return fail(report.error());
    for (const auto& [material, count] : report->yield) tally.yield[material] += count;
    tally.blocked += report->blocked;
    if (!std::ranges::all_of(report->cells, is_seen)) ++tally.unseen;
  }
  return tally;
}

/// Edits may always name stone, though a recipe that was made in C++ need not have it.
Result<Snapshot> with_stone(const Snapshot& world) {
  if (find_material(*world.recipe, stone().name)) return world;
  Recipe recipe = *world.recipe;
  recipe.look.materials.push_back(stone());
  return adopt(world, std::move(recipe));
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string summary(const Tally& tally, const Snapshot& world, const std::string& output,
                    bool as_json) {
  Json yield = Json::object();
  std::vector<std::string> amounts;
  for (const auto& [material, count] : tally.yield) {
    const std::string& name = world.recipe->look.materials[material].name;
    yield[name] = count;
    amounts.push_back(fmt::format("{} {}", with_commas(count), name));
  }
  if (as_json) {
    return json_line({{"output", output},
                      {"edits", tally.edits},
                      {"yield", yield},
                      {"blocked", tally.blocked},
                      {"hash", hash_text(hash(world))}});
  }
  if (amounts.empty()) amounts.emplace_back("nothing");
  return fmt::format("Saved {}: {}, which removed {}\n", output, counted(tally.edits, "edit"),
                     fmt::join(amounts, ", "));
}

}  // namespace

Result<Status> run_apply(const Arguments& arguments, Console& console) {
  Destination destination(arguments);
  const auto input = destination.load(arguments, console);
  if (!input) return fail(input.error());
  const auto start = with_stone(input->world);
  if (!start) return fail("{}: {}", arguments.input, start.error().message);
  const Recipe& recipe = *start->recipe;
  const auto edits = read_edit_list(from_utf8(arguments.second_input), recipe);
  if (!edits) return fail("{}\nNo edit was applied.", edits.error().message);

  auto world = World::create(*start, {.undo_bytes = 0});
  if (!world) return fail("{}: {}", arguments.input, world.error().message);
  const auto tally = apply_edits(*world, *edits, arguments, console);
  if (!tally) return fail(tally.error());
  const auto saved = destination.save(world->snapshot(), input->attachments, console);
  if (!saved) return fail(saved.error());

  if (edits->empty()) console.note(fmt::format("{}: has no edits", arguments.second_input));
  if (tally->blocked > 0) {
    console.note(fmt::format("{}: left {}; to change such voxels, add --break-unbreakable",
                             arguments.second_input, counted(tally->blocked, "unbreakable voxel")));
  }
  if (tally->unseen > 0) {
    console.note(fmt::format(
        "{}: {} changed cells outside the region {}; they are saved, and a wider --region shows "
        "them",
        arguments.second_input, counted(tally->unseen, "edit"), to_string(recipe.region)));
  }
  console.print(summary(*tally, world->snapshot(), destination.name(), arguments.json));
  return Status::success;
}

}  // namespace tilescape::cli
