#include <algorithm>
#include <chrono>
#include <random>

#include "race.hpp"
#include "support/scenes.hpp"
#include "tilescape/world/world.hpp"

namespace tilescape::bench {
namespace {

using Clock = std::chrono::steady_clock;

/// The workload, with grass, dirt and ore, so that painting counts.
Recipe painted_hills() {
  Recipe recipe = scenes::hills(1);
  const FieldPtr depth = fields::ground(scenes::hills_height(1));
  const FieldPtr veins = scenes::noise({.dimensions = 3, .seed = 7, .wavelength = 9});
  recipe.look.materials = {stone(), {.name = "grass"}, {.name = "dirt"}, {.name = "ore"}};
  recipe.paint = {{.material = 1, .slope = Interval{0, 45}, .conditions = {{depth, {.max = 2}}}},
                  {.material = 2, .conditions = {{depth, {.max = 5}}}},
                  {.material = 3, .conditions = {{veins, {.min = 0.4F}}}},
                  {.material = 0}};
  return recipe;
}

/// The owners of faces, each as likely as the next.
std::vector<Cell> targets(const World& world, std::size_t count, std::mt19937& random) {
  std::vector<Cell> owners;
  for (const auto& surface : world.ground().surfaces()) {
    for (const Face& face : surface->faces) owners.push_back(surface->owner(face));
  }
  std::vector<Cell> chosen(count);
  for (Cell& cell : chosen) cell = owners[random() % owners.size()];
  return chosen;
}

/// Digs winding tunnels from the surface, a voxel at a time, until `count` voxels are gone.
void mine(World& world, std::uint64_t count, std::mt19937& random) {
  std::vector<Cell> starts = targets(world, count, random);
  world.unload();
  for (std::uint64_t dug = 0; dug < count; starts.pop_back()) {
    Cell cell = starts.back();
    for (int step = 0; step < 100 && dug < count; ++step) {
      dug += world.apply(Dig{cell}).value().cells.size();
      cell = Grid{}.neighbour(cell, static_cast<Side>(random() % 6));
    }
  }
  (void)world.load();
}

/// Each dig is undone, untimed, so that every pass meets the same world.
class Digger {
 public:
  explicit Digger(std::uint64_t earlier_edits)
      : world_(World::create(painted_hills(), {.executor = std::make_shared<InlineExecutor>()})
                   .value()) {
    std::mt19937 random(1);
    (void)world_.load();
    if (earlier_edits > 0) mine(world_, earlier_edits, random);
    cells_ = targets(world_, 301, random);
    least_.assign(cells_.size(), Clock::duration::max());
  }

  std::size_t pass() {
    std::size_t changed = 0;
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      (void)world_.take_changes();
      const Clock::time_point start = Clock::now();
      (void)world_.apply(Dig{cells_[i]});
      changed += world_.take_changes().size();
      least_[i] = std::min(least_[i], Clock::now() - start);
      world_.undo();
    }
    return changed;
  }

  void report(std::string_view name) {
    std::ranges::sort(least_);
    for (const auto& [label, rank] : {std::pair("median", 50), std::pair("95th percentile", 95)}) {
      print_result(fmt::format("{}, {}", name, label),
                   std::chrono::duration<double>(least_[least_.size() * rank / 100]).count(),
                   cells_.size());
    }
  }

 private:
  World world_;
  std::vector<Cell> cells_;
  std::vector<Clock::duration> least_;
};

}  // namespace

void dig_hills(const std::string& /*folder*/) {
  Digger fresh(0);
  Digger worn(100'000);
  const auto [peer, chunks] = hills_peer();
  race({{"all digs", [&] { return fresh.pass(); }},
        {"all digs after 100,000", [&] { return worn.pass(); }},
        peer},
       static_cast<double>(chunks));
  fresh.report("one voxel");
  worn.report("one voxel after 100,000");
}

}  // namespace tilescape::bench
