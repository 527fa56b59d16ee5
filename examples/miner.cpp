// A miner walks into a cave, digs gold from seam to seam, saves, and reloads.
// Usage: miner WORLD.tscape

#include <cstdio>
#include <cstdlib>
#include <tilescape/io/recipes.hpp>
#include <tilescape/io/save_file.hpp>
#include <tilescape/tilescape.hpp>

using namespace tilescape;

namespace {

constexpr dvec3 to_eyes{0.0, 1.6, 0.0};
constexpr double arm = 3.0;

[[noreturn]] void give_up(std::string_view why) {
  fmt::print(stderr, "{}\n", why);
  std::exit(1);
}

/// A real game would show the message and carry on.
template <class Outcome>
auto must(Outcome outcome) {
  if (!outcome) give_up(outcome.error().message);
  if constexpr (!std::is_void_v<typename Outcome::value_type>) return std::move(*outcome);
}

/// What a player who stood at `feet` could point at: a tile of `ore` within reach.
std::optional<Hit> spot(const Ground& ground, dvec3 feet, MaterialId ore, double reach) {
  const dvec3 eyes = feet + to_eyes;
  std::optional<Hit> found;
  ground.visit_faces({eyes - reach, eyes + reach}, [&](const FaceView& view) {
    if (found || view.face.material != ore) return;
    const dvec3 middle = (ground.corner(view, 0) + ground.corner(view, 2)) / 2.0;
    const Found hit = ground.cast({.origin = eyes, .direction = middle - eyes, .length = reach});
    if (hit && hit->material == ore) found = *hit;
  });
  return found;
}

bool is_under_a_roof(const Ground& ground, dvec3 feet) {
  return ground.cast({.origin = feet + to_eyes, .direction = {0, 1, 0}}).has_value();
}

/// The nearest tile in a cave from which there is ore to be seen.
Cell find_a_seam(const Ground& ground, Cell start, MaterialId ore) {
  const Reach near = must(reachable(ground, start, 100.0));
  for (const Reach::Entry& tile : near.tiles) {
    if (is_under_a_roof(ground, tile.point) && spot(ground, tile.point, ore, arm - 0.5))
      return tile.cell;
  }
  give_up("there is no ore within walking distance");
}

void walk(Character& miner, const Ground& ground, const Path& path) {
  PathFollower follower(path);
  auto progress = PathFollower::Progress::walking;
  while (progress == PathFollower::Progress::walking) {
    progress = follower.advance(miner, ground, 4.0, 1.0 / 60);
  }
  if (progress == PathFollower::Progress::blocked) give_up("the way is blocked");
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) give_up("usage: miner WORLD.tscape");
  const Recipe recipe = must(parse_recipe(must(built_in_recipe("caves")), "caves.toml")).recipe;
  const MaterialId gold = must(find_material(recipe, "gold"));
  World world = must(World::create(recipe));
  must(world.load());
  fmt::print("{} chunks to upload\n", world.take_changes().size());

  const Ground& ground = world.ground();
  Character miner = must(Character::create(ground.under({30, 100, 56}).value().point));
  std::uint64_t mined = 0;
  Cell last{};
  while (mined < 10) {
    const Cell here = standable_near(ground, miner.feet()).value();
    const Path path = must(find_path(ground, here, find_a_seam(ground, here, gold)));
    walk(miner, ground, path);
    if (!is_under_a_roof(ground, miner.feet())) give_up("the miner is not in a cave");

    // Each swing is current at once: the next ray sees what the last one laid bare.
    std::uint64_t found = 0;
    while (const std::optional<Hit> hit = spot(ground, miner.feet(), gold, arm)) {
      last = hit->owner;
      found += must(world.apply(Dig{last})).yield[gold];
      miner.move(ground, {0, 0}, 1.0);
    }
    if (found == 0) give_up("the gold is out of reach");
    fmt::print("Walked {} tiles to a seam, and dug out {}\n", path.cells.size(), found);
    mined += found;
  }
  must(world.apply(SetData{last, "a lantern"}));
  const auto value = std::get<std::int64_t>(recipe.look.materials[gold].properties.at("value"));
  fmt::print("Mined {} gold, worth {}; {} chunks to upload again\n", mined, mined * value,
             world.take_changes().size());

  {
    SaveFile file = must(SaveFile::open(argv[1]));
    must(world.save(file));
  }
  SaveFile file = must(SaveFile::open_to_read(argv[1]));
  World again = must(World::open(file));
  if (hash(again.snapshot()) != hash(world.snapshot()) || again.material_at(last) != no_material) {
    give_up("the saved world is not the one that was mined");
  }
  fmt::print("Reloaded {} edits, and {} is where it was left\n", again.snapshot().edit_count,
             again.data_at(last));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
